package widget

import (
	"math"

	"plumbline/model/fit"
)

// Table shows items of one kind, a line each. It is never wider than it is asked to be.
type Table[T any] struct {
	Columns []Column[T]
	Gap     int // cells between columns
}

// Column is all that a table knows about one column.
type Column[T any] struct {
	Heading string
	Right   bool // text keeps to the left, and numbers to the right
	// Cell draws an item. It is told the width so that a number can drop digits rather than be cut.
	Cell func(item T, width int) Line
	// Width, if it is 0, is that of the cells and the heading; the column is then left out if every cell is empty.
	Width   int
	Shrinks bool // it gives way when room is short
	GrowsTo int  // it takes an equal share of the spare room, up to this width; the last column takes the rest too
	// OnlyLeaving makes the column optional: it shows only if that leaves this many cells to spare.
	OnlyLeaving int
	// Drop orders the columns that go when room is short: the highest, and then the rightmost.
	Drop int
}

// TextColumn is a column of plain text.
func TextColumn[T any](heading string, text func(T) string) Column[T] {
	return Column[T]{Heading: heading, Cell: func(item T, _ int) Line { return Plain.Of(text(item)) }}
}

// NumberColumn is a column of plain text that keeps to the right.
func NumberColumn[T any](heading string, text func(T) string) Column[T] {
	column := TextColumn(heading, text)
	column.Right = true
	return column
}

// Layout is a table fitted to a width.
type Layout[T any] struct {
	Table[T]
	widths []int // 0 for a column that is left out
}

// Fit shares out a width. Optional columns go first, then others shrink, and at last they go too.
func (t Table[T]) Fit(items []T, width int) Layout[T] {
	l := Layout[T]{Table: t}
	for _, column := range t.Columns {
		l.widths = append(l.widths, column.measure(items, width))
	}
	for {
		optional := l.firstToDrop(func(column Column[T]) bool { return column.OnlyLeaving > 0 })
		if optional >= 0 && fit.Total(l.widths, t.Gap)+t.Columns[optional].OnlyLeaving > width {
			l.widths[optional] = 0
			continue
		}
		if widths, fits := fit.Share(l.rules(), t.Gap, width); fits {
			return Layout[T]{Table: t, widths: widths}
		}
		l.widths[l.firstToDrop(func(Column[T]) bool { return true })] = 0
	}
}

func (c Column[T]) measure(items []T, tableWidth int) int {
	widest := c.Width
	for i := 0; c.Width == 0 && i < len(items); i++ {
		widest = max(widest, c.Cell(items[i], tableWidth).Width())
	}
	if widest == 0 {
		return 0
	}
	return max(widest, TextWidth(c.Heading))
}

func (l Layout[T]) firstToDrop(may func(Column[T]) bool) int {
	first := -1
	for i, column := range l.Columns {
		if l.widths[i] > 0 && may(column) && (first < 0 || column.Drop >= l.Columns[first].Drop) {
			first = i
		}
	}
	return first
}

func (l Layout[T]) rules() []fit.Width {
	rules := make([]fit.Width, len(l.Columns))
	for i, column := range l.Columns {
		rules[i] = fit.Width{Fixed: l.widths[i], Shrinks: column.Shrinks}
		if l.widths[i] == 0 || column.GrowsTo == 0 {
			continue
		}
		rules[i].Grows = []fit.Growth{{To: column.GrowsTo}}
		if i == len(rules)-1 {
			rules[i].Grows = append(rules[i].Grows, fit.Growth{Turn: 1, To: math.MaxInt})
		}
	}
	return rules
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
		if column.Right {
			cell = cell.Right(width)
		} else if len(cell) == 1 && i < len(l.Columns)-1 { // a name loses its middle; the last column is prose
			cell = cell[0].style.Of(Elide(cell[0].text, width))
		}
		whole = append(whole, cell.Left(width)...)
	}
	return whole
}

// GapFor is the space between the columns of a table that fills a width.
func GapFor(width int) int {
	const roomyFrom = 100
	if width >= roomyFrom {
		return 2
	}
	return 1
}
