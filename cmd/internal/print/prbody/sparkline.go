package prbody

import (
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/plot"
)

// sparklineColumn draws the history of each item's row, which may be nil, over the days that they share.
func sparklineColumn[T any](items []T, rowOf func(T) *model.Row) table.Column[T] {
	const cells = 12
	var rows []*model.Row
	for _, item := range items {
		if row := rowOf(item); row != nil {
			rows = append(rows, row)
		}
	}
	span := plot.UsualSpanOf(rows, cells)
	heading := "History"
	if span.To != 0 {
		heading = span.Heading()
	}
	return table.Text(heading, func(item T) string {
		if row := rowOf(item); row != nil {
			return bars(span.Sparkline(row))
		}
		return ""
	})
}

// nightsColumn draws each week's nights, all on one scale.
func nightsColumn(row *model.Row, weeks []model.Week) table.Column[model.Week] {
	var span plot.Span
	var nights []rune
	if len(weeks) > 0 {
		span = plot.Span{From: weeks[0].Monday, To: weeks[len(weeks)-1].Monday + 6}
		nights = []rune(span.In(span.Days()).Sparkline(row))
	}
	return table.Text("Nights", func(week model.Week) string {
		return bars(string(nights[week.Monday-span.From:][:7]))
	})
}

// bars sets a sparkline as code, with gaps that neither collapse nor wrap, so that those of a table line up.
func bars(sparkline string) string {
	if strings.TrimSpace(sparkline) == "" {
		return ""
	}
	return "`" + strings.ReplaceAll(sparkline, " ", "\u00a0") + "`"
}
