package triage

import (
	"cmp"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// layOutSeries gives an entry's list its columns. In a group, the notes are the news.
func (b *board) layOutSeries(e *entry) {
	list := &e.list
	list.CaseHeading, list.Case, list.NotesMatter = "CASE", e.caseName, e.incident == nil
	list.Notes = func(row *model.Row) []widget.Line { return []widget.Line{e.series[row].note()} }
	list.Mark = func(row widget.ListedRow) widget.Line {
		return widget.Join(widget.Pointer(row.Selected), b.mark(e.series[row.Row]))
	}
	list.Measure(list.Rows, b.history, func(row *model.Row) []model.Number {
		values := []model.Number{e.series[row].Latest, row.Baseline}
		if move := e.series[row].move; move != nil {
			values = append(values, model.Some(move.Before), model.Some(move.Now))
		}
		return values
	})

	addColumn := func(heading string, drop int, value func(series) model.Number) {
		cell := func(row widget.ListedRow, width int) widget.Line {
			return widget.Plain.Of(widget.Number(row.Row, value(e.series[row.Row]), width))
		}
		list.Numbers = append(list.Numbers, list.ValueColumn(heading, drop, cell))
	}
	if e.incident == nil {
		addColumn("LATEST", 0, func(one series) model.Number { return one.Latest })
	} else {
		addColumn("BEFORE", 2, func(one series) model.Number { return model.Some(one.move.Before) })
		addColumn("NOW", 1, func(one series) model.Number { return model.Some(one.move.Now) })
		list.Numbers = append(list.Numbers, widget.Column[widget.ListedRow]{
			Heading: " CHANGE", Width: widget.ComparedWidth,
			Cell: func(row widget.ListedRow, _ int) widget.Line {
				return widget.Compared(explain.SizeOf(row.Row, e.series[row.Row].move))
			},
		})
	}
	if slices.ContainsFunc(list.Rows, func(row *model.Row) bool { return row.Baseline.Known }) {
		addColumn("BASELINE", 3, func(one series) model.Number { return one.Row.Baseline })
	}
}

func (e *entry) caseName(row *model.Row) string {
	if len(e.models) > 1 || e.incident == nil || row.Label() == "" {
		return words.Join(" · ", explain.ShortModel(row.Model), row.Label())
	}
	return row.Label()
}

// decider is the model in which a row is decided; nil if there is none.
func (b *board) decider(row *model.Row) *review.ModelReview {
	if b.review == nil {
		return nil
	}
	return b.review.Model(row.Model)
}

// mark shows a series' news until its row is decided, and then the decision.
func (b *board) mark(one series) widget.Line {
	news := one.News(one.move)
	switch m := b.decider(one.Row); {
	case m != nil && m.Decision(one.Row).Made():
		return widget.RowMark(m, one.Row, news)
	case one.Stopped || one.remark != "":
		return looks[stopped].Cell()
	}
	return widget.NewsLooks[news].Cell()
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

// standing says where a series stands today, with its exact value.
func (s series) standing() string {
	if s.Last == nil {
		return "It has no valid run."
	}
	text := s.Row.Show(s.Latest.Value) + " on " + s.Last.Date.Short()
	switch gap := explain.Compare(s.Row, s.Gap()); {
	case s.Stopped:
		return "Stopped reporting; last " + text + "."
	case gap.Size != "":
		text += ", " + gap.String() + " than the baseline"
		if s.NightsFailing > 1 && s.Row.Reference() == nil { // a review's goal is often unmet
			text += ", unmet for " + words.Count(s.NightsFailing, "day")
		}
	}
	if s.move == nil {
		text = words.Join("; ", text, cmp.Or(s.remark, s.Story()))
	}
	return text + "."
}
