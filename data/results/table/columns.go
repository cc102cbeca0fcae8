package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plumbline/model"
)

// settingLike matches the names of columns that would tell runs apart, if they were read.
var settingLike = regexp.MustCompile(`^(max_|num_)?(` +
	`concurrency|batch|batch_size|threads|workers|clients|gpus|input_len|output_len|request_rate|` +
	`precision|dtype|quantization|backend|profile|mode|scenario|workload|dataset|case|test|` +
	`os|arch|platform|region|machine|instance)$`)

// columns says where each of a table's columns is.
type columns struct {
	names    []string
	at       [roleCount]int // -1 where the table has no such column
	measured []int          // the value column, or one for each metric
	settings []int          // those that are not read, and are named like a setting
}

func (c *columns) has(r role) bool { return c.at[r] >= 0 }

func (c *columns) cell(row row, r role) string { return row.cell(c.at[r]) }

func findColumns(t *table) (*columns, error) {
	if len(t.header) > maxColumns {
		return nil, fmt.Errorf("it has more than the limit of %d columns; use the long form", maxColumns)
	}
	c := &columns{}
	if err := c.findByOwnNames(t); err != nil {
		return nil, err
	}
	c.findTheRest(t)
	switch {
	case c.has(metricColumn) && c.has(valueColumn):
		c.measured = []int{c.at[valueColumn]}
	case c.has(metricColumn) || c.has(valueColumn):
		return nil, errors.New("a long table needs both a metric and a value column; add the missing one")
	case len(c.measured) == 0:
		const remedy = "add metric and value columns, or one column for each metric"
		return nil, errors.New("it has no column of numbers; " + remedy)
	}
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
		if name != "" && slices.Contains(c.names, name) || own && c.has(r) {
			return fmt.Errorf("it has two columns called %s; rename or remove one", name)
		}
		// A column of numbers called error is a measurement.
		if own && (r != errorColumn || !t.mostlyNumbers(i)) {
			c.at[r] = i
		}
		c.names = append(c.names, name)
	}
	return nil
}

// findTheRest fills the roles that are still open from their other names, and finds the metrics and settings.
func (c *columns) findTheRest(t *table) {
	for i, name := range c.names {
		switch r, known, own := roleOf(name); {
		case name == "" || strings.HasPrefix(name, "unnamed") || known && c.at[r] == i:
		case known && !own && !c.has(r) && (r != hardwareColumn || !t.mostlyNumbers(i)):
			c.at[r] = i
		case !c.has(metricColumn) && (own || !known) && (model.NamesMetric(name) || t.mostlyNumbers(i)):
			c.measured = append(c.measured, i)
		}
		if settingLike.MatchString(name) && !slices.Contains(c.at[:], i) {
			c.settings = append(c.settings, i)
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
