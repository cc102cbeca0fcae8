package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// nameOf is what a prompt's title calls one row, or a marked range.
func nameOf(rows []*model.Row) string {
	if len(rows) == 1 {
		return rows[0].Title()
	}
	return "the " + words.Count(len(rows), "row") + " marked"
}

// forEach joins the patches for several rows.
func forEach(rows []*model.Row, decide func(*model.Row) (review.Patch, error)) (review.Patch, error) {
	var all review.Patch
	for _, row := range rows {
		patch, err := decide(row)
		if err != nil {
			return review.Patch{}, err
		}
		all.Decisions = append(all.Decisions, patch.Decisions...)
	}
	return all, nil
}

// promptReason gives the chosen rows a reason. It also decides those that have no decision yet.
func (s *Screen) promptReason(row *model.Row) {
	r := s.host.Review()
	rows := slices.DeleteFunc(slices.Clone(s.markedOr(row)), func(one *model.Row) bool {
		return !one.Status.Awaits() && !s.modelOf(one).Decision(one).Made()
	})
	if len(rows) == 0 {
		s.host.Say(widget.Faint, "Nothing here awaits a decision; o overrides a row.")
		return
	}
	open, _ := r.Bulk(rows, false)
	note := screen.NewNoteFields(s.host, "it goes in the PR body", s.modelOf(rows[0]).Decision(rows[0]).Note)
	form := &widget.Form{Title: "Reason for " + nameOf(rows), Fields: note.Fields()}
	decideAs := func(verb review.Verb) func() error {
		return func() error {
			patch, err := forEach(rows, func(one *model.Row) (review.Patch, error) {
				if r.Model(one.Model).Decision(one).Made() {
					return r.Annotate(one, note.Note())
				}
				return r.Decide(verb, []*model.Row{one}, note.Note())
			})
			return s.commit(patch, err, len(open) > 0)
		}
	}
	switch {
	case len(open) == 0:
		form.Submit = decideAs(review.Accept)
	case !slices.ContainsFunc(open, func(one *model.Row) bool { return one.Status != model.Regression }):
		form.Title = "Keep the baseline of " + nameOf(rows)
		form.Submit = decideAs(review.Accept)
	default:
		effect := words.Count(len(open), "undecided row")
		if len(rows) == 1 {
			effect = rows[0].Effect(rows[0].Proposed)
		}
		form.Choices = []widget.Choice{
			{Label: "Accept", Detail: widget.Remark(effect), Submit: decideAs(review.Accept)},
			{Label: "Reject", Detail: widget.Remark("keeps the baseline"), Submit: decideAs(review.Reject)},
		}
	}
	s.host.Ask(form)
}

func (s *Screen) promptRemove(row *model.Row) {
	r, rows := s.host.Review(), s.markedOr(row)
	note := screen.NewNoteFields(s.host, "needed: removals lead the PR body", review.Note{})
	s.host.Ask(&widget.Form{
		Title:  "Remove " + nameOf(rows),
		Fields: note.Fields(),
		Submit: func() error {
			remove := func(one *model.Row) (review.Patch, error) { return r.Remove(one, note.Note()) }
			patch, err := forEach(rows, remove)
			return s.commit(patch, err, true)
		},
	})
}
