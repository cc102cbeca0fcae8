package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/data/results/outcome"
	"plumbline/model/quantity"
)

// columns says where each of a table's columns is.
type columns struct {
	all        []column
	at         [roleCount]int // -1 where the table has no such column
	measured   []int          // the value column, or one for each metric
	outcomes   []int          // those that say how a run went
	clock      int            // a column called time, which may hold the time of day; -1 if there is none
	perRequest bool
	width      int // without the nameless columns at the end
}

// column is one column of a table.
type column struct {
	sample
	name       string // "" if it is not read
	outcome    outcome.Kind
	isMeasured bool
	isLabel    bool
}

func (c *columns) has(r role) bool { return c.at[r] >= 0 }

func (c *columns) cell(row *row, r role) string { return row.cell(c.at[r]) }

// named returns the place of a column; -1 if the table has none of that name.
func (c *columns) named(name string) int {
	return slices.IndexFunc(c.all, func(one column) bool { return one.name == name })
}

func findColumns(t *table, options results.Options) (*columns, error) {
	if len(t.header) > maxColumns {
		return nil, fmt.Errorf("it has more than the limit of %d columns; use the long form", maxColumns)
	}
	c := &columns{}
	if err := c.findByOwnNames(t, options); err != nil {
		return nil, err
	}
	c.clock = c.named("time")
	for i, header := range t.header {
		if c.all[i].name != "" && !slices.Contains(c.at[:], i) {
			c.place(i, header)
		}
	}
	c.perRequest = c.has(runColumn) && min(c.named(ttftName), c.named(totalName), c.named(tokensName)) >= 0
	switch {
	case c.has(metricColumn) && c.has(valueColumn):
		c.measured = []int{c.at[valueColumn]}
		c.all[c.at[valueColumn]].isMeasured = true
	case c.has(metricColumn) || c.has(valueColumn):
		return nil, errors.New("a long table needs both a metric and a value column; add the missing one, " +
			"or describe the file with a [[source]]")
	case len(c.measured) == 0:
		const remedy = "add metric and value columns, or one column for each metric"
		return nil, errors.New("it has no column of numbers; " + remedy)
	}
	c.findLabels()
	return c, nil
}

// findByOwnNames names every column, and places those that bear a role's own name.
func (c *columns) findByOwnNames(t *table, options results.Options) error {
	for r := range c.at {
		c.at[r] = -1
	}
	seen := map[string]bool{}
	for i, sample := range t.samples() {
		name := columnName(t.header[i])
		isIgnored := options.Ignores(strings.TrimSpace(t.header[i])) || options.Ignores(name)
		if isIgnored || strings.HasPrefix(name, "unnamed") {
			name = ""
		}
		r, _, own := roleOf(name)
		if name != "" && seen[name] || own && c.has(r) {
			return fmt.Errorf("it has two columns called %s; rename or remove one", name)
		}
		if own && (r != branchColumn || !sample.mostlyNumbers()) { // numbers called branch are a measurement
			c.at[r] = i
		}
		if strings.TrimSpace(t.header[i]) != "" {
			c.width = i + 1
		}
		seen[name] = true
		c.all = append(c.all, column{sample: sample, name: name})
	}
	return nil
}

// place gives a column a role that is still open, by one of that role's other names. Else the column may say how a
// run went, be a metric, or both, as a count of errors is.
func (c *columns) place(i int, header string) {
	one := &c.all[i]
	r, known, own := roleOf(one.name)
	if known && !own {
		if !c.has(r) && (r != hardwareColumn && r != branchColumn || !one.mostlyNumbers()) {
			c.at[r] = i
		}
		return
	}
	one.outcome = outcome.KindOf(header)
	isMargin := one.outcome == outcome.Error && one.hasFractions
	isReleaseCandidate := one.name == "rc" && !one.mostlyNumbers()
	if isMargin || isReleaseCandidate {
		one.outcome = outcome.None
	}
	if one.outcome != outcome.None {
		c.outcomes = append(c.outcomes, i)
	}
	isQuantity := one.outcome.IsQuantity() && one.name != "failed"
	if !c.has(metricColumn) && isQuantity && (meaning.IsMetric(one.name) || one.mostlyNumbers()) {
		one.isMeasured = true
		c.measured = append(c.measured, i)
	}
}

// checkShape refuses a row whose cells may have slipped into the wrong columns.
func (c *columns) checkShape(row *row) error {
	if row.columns != nil {
		return nil
	}
	width := c.width
	if len(row.cells) > width && !isBlank(row.cells[width:]) {
		return fmt.Errorf("it has %d cells for %d columns", len(row.cells), width)
	}
	// Some tools leave off empty cells at the end, which is safe only past every measurement.
	if len(row.cells) < width && (row.unterminated || len(row.cells) <= c.measured[len(c.measured)-1]) {
		return fmt.Errorf("it has only %d of %d cells", len(row.cells), width)
	}
	return nil
}

// sample is what the first values of a column are like.
type sample struct {
	numbers, others int
	first           string
	hasFractions    bool
}

// mostlyNumbers tells a metric from a remark.
func (s sample) mostlyNumbers() bool { return s.numbers > s.others }

// samples looks at every column in one pass, which ends when each has shown enough values.
func (t *table) samples() []sample {
	const enough = 200
	samples := make([]sample, len(t.header))
	wanting := len(samples)
	for row := range t.rows {
		for column, cell := range row.filled(len(samples)) {
			s := &samples[column]
			if s.numbers+s.others == enough || isMissing(cell) {
				continue
			}
			s.first = cmp.Or(s.first, cell)
			value, _, err := quantity.ParseNumber(cell, 0)
			if err == nil || errors.Is(err, quantity.ErrAmbiguousNumber) {
				s.numbers++
				s.hasFractions = s.hasFractions || err != nil || value != math.Trunc(value)
			} else {
				s.others++
			}
			if s.numbers+s.others == enough {
				wanting--
			}
		}
		if wanting == 0 {
			break
		}
	}
	return samples
}
