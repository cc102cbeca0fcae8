// Package modeltest makes synthetic rows for the tests of other packages.
package modeltest

import (
	"slices"
	"strconv"
	"time"

	"plumbline/model"
)

// Row is a judged latency of the model "chat", under the default rule. Its window is Jun 1–8, 2026, and its
// values are those of builds 101, 102 and so on, one a day from Jun 1. The config is also its id.
func Row(config string, baseline float64, values ...float64) *model.Row {
	first := model.DateOf(time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC))
	window := model.Window{From: first, To: first + 7}
	series := model.Series{Values: values}
	for i := range values {
		series.Builds = append(series.Builds, &model.Build{Date: first + model.Date(i), ID: strconv.Itoa(101 + i)})
	}
	rule := model.DefaultRule(window.Days())
	rule.Better = model.Lower
	row := &model.Row{
		ID:        model.RowID(config),
		Model:     "chat",
		Rule:      &rule,
		Window:    window,
		AllSeries: []model.Series{series},
	}
	row.Config = config
	row.Metric = "latency_ms"
	row.Baseline = model.Some(baseline)
	row.Judge()
	return row
}

// Steady is a Row that measured the same on each day of its window.
func Steady(config string, baseline, measured float64) *model.Row {
	return Row(config, baseline, slices.Repeat([]float64{measured}, 8)...)
}

// Remembering is a row judged against the reference that steady nights of another value would give.
func Remembering(row *model.Row, then float64) *model.Row {
	level := model.Level{Since: row.Window.From - 30, N: 8, Mean: then}
	return row.Remembering(row, []*model.Reference{{Date: row.Window.To - 30, Level: level}})
}
