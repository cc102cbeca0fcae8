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
	span := plot.SpanOf(rows, cells)
	return table.Text(span.Heading(), func(item T) string {
		if row := rowOf(item); row != nil {
			return bars(span.Sparkline(row))
		}
		return ""
	})
}

// buildsColumn draws each week's builds, all against one level.
func buildsColumn(row *model.Row) table.Column[model.Week] {
	return table.Text("Builds", func(week model.Week) string { return bars(plot.Week(row, week.Monday)) })
}

// bars sets a sparkline as code, with gaps that neither collapse nor wrap, so that those of a table line up.
func bars(sparkline string) string {
	if strings.TrimSpace(sparkline) == "" {
		return ""
	}
	return "`" + strings.ReplaceAll(sparkline, " ", "\u00a0") + "`"
}
