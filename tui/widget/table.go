package widget

import "plumbline/model/fit"

// Table shows items of one kind, a line each. It is never wider than it is asked to be.
type Table[T any] struct {
	Columns []Column[T]
	Gap     int // cells between columns
}

// Column is all that a table knows about one column.
type Column[T any] struct {
	Heading string
	Align   Align
	Width   Width
	// Cell draws an item. It is told the width so that a number can drop digits rather than be cut.
	Cell func(item T, width int) Line
	// Drop orders the columns that go when the table cannot shrink enough: the highest, and then the rightmost.
	Drop int
}

// Align is the side of its column that a cell keeps to.
type Align int

// Text keeps to the left, and numbers to the right.
const (
	AlignLeft Align = iota
	AlignRight
)

// Width is a column's rule for its width. Unless it is fixed or optional, a column is as wide as its cells and heading,
// and is left out if every cell is empty. An optional column shows only if it can grow as wide as its heading.
type Width = fit.Width

// Growth is a column's claim on spare room.
type Growth = fit.Growth

// Text is a cell function for text in one style.
func Text[T any](look Style, text func(T) string) func(T, int) Line {
	return func(item T, _ int) Line { return look.Of(text(item)) }
}

// Layout is a table fitted to a width.
type Layout[T any] struct {
	Table[T]
	widths []int // 0 for a column that is left out
}

// Fit shares out a width. Only columns with neither a fixed nor an optional width look at the items.
func (t Table[T]) Fit(items []T, width int) Layout[T] {
	rules := make([]Width, len(t.Columns))
	for i, column := range t.Columns {
		rules[i] = column.Width
		rules[i].Fixed = column.startingWidth(items, width)
	}
	widths, fits := fit.Share(rules, t.Gap, width)
	for !fits {
		rules[t.firstToDrop(widths)] = Width{}
		widths, fits = fit.Share(rules, t.Gap, width)
	}
	for i, column := range t.Columns {
		if column.Width.Optional && widths[i] < TextWidth(column.Heading) {
			widths[i] = 0
		}
	}
	return Layout[T]{Table: t, widths: widths}
}

func (t Table[T]) firstToDrop(widths []int) int {
	first := -1
	for i, column := range t.Columns {
		if widths[i] > 0 && (first < 0 || column.Drop >= t.Columns[first].Drop) {
			first = i
		}
	}
	return first
}

func (c Column[T]) startingWidth(items []T, tableWidth int) int {
	if c.Width.Fixed > 0 || c.Width.Optional {
		return c.Width.Fixed
	}
	widest := 0
	for _, item := range items {
		widest = max(widest, c.Cell(item, tableWidth).Width())
	}
	if widest == 0 {
		return 0
	}
	return max(widest, TextWidth(c.Heading))
}

// Lines fits the table, and draws its headings and then every item.
func (t Table[T]) Lines(items []T, width int) []Line {
	if len(items) == 0 {
		return nil
	}
	layout := t.Fit(items, width)
	lines := []Line{layout.Headings()}
	for _, item := range items {
		lines = append(lines, layout.Row(item))
	}
	return lines
}

// Shows reports whether the column with a heading found room.
func (l Layout[T]) Shows(heading string) bool {
	for i, column := range l.Columns {
		if column.Heading == heading {
			return l.widths[i] > 0
		}
	}
	return false
}

// Headings draws the table's first line.
func (l Layout[T]) Headings() Line {
	return l.line(func(column Column[T], _ int) Line { return Faint.Of(column.Heading) })
}

// Row draws one item.
func (l Layout[T]) Row(item T) Line {
	return l.line(func(column Column[T], width int) Line { return column.Cell(item, width) })
}

func (l Layout[T]) line(cellOf func(column Column[T], width int) Line) Line {
	var whole Line
	for i, column := range l.Columns {
		width := l.widths[i]
		if width == 0 {
			continue
		}
		if whole != nil {
			whole = append(whole, Spaces(l.Gap)...)
		}
		cell := cellOf(column, width)
		isLast := i == len(l.Columns)-1
		switch {
		case column.Align == AlignRight:
			cell = cell.Right(width)
		case len(cell) == 1 && !isLast: // a name loses its middle; the last column is prose, and loses its end
			cell = cell[0].style.Of(Elide(cell[0].text, width)).Left(width)
		default:
			cell = cell.Left(width)
		}
		whole = append(whole, cell...)
	}
	return whole
}
