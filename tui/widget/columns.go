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

// Number spells a value of a row in at most width cells.
func Number(row *model.Row, value model.Number, width int) string {
	if text := row.Short(value); len(text) <= width {
		return text
	}
	return value.Fit(width)
}
