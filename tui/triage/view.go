package triage

import (
	"fmt"
	"slices"

	"plumbline/model/triage"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

func (s *triageScreen) View(area widget.Area) []widget.Line {
	width := area.Width
	lines := []widget.Line{widget.Rule(widget.Bold.Of("Triage"), widget.Faint.Of(s.findings.Summary()), width)}
	incidentsHeight := widget.Clamp(s.entries(), 1, max(2, area.Height/4))
	lines = append(lines, s.incidentLines(area.Below(1), incidentsHeight)...)
	lines = append(lines, s.seriesTitle(width))

	series := s.series()
	s.seriesCursor.MoveTo(s.seriesCursor.At, len(series))
	if len(series) == 0 {
		return append(lines, widget.Faint.Of(" No series misses its baseline or has got worse."))
	}
	rest := area.Below(len(lines))
	foot := s.foot(series[s.seriesCursor.At], area, rest.Height-len(series)-1)
	list := rest.Top(max(0, rest.Height-len(foot)))
	return slices.Concat(lines, widget.Block(s.seriesLines(series, list), width, list.Height), foot)
}

func (s *triageScreen) seriesTitle(width int) widget.Line {
	incident := s.incident()
	if incident == nil {
		return widget.Rule(widget.Bold.Of("Every series with a cause"), nil, width)
	}
	title := fmt.Sprintf("Between %s and %s", incident.Previous, incident.Build)
	return widget.Rule(widget.Bold.Of(title), widget.Caution.Of(words.Some(incident.Drift(), 1, "")), width)
}

// foot tells the chosen series' story. On a tall screen it adds a chart, which takes about the spare lines.
func (s *triageScreen) foot(chosen *triage.Diagnosis, whole widget.Area, spare int) []widget.Line {
	const storyHeight, chartFrom = 2, 36
	row := chosen.Row
	width := whole.Width - 2
	story := words.Join(": ", row.Model, string(chosen.Cause), chosen.Story())
	body := widget.Block(widget.Plain.Wrap(story, width), width, storyHeight)
	if whole.Height >= chartFrom {
		height := widget.Clamp(spare-storyHeight-2, whole.Height/4, whole.Height*2/5)
		chart := widget.Chart(row, widget.TargetValue(s.host.Model(row.Model), row), width, height)
		body = append(body, widget.Block(chart, width, height)...)
	}
	return append([]widget.Line{widget.Rule(nil, nil, whole.Width)}, widget.Indent(body, 1)...)
}

// incidentLines draws the headings, and at most so many entries.
func (s *triageScreen) incidentLines(area widget.Area, most int) []widget.Line {
	incidents := s.findings.Incidents
	from, to := s.incidentCursor.Visible(s.incidentCursor.At, s.entries(), most)
	table := s.incidentTable().Lines(incidents[from:min(to, len(incidents))], area.Width-3)
	table = append(table, widget.Plain.Of(fmt.Sprintf("Every series with a cause (%d)", len(s.troubled))))
	lines := []widget.Line{widget.Join(widget.Spaces(2), table[0])}
	for i := from; i < to; i++ {
		chosen := i == s.incidentCursor.At
		area.OnClick(len(lines), func() { s.chooseIncident(i) })
		l := widget.Join(widget.Pointer(chosen), widget.Spaces(1), table[i-from+1])
		lines = append(lines, widget.Highlighted(l, chosen && !s.inSeries, area.Width))
	}
	return lines
}

// seriesLines gives each series one line or, where its name would be cut, two.
func (s *triageScreen) seriesLines(series []*triage.Diagnosis, area widget.Area) []widget.Line {
	const roomyFrom = 130
	roomy := area.Width >= roomyFrom
	linesEach := 2
	indent := 5
	columns := numberColumns
	if roomy {
		linesEach = 1
		indent = 3
		columns = slices.Concat(nameColumns, numberColumns)
	}
	from, to := s.seriesCursor.Visible(s.seriesCursor.At, len(series), (area.Height-1)/linesEach)
	items := s.seriesItems(series, from, to)
	layout := widget.Table[seriesItem]{Gap: 2, Columns: columns}.Fit(items, area.Width-indent-1)

	lines := []widget.Line{widget.Join(widget.Spaces(indent), layout.Headings())}
	for n, item := range items {
		row := item.Row
		selected := s.inSeries && from+n == s.seriesCursor.At
		add := func(parts ...widget.Line) {
			area.OnClick(len(lines), func() { s.chooseSeries(from + n) })
			lines = append(lines, widget.Highlighted(widget.Join(parts...), selected, area.Width))
		}
		decided := widget.DecisionMark(s.host.Model(row.Model), row)
		marks := widget.Join(widget.Pointer(selected), decided, widget.Spaces(1))
		if roomy {
			add(marks, layout.Row(item))
			continue
		}
		name := widget.WithoutPublisher(row.Model) + " · " + row.Title()
		add(marks, widget.Accent.Of(widget.Elide(name, area.Width-4)))
		add(widget.Spaces(indent), layout.Row(item))
	}
	return lines
}

func (s *triageScreen) seriesItems(series []*triage.Diagnosis, from, to int) []seriesItem {
	incident := s.incident()
	var items []seriesItem
	for i := from; i < to; i++ {
		item := seriesItem{Diagnosis: series[i]}
		if incident != nil {
			move := incident.Members[i].Move
			item.moved = worseOrBetter(move.Worse).Of(move.ChangePct().Percent())
		}
		items = append(items, item)
	}
	return items
}
