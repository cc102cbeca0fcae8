package rows

import (
	"fmt"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

// item is a row as the table shows it.
type item struct {
	row           *model.Row
	model         *review.ModelReview
	review        *review.Review
	selected      bool
	marked        bool // it is in the marked range
	repeatsConfig bool // the line above has the same config
}

// isQuiet reports whether the row has no decision, and awaits none.
func (i item) isQuiet() bool { return !i.row.Status.Awaits() && !i.model.Decision(i.row).Made() }

func (i item) style() widget.Style {
	if i.isQuiet() {
		return widget.Faint
	}
	return widget.Plain
}

func (i item) configStyle() widget.Style {
	if i.repeatsConfig {
		return widget.Faint
	}
	return i.style()
}

func (i item) marks(int) widget.Line {
	pointer := widget.Pointer(i.selected)
	if i.marked && !i.selected {
		pointer = widget.Accent.Of("┃")
	}
	var warning widget.Line
	switch {
	case i.isQuiet():
	case i.row.Status == model.Regression:
		warning = (widget.Bad | widget.Bold).Of("!")
	case !i.model.Plain(i.row):
		warning = (widget.Caution | widget.Bold).Of("!")
	}
	return widget.Join(pointer, widget.DecisionMark(i.model, i.row), warning)
}

func (i item) metric(int) widget.Line { return i.style().Of(i.row.Metric) }

func (i item) baseline(width int) widget.Line {
	if !i.row.Baseline.Known {
		return i.style().Of("none")
	}
	return i.style().Of(i.row.Baseline.Fit(width))
}

func (i item) mean(width int) widget.Line { return i.style().Of(i.row.RoundedMean().Fit(width)) }

// undecidable has a short word for each status under which the rule can propose nothing.
var undecidable = map[model.Status]string{
	model.NoData:       "no data",
	model.Insufficient: "too few",
	model.NoDirection:  "no dir.",
}

func (i item) target() model.Number { return widget.TargetValue(i.model, i.row) }

func (i item) proposed(width int) widget.Line {
	row := i.row
	decision := i.model.Decision(row)
	target := i.target()
	switch {
	case decision.Verb == review.Remove:
		return widget.Bad.Of("removed")
	case decision.Verb == review.Reject:
		return widget.Faint.Of("rejected")
	case target != row.Baseline && row.Loosens(target):
		return (widget.Bad | widget.Bold).Of(target.Fit(width))
	case target != row.Baseline:
		return widget.Bold.Of(target.Fit(width))
	case row.Status == model.Regression && decision.Made():
		return widget.Bad.Of("kept")
	case row.Status == model.Regression:
		return (widget.Bad | widget.Bold).Of("regressed")
	case undecidable[row.Status] != "":
		return widget.Faint.Of(undecidable[row.Status])
	}
	return widget.Faint.Of("keep")
}

// change is how far the baseline will move or, for a regression that keeps it, how far the mean misses it.
func (i item) change(width int) widget.Line {
	row := i.row
	verb := i.model.Decision(row).Verb
	target := i.target()
	switch {
	case verb == review.Remove || verb == review.Reject:
		return nil
	case target != row.Baseline && row.Loosens(target):
		return widget.Bad.Of(percentIn(model.ChangePct(row.Baseline, target), width))
	case target != row.Baseline:
		return widget.Good.Of(percentIn(model.ChangePct(row.Baseline, target), width))
	case row.Status == model.Regression:
		return widget.Bad.Of(percentIn(row.Gap(), width))
	}
	return nil
}

// percentIn gives an exponent to a percentage that would otherwise be cut.
func percentIn(percent model.Number, width int) string {
	if text := percent.Percent(); widget.TextWidth(text) <= width {
		return text
	}
	return fmt.Sprintf("%+.0e%%", percent.Value)
}

// met is how many of the window's runs meet the value that the row will get.
func (i item) met(int) widget.Line {
	target := i.target()
	verb := i.model.Decision(i.row).Verb
	if undecidable[i.row.Status] != "" && target == i.row.Baseline && verb != review.Reject {
		target = model.Number{}
	}
	if fraction := i.row.Backtest(target).Fraction(); fraction != "" {
		return i.style().Of(fraction)
	}
	return i.style().Of(fmt.Sprintf("–/%d", i.row.N))
}

func (i item) cv(width int) widget.Line {
	percent := i.row.CVPct.Fixed(1)
	if len(percent) >= width {
		percent = i.row.CVPct.Fixed(0)
	}
	if i.row.Has(model.Noisy) {
		return widget.Caution.Of("⚠" + percent)
	}
	return i.style().Of(percent)
}

func (i item) sparkline(weeks plot.Span, width int) widget.Line {
	return widget.Accent.Of(weeks.In(width).Sparkline(i.row))
}

func (i item) notes(int) widget.Line {
	remark := widget.Faint.Of(explain.Remark(i.review, i.row))
	if len(i.row.Flags) == 0 {
		return remark
	}
	return widget.Join(widget.Caution.Of(i.row.FlagNames(" ")+" "), remark)
}
