package widget

import (
	"strings"

	"plumbline/model"
	"plumbline/model/plot"
)

// HistoryColumn draws each item's sparkline. It grows at three turns: to 12 cells, to 21, and to the whole span.
func HistoryColumn[T any](span plot.Span, rowOf func(T) *model.Row, short, longer, whole int) Column[T] {
	heading := strings.ToUpper(span.Heading())
	most := max(len(heading), span.Length)
	return Column[T]{
		Heading: heading,
		Width: Width{Fixed: len(heading), Grows: []Growth{
			{Turn: short, To: min(12, most)},
			{Turn: longer, To: min(21, most)},
			{Turn: whole, To: most},
		}},
		Cell: func(item T, width int) Line { return Sparkline(rowOf(item), span.In(width)) },
	}
}

// Points aligns a column of numbers on their points. Whole numbers end where the points are only if there is room.
type Points struct {
	all, fractions model.PointColumn
	longest        int
}

// Hold widens the column for a value of a row.
func (p *Points) Hold(row *model.Row, value model.Number) {
	text := row.Short(value)
	p.longest = max(p.longest, len(text))
	p.all.Hold(text)
	if strings.Contains(text, ".") {
		p.fractions.Hold(text)
	}
}

// Width starts from what the numbers need, and at least some cells. At a turn it grows to align them all.
func (p Points) Width(least, turn int) Width {
	return Width{Fixed: max(least, p.longest, p.fractions.Width()), Grows: []Growth{{Turn: turn, To: p.all.Width()}}}
}

// Spell sets a value of a row in a column of some width.
func (p Points) Spell(row *model.Row, value model.Number, width int) string {
	text := row.Short(value)
	switch {
	case len(text) > width:
		return value.Fit(width)
	case p.all.Width() <= width:
		return p.all.Pad(text)
	case strings.Contains(text, "."):
		return p.fractions.Pad(text)
	}
	return text
}
