package widget

import "slices"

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
	var wanted, limits []int
	for _, column := range t.Columns {
		wanted = append(wanted, column.measure(items, width))
		limits = append(limits, column.GrowsTo)
	}
	for {
		optional := t.firstToDrop(wanted, func(column Column[T]) bool { return column.OnlyLeaving > 0 })
		if optional >= 0 && TotalWidth(wanted, t.Gap)+t.Columns[optional].OnlyLeaving > width {
			wanted[optional] = 0
			continue
		}
		widths := t.shrunk(wanted, TotalWidth(wanted, t.Gap)-width)
		if spare := max(0, width) - TotalWidth(widths, t.Gap); spare >= 0 {
			spare = Grow(widths, limits, spare)
			if last := len(widths) - 1; widths[last] > 0 && limits[last] > 0 {
				widths[last] += spare
			}
			return Layout[T]{Table: t, widths: widths}
		}
		wanted[t.firstToDrop(wanted, func(Column[T]) bool { return true })] = 0
	}
}

func (c Column[T]) measure(items []T, tableWidth int) int {
	widest := c.Width
	if c.Width == 0 {
		for _, item := range items {
			widest = max(widest, c.Cell(item, tableWidth).Width())
		}
	}
	if widest == 0 {
		return 0
	}
	return max(widest, TextWidth(c.Heading))
}

func (t Table[T]) firstToDrop(widths []int, may func(Column[T]) bool) int {
	first := -1
	for i, column := range t.Columns {
		if widths[i] > 0 && may(column) && (first < 0 || column.Drop >= t.Columns[first].Drop) {
			first = i
		}
	}
	return first
}

// shrunk takes up to some cells, one at a time, from the widest column that gives way.
func (t Table[T]) shrunk(widths []int, cells int) []int {
	const narrowest = 8
	widths = slices.Clone(widths)
	for width := slices.Max(widths); width > narrowest; width-- {
		for i, column := range t.Columns {
			if cells > 0 && column.Shrinks && widths[i] == width {
				widths[i]--
				cells--
			}
		}
	}
	return widths
}

// Grow gives spare cells by turns to the columns that show, each up to its limit. It returns how many are left.
func Grow(widths, limits []int, spare int) int {
	for range spare {
		for i := range widths {
			if spare > 0 && widths[i] > 0 && widths[i] < limits[i] {
				widths[i]++
				spare--
			}
		}
	}
	return spare
}

// TotalWidth is the width of a table. A column of no width is left out, and so is its gap.
func TotalWidth(widths []int, gap int) int {
	total := -gap
	for _, width := range widths {
		if width > 0 {
			total += width + gap
		}
	}
	return total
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
