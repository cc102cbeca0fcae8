package triage

import (
	"cmp"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/tui/widget"
)

func (s series) before() model.Number {
	if s.move == nil {
		return model.Number{}
	}
	return model.Some(s.move.Before)
}

func (s series) after() model.Number {
	if s.move == nil {
		return model.Number{}
	}
	return model.Some(s.move.Now)
}

// note says what the other columns do not.
func (s series) note() widget.Line {
	switch {
	case s.remark != "":
		return widget.Caution.Of(s.remark)
	case s.Stopped:
		return widget.Caution.Of("stopped, last on " + s.Last.Date.Short())
	case s.move != nil && s.move.Over:
		return widget.Good.Of("recovered from a " + s.move.Extreme() + " at " + s.Row.Short(model.Some(s.move.After)))
	case s.Known != nil:
		return widget.Accent.Of("known: " + cmp.Or(s.Known.Reason, s.Known.Link))
	case s.move != nil:
		return nil
	}
	return widget.Plain.Of(s.Story())
}

// seriesMark shows a series' news until its row is decided, and then the decision.
func (l *lists) seriesMark(one series) widget.Line {
	if m := l.shell.Model(one.Row.Model); l.deciding && m != nil && m.Decision(one.Row).Made() {
		return widget.DecisionMark(m, one.Row)
	}
	switch {
	case one.Stopped || one.remark != "":
		return widget.Caution.Of(looks[stopped].mark)
	case one.move != nil && one.move.Over:
		return widget.Spaces(1)
	case one.move != nil && one.Row.Rule.Better.Better(one.move.After, one.move.Before):
		return widget.NewsMark(model.GotBetter)
	case one.Known != nil:
		return widget.NewsMark(model.KnownWorse)
	case one.move != nil && !one.move.Worse:
		return widget.NewsMark(model.Adjusted)
	}
	return widget.NewsMark(model.GotWorse)
}

const caseHeading = "CASE"

func (l *lists) seriesTable(e *entry, width int) widget.Table[series] {
	const widestMetric, leastNotes = 40, 22
	m := e.measures
	names := widget.Growth{Turn: namesTurn, To: max(m.name, len(caseHeading)), OnlyLeaving: 1}
	number := func(heading string, drop int, of func(series) model.Number) widget.Column[series] {
		return widget.Column[series]{
			Heading: heading, Align: widget.AlignRight, Drop: drop,
			Width: widget.Width{Fixed: max(m.number, len(heading))},
			Cell: func(one series, width int) widget.Line {
				return widget.Plain.Of(widget.Number(one.Row, of(one), width))
			},
		}
	}

	columns := []widget.Column[series]{
		{
			Heading: caseHeading, Width: widget.Width{Optional: true, Grows: []widget.Growth{names}},
			Cell: m.caseCell,
		},
		{
			Heading: "METRIC", Cell: l.metricCell,
			Width: widget.Width{Fixed: widget.Clamp(m.metric, len("METRIC"), widestMetric), Shrinks: true},
		},
		historyColumn(l.board, func(one series) *model.Row { return one.Row }),
	}
	baseline := number("BASELINE", 3, func(one series) model.Number { return one.Row.Baseline })
	notes := notesWidth(leastNotes, max(m.notes, len("NOTES")))
	if e.incident != nil {
		change := func(one series, _ int) widget.Line {
			return widget.Compared(explain.SizeOf(one.Row, one.move))
		}
		columns = append(columns,
			number("BEFORE", 2, series.before),
			number("NOW", 1, series.after),
			widget.Column[series]{Heading: " CHANGE", Width: widget.Width{Fixed: widget.ComparedWidth}, Cell: change})
	} else { // here the notes are the news
		latest := func(one series) model.Number { return one.Latest }
		columns = append(columns, number("LATEST", 0, latest))
		notes.Optional = false
		notes.Fixed = widget.Clamp(m.notes, len("NOTES"), leastNotes+1)
	}
	if m.baselines {
		columns = append(columns, baseline)
	}
	if m.notes > 0 {
		note := func(one series, _ int) widget.Line { return one.note() }
		columns = append(columns, widget.Column[series]{Heading: "NOTES", Width: notes, Cell: note})
	}
	return widget.Table[series]{Gap: gapFor(width), Columns: columns}
}

func (l *lists) metricCell(one series, width int) widget.Line {
	name := widget.Plain.Of(widget.Elide(one.Row.Metric, width))
	return widget.Highlighted(name, l.inSeries && one.Diagnosis == l.series().Diagnosis, width)
}

func (l *lists) seriesLayout(e *entry, width int) widget.Layout[series] {
	return l.seriesTable(e, width).Fit(nil, width-4)
}

// listLines gives each case a line above its series, where the cases' names have no column.
func (e *entry) listLines(layout widget.Layout[series]) []widget.ListLine {
	named := layout.Shows(caseHeading)
	return widget.ListLines(len(e.series), func(index int) bool { return !named && e.series[index].beginsCase })
}

// seriesHeight is how many lines the whole table takes.
func (l *lists) seriesHeight(e *entry, width int) int {
	return 1 + len(e.listLines(l.seriesLayout(e, width)))
}

// seriesLines draws the headings and the series that fit.
func (l *lists) seriesLines(e *entry, area widget.Area) []widget.Line {
	layout := l.seriesLayout(e, area.Width)
	lines := []widget.Line{widget.Join(widget.Spaces(3), layout.Headings())}
	for _, line := range l.seriesCursor.Shown(e.listLines(layout), area.Height-1) {
		one := e.series[line.Index]
		if line.IsHeading {
			lines = append(lines, widget.Accent.Of(" "+widget.Elide(e.measures.caseName(one), area.Width-2)))
			continue
		}
		area.OnClick(len(lines), func() { l.chooseSeries(line.Index) })
		pointer := widget.Pointer(l.inSeries && line.Index == l.seriesCursor.At)
		lines = append(lines, widget.Join(pointer, l.seriesMark(one), widget.Spaces(1), layout.Row(one)))
	}
	return lines
}
