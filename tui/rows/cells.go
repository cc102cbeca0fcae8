package rows

import (
	"plumbline/model"
	"plumbline/model/explain"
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

func (i item) style() widget.Style {
	switch {
	case i.selected:
		return widget.Bold
	case !i.row.Status.Awaits() && !i.model.Decision(i.row).Made():
		return widget.Faint
	}
	return widget.Plain
}

func (i item) configStyle() widget.Style {
	if i.repeatsConfig && !i.selected {
		return widget.Faint
	}
	return i.style()
}

// marks shows the row's news until it is decided, and then the decision.
func (i item) marks(int) widget.Line {
	pointer := widget.Pointer(i.selected)
	if i.marked && !i.selected {
		pointer = widget.Accent.Of("┃")
	}
	if i.model.Decision(i.row).Made() || i.model.Reopened(i.row).Made() {
		return widget.Join(pointer, widget.DecisionMark(i.model, i.row))
	}
	return widget.Join(pointer, widget.NewsMark(i.review.News(i.row)))
}

// metric alone is inverted on the cursor's line: an inverted sparkline would show the opposite shape.
func (i item) metric(width int) widget.Line {
	name := i.style().Of(widget.Elide(i.row.Metric, width))
	return widget.Highlighted(name, i.selected, width)
}

func (i item) mean(width int) widget.Line {
	return i.style().Of(widget.Number(i.row, i.row.RoundedMean(), width))
}

func (i item) baseline(width int) widget.Line {
	return i.style().Of(widget.Number(i.row, i.row.Baseline, width))
}

// change is the row's one size or, if it has none, its gap to the baseline under that name.
func (i item) change(int) widget.Line {
	if size := explain.ChangeOf(i.row).Size; size.Word != "" {
		return widget.Compared(size)
	}
	return widget.NewsStyle(i.row.News()).Of(explain.AgainstBaseline(i.row))
}

// unchanging has a word for each status under which the rule leaves the baseline alone.
var unchanging = map[model.Status]string{
	model.Keep:         "keep",
	model.Unmet:        "keep",
	model.NoData:       "no data",
	model.Insufficient: "too few",
	model.NoDirection:  "keep",
}

// target is the number that will be written, or a word for why none will.
func (i item) target(width int) widget.Line {
	decision := i.model.Decision(i.row)
	target := widget.TargetValue(i.model, i.row)
	switch {
	case decision.Verb == review.Remove:
		return widget.Bad.Of("removed")
	case i.row.Loosens(target):
		return (widget.Bad | widget.Bold).Of(widget.Number(i.row, target, width))
	case target != i.row.Baseline:
		return widget.Bold.Of(widget.Number(i.row, target, width))
	case decision.Made() || i.row.Status == model.Regression:
		return widget.Plain.Of("keep")
	}
	return widget.Faint.Of(unchanging[i.row.Status])
}

func (i item) cv(width int) widget.Line {
	percent := i.row.CVPct.Fixed(1)
	if len(percent) > width {
		percent = i.row.CVPct.Fixed(0)
	}
	if i.row.Has(model.Noisy) {
		return widget.Caution.Of(percent)
	}
	return i.style().Of(percent)
}

func (i item) warning(int) widget.Line {
	if i.model.Undecided(i.row) && len(i.model.OpenFlags(i.row)) > 0 {
		return widget.Caution.Of("⚠")
	}
	return nil
}
