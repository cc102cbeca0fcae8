package widget

import (
	"strings"

	"plumbline/model"
	"plumbline/model/plot"
)

// HistoryColumn draws each item's history faintly, and its latest movement in the colour of what it means.
func HistoryColumn[T any](span plot.Span, rowOf func(T) *model.Row) Column[T] {
	sparkline := func(item T, width int) (l Line) {
		for _, cell := range span.In(width).Cells(rowOf(item)) {
			look := Faint
			if cell.Latest {
				look = trendStyles[cell.Trend]
			}
			l = append(l, look.Of(string(cell.Bar))...)
		}
		return l
	}
	heading := strings.ToUpper(span.Heading())
	return Column[T]{Heading: heading, Width: len(heading), GrowsTo: span.Length, Drop: 2, Cell: sparkline}
}
