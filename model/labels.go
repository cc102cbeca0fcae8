package model

import (
	"slices"
	"strings"
)

// Labels is what a run's file says of it beyond what plumbline reads: a table's other columns, or
// Go's configuration lines. Runs may share it.
type Labels struct {
	Columns []LabelColumn
	Cells   []string
}

// LabelColumn says where in Cells one label is.
type LabelColumn struct {
	Name string
	At   int
	// Measured means that the column is read as a metric too.
	Measured bool
	// Varies means that the requests of this one run differ in it.
	Varies bool
}

// IsSteadyAs reports whether two runs' labels, which may be nil, are the same, and none varies within its run.
func (l *Labels) IsSteadyAs(other *Labels) bool {
	differs := func(column LabelColumn) bool { return column.Varies || l.Value(column) != other.Value(column) }
	return slices.Equal(l.All(), other.All()) && !slices.ContainsFunc(l.All(), differs)
}

// All lists the columns. Nil Labels have none.
func (l *Labels) All() []LabelColumn {
	if l == nil {
		return nil
	}
	return l.Columns
}

// Value returns the run's cell in a column.
func (l *Labels) Value(column LabelColumn) string {
	if column.At >= len(l.Cells) {
		return ""
	}
	return strings.TrimSpace(l.Cells[column.At])
}
