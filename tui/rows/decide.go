package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// answer decides the marked range, or else one row. Accepting a range leaves its undecided rows that need a look.
func (s *Screen) answer(verb review.Verb, row *model.Row) {
	note := s.Note("", "")
	switch decision := s.modelOf(row).Decision(row); {
	case s.anchor != nil:
		s.decideBulk(bulk{verb: verb, rows: s.markedOr(), plainOnly: verb == review.Accept, redecide: true}, note)
	case decision.Verb == verb: // deciding again would drop its reason
		s.Say(widget.Faint, "Already "+decision.Summary()+".")
		s.advance()
	default:
		decide := func(r *review.Review) (review.Patch, error) { return r.Decide(verb, []*model.Row{row}, note) }
		s.Commit(shell.Change{Patch: decide, Then: s.advance})
	}
}

func (s *Screen) reset(rows []*model.Row) {
	reset := func(r *review.Review) (review.Patch, error) { return r.Reset(rows), nil }
	s.Commit(shell.Change{Patch: reset, Rows: len(rows), Then: s.unmark})
}

// nameOf is what a prompt's title calls one row, or a marked range.
func nameOf(rows []*model.Row) string {
	if len(rows) == 1 {
		return rows[0].Title()
	}
	return "the " + words.Count(len(rows), "row") + " marked"
}

type rowDecision func(*review.Review, *model.Row) (review.Patch, error)

// commitEach saves a decision for each of some rows, as one change.
func (s *Screen) commitEach(rows []*model.Row, then func(), decide rowDecision) {
	decideAll := func(r *review.Review) (review.Patch, error) {
		return review.PatchEach(rows, func(row *model.Row) (review.Patch, error) { return decide(r, row) })
	}
	s.Commit(shell.Change{Patch: decideAll, Rows: len(rows), Then: then})
}

// promptReason gives the chosen rows a reason. It also decides those that have no decision yet.
func (s *Screen) promptReason(row *model.Row) {
	rows := model.Where(s.markedOr(row), func(one *model.Row) bool {
		return one.Status.Awaits() || s.modelOf(one).Decision(one).Made()
	})
	if len(rows) == 0 {
		s.Say(widget.Faint, "Nothing here awaits a decision; o overrides a row.")
		return
	}
	open, _ := s.Review.Bulk(rows, false)
	form := &widget.Form{Title: "Reason for " + nameOf(rows)}
	note := s.NoteFields(form, "it goes in the PR body", s.modelOf(rows[0]).Decision(rows[0]).Note)
	then := s.advance
	decideAs := func(verb review.Verb) {
		s.commitEach(rows, then, func(r *review.Review, one *model.Row) (review.Patch, error) {
			if r.Model(one.Model).Decision(one).Made() {
				return r.Annotate(one, note())
			}
			return r.Decide(verb, []*model.Row{one}, note())
		})
	}
	form.Submit = func() { decideAs(review.Accept) }
	switch {
	case len(open) == 0:
		then = s.unmark
	case !slices.ContainsFunc(open, func(one *model.Row) bool { return one.Status != model.Regression }):
		form.Title = "Keep the baseline of " + nameOf(rows)
	default:
		effect := words.Count(len(open), "undecided row")
		if len(rows) == 1 {
			effect = rows[0].Effect(rows[0].Proposed)
		}
		form.Offer("Accept", effect, form.Submit)
		form.Offer("Reject", "keeps the baseline", func() { decideAs(review.Reject) })
	}
	s.Ask(form)
}

func (s *Screen) promptRemove(row *model.Row) {
	rows := s.markedOr(row)
	form := &widget.Form{Title: "Remove " + nameOf(rows)}
	note := s.NoteFields(form, "needed: removals lead the PR body", review.Note{})
	remove := func(r *review.Review, one *model.Row) (review.Patch, error) { return r.Remove(one, note()) }
	form.Submit = func() { s.commitEach(rows, s.advance, remove) }
	s.Ask(form)
}

// promptTrack makes one known regression of the chosen rows that got worse or, if all are known, forgets theirs.
func (s *Screen) promptTrack(row *model.Row) {
	var fresh *incident.Known
	var already []*incident.Known
	var refusal error
	for _, one := range s.markedOr(row) {
		if held := s.Review.Known.For(one); held != nil {
			already = append(already, held)
			continue
		}
		switch regression, err := incident.Diagnose(one).ToTrack(); {
		case err != nil:
			refusal = err
		case fresh == nil:
			fresh = regression
		default:
			fresh.Series = append(fresh.Series, regression.Series...)
		}
	}
	switch {
	case fresh != nil && len(fresh.Series) == 1:
		s.AskToTrack(fresh, fresh.Series[0].Title, s.unmark)
	case fresh != nil:
		s.AskToTrack(fresh, words.Count(len(fresh.Series), "regression"), s.unmark)
	case len(already) > 0:
		s.AskToUntrack(already, s.unmark)
	default:
		s.Fail(refusal)
	}
}
