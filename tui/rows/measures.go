package rows

import (
	"strconv"

	"plumbline/model"
	"plumbline/model/plot"
	"plumbline/tui/widget"
)

// measures is how wide a list's contents are. It is taken once, so columns hold still while filtering.
type measures struct {
	withModel                    bool
	config, metric, runs, number int
	rows, configs                int
	weeks                        plot.Span
}

func measure(rows []*model.Row, withModel bool) measures {
	const mostWeeks = 13
	m := measures{withModel: withModel, rows: len(rows), weeks: plot.SpanOf(rows, mostWeeks)}
	var largest, previous *model.Row
	mostRuns := 0
	for _, row := range rows {
		if !row.SameConfig(previous) {
			m.config = max(m.config, widget.TextWidth(m.label(row)))
			m.configs++
		}
		if largest == nil || row.Mean.Value > largest.Mean.Value {
			largest = row
		}
		m.metric = max(m.metric, widget.TextWidth(row.Metric))
		mostRuns = max(mostRuns, row.N)
		previous = row
	}
	m.runs = 2*len(strconv.Itoa(mostRuns)) + 1
	if largest != nil {
		m.number = len(largest.Mean.Fixed(largest.Rule.Decimals))
	}
	return m
}

func (m measures) label(row *model.Row) string {
	if m.withModel {
		return row.Model + " · " + row.Label()
	}
	return row.Label()
}

// lines is how many lines the whole list takes.
func (m measures) lines(layout widget.Layout[item]) int {
	if layout.Shows(configHeading) {
		return m.rows
	}
	return m.rows + m.configs
}
