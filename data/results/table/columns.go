package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/results"
	"plumbline/model"
)

// columns says where each of a table's columns is.
type columns struct {
	names     []string
	at        [roleCount]int // -1 where the table has no such column
	measured  []int          // the value column, or one for each metric
	clock     int            // a column called time, which may hold the time of day; -1 if there is none
	exitCodes []int
	labels    []model.LabelColumn
	ignored   []bool // for each column, whether the configuration says so
}

func (c *columns) has(r role) bool { return c.at[r] >= 0 }

func (c *columns) cell(row row, r role) string { return row.cell(c.at[r]) }

func findColumns(t *table, options results.Options) (*columns, error) {
	if len(t.header) > maxColumns {
		return nil, fmt.Errorf("it has more than the limit of %d columns; use the long form", maxColumns)
	}
	c := &columns{}
	for _, header := range t.header {
		c.ignored = append(c.ignored, options.Ignores(strings.TrimSpace(header)) || options.Ignores(columnName(header)))
	}
	if err := c.findByOwnNames(t); err != nil {
		return nil, err
	}
	c.findTheRest(t)
	if c.clock = slices.Index(c.names, "time"); c.clock >= 0 && c.ignored[c.clock] {
		c.clock = -1
	}
	switch {
	case c.has(metricColumn) && c.has(valueColumn):
		c.measured = []int{c.at[valueColumn]}
	case c.has(metricColumn) || c.has(valueColumn):
		return nil, errors.New("a long table needs both a metric and a value column; add the missing one")
	case len(c.measured) == 0:
		const remedy = "add metric and value columns, or one column for each metric"
		return nil, errors.New("it has no column of numbers; " + remedy)
	}
	c.findLabels(t)
	return c, nil
}

// findByOwnNames names every column, and places those that bear a role's own name.
func (c *columns) findByOwnNames(t *table) error {
	for r := range c.at {
		c.at[r] = -1
	}
	for i, header := range t.header {
		name := columnName(header)
		r, _, own := roleOf(name)
		if c.ignored[i] {
			c.names = append(c.names, name)
			continue
		}
		if name != "" && slices.Contains(c.names, name) || own && c.has(r) {
			return fmt.Errorf("it has two columns called %s; rename or remove one", name)
		}
		// A column of numbers called error or branch is a measurement.
		if own && (r != errorColumn && r != branchColumn || !t.mostlyNumbers(i)) {
			c.at[r] = i
		}
		c.names = append(c.names, name)
	}
	return nil
}

// findTheRest fills the roles that are still open from their other names, and finds the metrics and exit codes.
func (c *columns) findTheRest(t *table) {
	for i, name := range c.names {
		switch r, known, own := roleOf(name); {
		case name == "" || strings.HasPrefix(name, "unnamed") || known && c.at[r] == i || c.ignored[i]:
		case t.isExitCode(i, name):
			c.exitCodes = append(c.exitCodes, i)
		case known && !own && !c.has(r) && (r != hardwareColumn && r != branchColumn || !t.mostlyNumbers(i)):
			c.at[r] = i
		case !c.has(metricColumn) && (own || !known) && (model.NamesMetric(name) || t.mostlyNumbers(i)):
			c.measured = append(c.measured, i)
		}
	}
}

// checkShape refuses a row whose cells may have slipped into the wrong columns.
func (c *columns) checkShape(row row) error {
	width := len(c.names)
	for width > 0 && c.names[width-1] == "" {
		width--
	}
	if len(row.cells) > width && strings.TrimSpace(strings.Join(row.cells[width:], "")) != "" {
		return fmt.Errorf("it has %d cells for %d columns", len(row.cells), width)
	}
	// Some tools leave off empty cells at the end, which is safe only past every measurement.
	if len(row.cells) < width && (row.unterminated || len(row.cells) <= slices.Max(c.measured)) {
		return fmt.Errorf("it has only %d of %d cells", len(row.cells), width)
	}
	return nil
}
