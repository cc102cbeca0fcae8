package rows

import (
	"cmp"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

func (s *Screen) caseName(row *model.Row) string {
	if s.model == "" {
		return row.Model + " · " + row.Label()
	}
	return row.Label()
}

func (s *Screen) marks(row widget.ListedRow) widget.Line {
	pointer := widget.Pointer(row.Selected)
	if from, to := s.marked(); row.Index >= from && row.Index < to && !row.Selected {
		pointer = widget.Accent.Of("┃")
	}
	return widget.Join(pointer, widget.RowMark(s.Model(row.Model), row.Row, s.Review.News(row.Row)))
}

func (s *Screen) numberColumns() []widget.Column[widget.ListedRow] {
	target := s.list.ValueColumn("NEW", 0, s.target)
	target.Width = max(target.Width, len("removed"))
	return []widget.Column[widget.ListedRow]{
		s.list.ValueColumn("MEAN", 1, func(row widget.ListedRow, width int) widget.Line {
			return s.style(row).Of(widget.Number(row.Row, row.RoundedMean(), width))
		}),
		{Heading: "CHANGE", Right: true, Width: len("misses by 2.2%"), Cell: change},
		{Heading: "CV%", Right: true, Width: 4, Cell: s.cv},
		{Width: 1, Cell: s.warning},
		s.list.ValueColumn("BASELINE", 0, func(row widget.ListedRow, width int) widget.Line {
			return s.style(row).Of(widget.Number(row.Row, row.Baseline, width))
		}),
		target,
	}
}

func (s *Screen) style(row widget.ListedRow) widget.Style {
	switch {
	case row.Selected:
		return widget.Bold
	case !row.Status.Awaits() && !s.modelOf(row.Row).HasAnswer(row.Row):
		return widget.Faint
	}
	return widget.Plain
}

// change is the row's one size or, if it has none, its gap to the baseline under that name.
func change(row widget.ListedRow, _ int) widget.Line {
	if size := explain.ChangeOf(row.Row).Size; size.Word != "" {
		return widget.Compared(size)
	}
	return widget.NewsLooks[row.News()].Style.Of(explain.AgainstBaseline(row.Row))
}

func (s *Screen) cv(row widget.ListedRow, width int) widget.Line {
	percent := row.CVPct.Fixed(1)
	if len(percent) > width {
		percent = row.CVPct.Fixed(0)
	}
	if row.Has(model.Noisy) {
		return widget.Caution.Of(percent)
	}
	return s.style(row).Of(percent)
}

func (s *Screen) warning(row widget.ListedRow, _ int) widget.Line {
	if m := s.Model(row.Model); m.Undecided(row.Row) && len(m.OpenFlags(row.Row)) > 0 {
		return widget.Caution.Of("⚠")
	}
	return nil
}

// unjudged has a word for the statuses under which the rule has nothing to go on.
var unjudged = map[model.Status]string{model.NoData: "no data", model.Insufficient: "too few"}

// target is the number that will be written, or a word for why none will.
func (s *Screen) target(listed widget.ListedRow, width int) widget.Line {
	row, m := listed.Row, s.Model(listed.Model)
	switch target := m.Target(row); {
	case m.Decision(row).Verb == review.Remove:
		return widget.Bad.Of("removed")
	case row.Loosens(target):
		return (widget.Bad | widget.Bold).Of(widget.Number(row, target, width))
	case target != row.Baseline:
		return widget.Bold.Of(widget.Number(row, target, width))
	case m.Decision(row).Made() || row.Status == model.Regression:
		return widget.Plain.Of("keep")
	}
	return widget.Faint.Of(cmp.Or(unjudged[row.Status], "keep"))
}

// notes lists what there is to say of a row, the most important first.
func (s *Screen) notes(row *model.Row) (notes []widget.Line) {
	m, news := s.modelOf(row), s.Review.News(row)
	if m.HasAnswer(row) || news == model.KnownWorse || s.Review.Known.Outgrown(row) != nil {
		notes = append(notes, widget.Accent.Of(explain.Remark(s.Review, row)))
	}
	if !news.IsQuiet() {
		notes = append(notes, widget.Plain.Of(explain.ChangeOf(row).Since))
	}
	for _, flag := range explain.Telling(m.OpenFlags(row)) {
		notes = append(notes, widget.Caution.Of(explain.Flag(flag)))
	}
	switch target := m.Target(row); {
	case target != row.Baseline:
		notes = append(notes, widget.Faint.Of(explain.Backtest(row, target)))
	case row.Status == model.Unmet:
		notes = append(notes, widget.Faint.Of("goal still unmet"))
	case row.Status == model.NoDirection:
		notes = append(notes, widget.Faint.Of("which way is better is not known"))
	}
	return notes
}
