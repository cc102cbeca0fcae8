package plot

import (
	"slices"

	"plumbline/model"
)

// UsualSpanOf is SpanOf from the day by which half of the rows had begun.
// In print, where nobody can zoom, one long history would otherwise squeeze all the others into a cell or two.
func UsualSpanOf(rows []*model.Row, width int) Span {
	var firsts []model.Date
	for _, row := range rows {
		if builds := row.Series().Builds; len(builds) > 0 {
			firsts = append(firsts, builds[0].Date)
		}
	}
	span := SpanOf(rows, width)
	if len(firsts) > 0 {
		slices.Sort(firsts)
		span.From = max(span.From, firsts[(len(firsts)-1)/2])
	}
	return span.In(width)
}
