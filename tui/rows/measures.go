package rows

import (
	"math"

	"plumbline/model"
	"plumbline/model/plot"
	"plumbline/tui/widget"
)

// measures is how wide a list's contents are. It is taken once, so columns hold still while filtering.
type measures struct {
	withModel             bool
	config, metric, notes int
	number                int
	history               plot.Span
}

// measure takes rows with the most important first. What is slow to spell is measured on the first few alone.
func (s *Screen) measure(rows []*model.Row) measures {
	const spelled, leastNotes = 100, 30
	m := measures{withModel: s.model == "", notes: leastNotes, history: plot.SpanOf(rows, math.MaxInt)}
	var previous *model.Row
	for i, row := range rows {
		if !row.SameConfig(previous) {
			m.config = max(m.config, widget.TextWidth(m.label(row)))
		}
		m.metric = max(m.metric, widget.TextWidth(row.Metric))
		previous = row
		if i < spelled {
			for _, value := range []model.Number{row.RoundedMean(), row.Baseline, row.Proposed} {
				m.number = max(m.number, len(row.Short(value)))
			}
			m.notes = max(m.notes, notesLine(s.itemOf(row).notes(), math.MaxInt).Width())
		}
	}
	return m
}

func (m measures) label(row *model.Row) string {
	if m.withModel {
		return row.Model + " · " + row.Label()
	}
	return row.Label()
}
