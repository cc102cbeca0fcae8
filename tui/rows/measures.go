package rows

import (
	"math"
	"strings"

	"plumbline/model"
	"plumbline/model/plot"
	"plumbline/tui/widget"
)

// measures is how wide a list's contents are. It is taken once, so columns hold still while filtering.
type measures struct {
	withModel             bool
	config, metric, notes int
	numbers               model.PointColumn
	fractions             model.PointColumn // only the numbers that have a point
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
			m.hold(row)
			m.notes = max(m.notes, notesLine(s.itemOf(row).notes(), math.MaxInt).Width())
		}
	}
	return m
}

func (m *measures) hold(row *model.Row) {
	for _, n := range []model.Number{row.RoundedMean(), row.Baseline, row.Proposed} {
		text := row.Short(n)
		m.numbers.Hold(text)
		if strings.Contains(text, ".") {
			m.fractions.Hold(text)
		}
	}
}

func (m measures) label(row *model.Row) string {
	if m.withModel {
		return row.Model + " · " + row.Label()
	}
	return row.Label()
}
