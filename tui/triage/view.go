package triage

import (
	"cmp"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

const nothingToList = "No series has got worse, misses its baseline or has stopped reporting."

const (
	chartBesideFrom = 110 // the width from which the chart stands beside the story
	leastChart      = 9   // lines, with its title and its sentence
	leastStory      = 3   // lines, with its title
	leastSeries     = 5   // lines, with the headings
)

// view draws the entries, and under them the chosen one's story, series and chart.
func (l *lists) view(area widget.Area) []widget.Line {
	e := l.entry()
	switch {
	case area.Height < 3:
		return nil
	case e == nil:
		return append([]widget.Line{nil}, widget.Indent(widget.Faint.Wrap(nothingToList, area.Width-2), 1)...)
	}
	const roomForAll = 36 // lines, for the parts one above the other
	entries := min(len(l.board.entries), max(2, area.Height*3/10))
	arrange := l.stacked
	switch {
	case area.Width >= chartBesideFrom && area.Height >= roomForAll*2/3:
		arrange = l.overSeries
	case l.inSeries && area.Height < roomForAll:
		arrange = l.seriesAndChart
		entries = 1
	}
	lines := l.entryLines(area.Top(1 + entries))
	lines = append(lines, arrange(e, area.Below(len(lines)))...)
	return lines[:min(len(lines), area.Height)]
}

// stacked is for a narrow terminal: the story, the series, and the chart if there is room.
func (l *lists) stacked(e *entry, area widget.Area) []widget.Line {
	series := 1 + l.seriesHeight(e, area.Width)
	share := min(area.Height-leastSeries, area.Height*3/5)
	story := l.storyPane(e, area.Width, max(leastStory, share, area.Height-series))
	rest := area.Below(len(story))
	if rest.Height >= min(series, 2*leastSeries)+leastChart {
		return append(story, l.seriesAndChart(e, rest)...)
	}
	return append(story, l.seriesPane(e, rest)...)
}

func (l *lists) seriesAndChart(e *entry, area widget.Area) []widget.Line {
	whole := 1 + l.seriesHeight(e, area.Width)
	if area.Height < min(whole, leastSeries)+leastChart {
		return l.seriesPane(e, area)
	}
	height := min(whole, area.Height-leastChart, area.Height/2)
	return append(l.seriesPane(e, area.Top(height)), l.chartPane(area.Width, area.Height-height)...)
}

// overSeries sets the story and the chart side by side, in the room that the series leave.
func (l *lists) overSeries(e *entry, area widget.Area) []widget.Line {
	height := max(area.Height-1-l.seriesHeight(e, area.Width), area.Height*11/20)
	storyWidth := min(area.Width*11/20, 84)
	story := widget.Block(l.storyPane(e, storyWidth, height), storyWidth, height)
	chartWidth := area.Width - storyWidth - 1
	chart := widget.Block(l.chartPane(chartWidth, height), chartWidth, height)
	both := widget.Beside(widget.Faint.Of("│"), story, chart)
	both[0] = widget.Join(story[0], widget.Faint.Of("┬"), chart[0]) // each begins with a rule
	return append(both, l.seriesPane(e, area.Below(height))...)
}

// storyPane takes at most height lines.
func (l *lists) storyPane(e *entry, width, height int) []widget.Line {
	title := e.title()
	remark := widget.Plain.Of(e.owners())
	if where := position(l.entryCursor, len(l.board.entries)); where != nil {
		remark = widget.Join(remark, widget.Spaces(min(2, remark.Width())), where)
	}
	if title.Width()+remark.Width()+6 > width {
		title = title[:1] // without the state's meaning
	}
	return append([]widget.Line{widget.Rule(title, remark, width)},
		widget.Indent(l.story(e, width-2, height-1), 1)...)
}

// seriesPane fills its area.
func (l *lists) seriesPane(e *entry, area widget.Area) []widget.Line {
	table := l.seriesLines(e, area.Below(1))
	var remark widget.Line
	if l.seriesHeight(e, area.Width) >= area.Height {
		remark = position(widget.Cursor{At: l.seriesCursor.At}, len(e.series))
	}
	title := widget.Rule(widget.Bold.Of(words.Count(len(e.series), "series")), remark, area.Width)
	return widget.Block(append([]widget.Line{title}, table...), area.Width, area.Height)
}

// chartPane draws the chosen series, with a mark on the build of its move.
func (l *lists) chartPane(width, height int) []widget.Line {
	chosen := l.series()
	row := chosen.Row
	direction := widget.Faint.Of(explain.Direction(row))
	name := words.Join(" ", l.entry().measures.caseName(*chosen), row.Metric)
	title := widget.Rule(widget.Bold.Of(widget.Elide(name, width-4)), direction, width)
	target := row.Baseline
	if m := l.shell.Model(row.Model); l.deciding && m != nil {
		target = widget.TargetValue(m, row)
	}
	var marked *model.Build
	if chosen.move != nil {
		marked = chosen.move.Build
	}
	text := widget.Plain.Wrap(chosen.standing(), width-2)
	if most := max(1, height-leastChart); len(text) > most {
		text[most-1] = widget.Join(text[most-1], widget.Spaces(1), text[most], widget.Plain.Of("…")).Left(width - 2)
		text = text[:most]
	}
	chart := widget.ChartAt(row, target, marked, width-2, height-1-len(text))
	return append([]widget.Line{title}, widget.Indent(slices.Concat(text, chart), 1)...)
}

// standing says where a series stands today, with its exact value.
func (s *series) standing() string {
	if s.Last == nil {
		return "It has no valid run."
	}
	text := s.Row.Show(s.Latest.Value) + " on " + s.Last.Date.Short()
	switch gap := explain.Compare(s.Row, s.Gap()); {
	case s.Stopped:
		text = "Stopped reporting; last " + text
	case gap.Size != "":
		text += ", " + gap.String() + " than the baseline"
		if s.NightsFailing > 1 && s.Row.Reference() == nil { // a review's goal is often unmet
			text += ", unmet for " + words.Count(s.NightsFailing, "day")
		}
	}
	if s.move == nil && !s.Stopped {
		text = words.Join("; ", text, cmp.Or(s.remark, s.Story()))
	}
	return text + "."
}
