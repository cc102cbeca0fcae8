// Package table describes a table as one list of columns, so that a heading and its cells cannot fall out of step.
package table

// Column is one column of a table that has a line for each T.
type Column[T any] struct {
	Heading string
	Numeric bool // aligned to the right, and never taken for a formula
	Layout  Layout
	Cell    func(T) string
}

// Layout says how a column is set in a terminal, where room is short. Markdown and CSV pay it no heed.
type Layout int

// The layouts.
const (
	Plain    Layout = iota
	OnPoint         // numbers, aligned on their points
	Above           // a line above the rows that share it
	Trailing        // after its row if it fits, and else under it
	IfItFits        // left out of a table that would be too wide
)

// Text returns a column of text.
func Text[T any](heading string, cell func(T) string) Column[T] {
	return Column[T]{Heading: heading, Cell: cell}
}

// Number returns a column of numbers.
func Number[T any](heading string, cell func(T) string) Column[T] {
	return Column[T]{Heading: heading, Numeric: true, Cell: cell}
}

// Decimal returns a column of numbers that a terminal aligns on their points.
func Decimal[T any](heading string, cell func(T) string) Column[T] {
	return Column[T]{Heading: heading, Numeric: true, Layout: OnPoint, Cell: cell}
}

// Group returns a column of text by which a terminal groups the rows.
func Group[T any](heading string, cell func(T) string) Column[T] {
	return Column[T]{Heading: heading, Layout: Above, Cell: cell}
}

// Note returns a column of text that may be long, and that is understood without its heading.
func Note[T any](heading string, cell func(T) string) Column[T] {
	return Column[T]{Heading: heading, Layout: Trailing, Cell: cell}
}

// Optional returns a column of text that a terminal can do without.
func Optional[T any](heading string, cell func(T) string) Column[T] {
	return Column[T]{Heading: heading, Layout: IfItFits, Cell: cell}
}

// Columns are a table's columns, from left to right.
type Columns[T any] []Column[T]

// Headings returns the headings as the writers take them: that of a numeric column ends in ">".
func (c Columns[T]) Headings() []string {
	headings := make([]string, len(c))
	for i, column := range c {
		headings[i] = column.Heading
		if column.Numeric {
			headings[i] += ">"
		}
	}
	return headings
}

// Lines returns the cells of each item.
func (c Columns[T]) Lines(items []T) [][]string {
	lines := make([][]string, len(items))
	for n, item := range items {
		lines[n] = make([]string, len(c))
		for i, column := range c {
			lines[n][i] = column.Cell(item)
		}
	}
	return lines
}
