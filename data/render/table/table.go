// Package table describes a table as one list of columns, so that a heading and its cells cannot fall out of step.
package table

// Column is one column of a table that has a line for each T.
type Column[T any] struct {
	Heading string
	Numeric bool // aligned to the right, and never taken for a formula
	Cell    func(T) string
}

// Text returns a column of text.
func Text[T any](heading string, cell func(T) string) Column[T] {
	return Column[T]{Heading: heading, Cell: cell}
}

// Number returns a column of numbers.
func Number[T any](heading string, cell func(T) string) Column[T] {
	return Column[T]{Heading: heading, Numeric: true, Cell: cell}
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
