package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/tui/widget"
)

// note is a few words beside a row.
type note struct {
	text string
	look widget.Style
}

// notes lists what there is to say of the row, the most important first.
func (i item) notes() []note {
	row := i.row
	var notes []note
	add := func(look widget.Style, text string) {
		if text != "" {
			notes = append(notes, note{text, look})
		}
	}
	news := i.review.News(row)
	hasAnswer := i.model.Decision(row).Made() || i.model.Reopened(row).Made()
	if hasAnswer || news == model.KnownWorse || i.review.Known.Outgrown(row) != nil {
		add(widget.Accent, explain.Remark(i.review, row))
	}
	if !news.IsQuiet() {
		add(widget.Plain, explain.ChangeOf(row).Since)
	}
	for _, flag := range explain.Telling(i.model.OpenFlags(row)) {
		add(widget.Caution, explain.Flag(flag))
	}
	switch target := widget.TargetValue(i.model, row); {
	case target != row.Baseline:
		add(widget.Faint, explain.Backtest(row, target))
	case row.Status == model.Unmet:
		add(widget.Faint, "goal still unmet")
	case row.Status == model.NoDirection:
		add(widget.Faint, "which way is better is not known")
	}
	return notes
}

// sharedNotes returns the notes that every item has.
func sharedNotes(items []item) []note {
	shared := items[0].notes()
	for _, other := range items[1:] {
		own := other.notes()
		shared = slices.DeleteFunc(shared, func(n note) bool { return !slices.Contains(own, n) })
	}
	return shared
}

// notesLine leaves out the last notes rather than cut them, unless that is the only one.
func notesLine(notes []note, width int) widget.Line {
	var l widget.Line
	for i, n := range notes {
		if i == 0 {
			l = n.look.Of(n.text)
			continue
		}
		longer := widget.Join(l, widget.Faint.Of(" · "), n.look.Of(n.text))
		if longer.Width() > width {
			break
		}
		l = longer
	}
	return l
}
