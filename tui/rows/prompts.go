package rows

import (
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// promptReason annotates a row's decision or, if it has none, decides it with a reason.
func (s *Screen) promptReason(row *model.Row) {
	r := s.host.Review()
	earlier := s.modelOf(row).Decision(row)
	note := screen.NewNoteFields(s.host, "it goes in the PR body", earlier.Note)
	form := &widget.Form{Title: "Reason for " + row.Title(), Fields: note.Fields()}
	decideAs := func(verb review.Verb) func() error {
		return func() error { return s.decideAndAdvance(r.Decide(verb, []*model.Row{row}, note.Note())) }
	}
	switch {
	case earlier.Made():
		form.Title += ", " + earlier.Summary()
		form.Submit = func() error { return s.decide(r.Annotate(row, note.Note())) }
	case row.Status == model.Regression:
		form.Title = "Keep the baseline of " + row.Title()
		form.Submit = decideAs(review.Accept)
	case row.Status.Awaits():
		form.Choices = []widget.Choice{
			{Label: "Accept", Detail: widget.Remark(row.Effect(row.Proposed)), Submit: decideAs(review.Accept)},
			{Label: "Reject", Detail: widget.Remark("keeps the baseline"), Submit: decideAs(review.Reject)},
		}
	default:
		s.host.Say(widget.Faint, "This row awaits no decision; o overrides it.")
		return
	}
	s.host.Ask(form)
}

func (s *Screen) promptRemove(row *model.Row) {
	r := s.host.Review()
	note := screen.NewNoteFields(s.host, "needed: removals lead the PR body", review.Note{})
	s.host.Ask(&widget.Form{
		Title:  "Remove " + row.Title(),
		Fields: note.Fields(),
		Submit: func() error { return s.decideAndAdvance(r.Remove(row, note.Note())) },
	})
}
