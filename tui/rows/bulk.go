package rows

import (
	"fmt"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// bulk is one decision for many rows.
type bulk struct {
	verb      review.Verb
	rows      []*model.Row
	plainOnly bool // of the undecided, leave flagged rows, and regressions that are not known
	redecide  bool // also take the rows that were decided otherwise, as a key for one row does
}

func (b bulk) pick(r *review.Review) (taken []*model.Row, left int) {
	if b.plainOnly {
		taken, left = r.PlainOrKnown(b.rows)
	} else {
		taken, left = r.Bulk(b.rows, false)
	}
	if b.redecide {
		taken = append(taken, r.DecidedOtherwise(b.rows, b.verb)...)
	}
	return taken, left
}

func (s *Screen) acceptPlain() {
	s.decideBulk(bulk{verb: review.Accept, rows: s.markedOr(s.list.Rows...), plainOnly: true}, s.Note("", ""))
}

func (s *Screen) decideBulk(b bulk, note review.Note) {
	var taken []*model.Row
	var left int
	decide := func(r *review.Review) (review.Patch, error) {
		taken, left = b.pick(r)
		return r.Decide(b.verb, taken, note)
	}
	s.Commit(shell.Change{Patch: decide, Rows: len(b.rows), Then: func() {
		said := s.Said()
		if left > 0 {
			if len(taken) == 0 {
				said = "No plain row to accept."
			}
			s.Say(widget.Plain, fmt.Sprintf("%s Left %d regressed or flagged for a look; B offers more.", said, left))
		}
		s.advanceIfDecided()
		if b.plainOnly && left > 0 {
			s.offerToAcknowledge(b.rows, said)
		}
	}})
}

// promptBulk takes the undecided rows in view. In a marked range, "all" means the decided ones too.
func (s *Screen) promptBulk() {
	rows, isRange := s.markedOr(s.list.Rows...), s.anchor != nil
	form := &widget.Form{Title: "Decide the " + words.Count(len(rows), "row") + " in view"}
	if isRange {
		form.Title = "Decide " + nameOf(rows)
	}
	note := s.NoteFields(form, "optional", review.Note{})
	offer := func(label string, b bulk) {
		taken, left := b.pick(s.Review)
		detail := words.Count(len(taken), "row")
		if left > 0 {
			detail += fmt.Sprintf(", leaving %d", left)
		}
		form.Offer(label, detail, func() { s.decideBulk(b, note()) })
	}
	open, _ := s.Review.Bulk(rows, false)
	offer("Accept the plain ones, keep the known", bulk{verb: review.Accept, rows: open, plainOnly: true})
	wasAccepted := func(row *model.Row) bool { return s.modelOf(row).Reopened(row).Verb == review.Accept }
	if reopened := model.Where(open, wasAccepted); len(reopened) > 0 {
		offer("Accept again those that reopened", bulk{verb: review.Accept, rows: reopened})
	}
	offer("Accept all, flagged too; keep regressions", bulk{verb: review.Accept, rows: rows, redecide: isRange})
	offer("Reject all", bulk{verb: review.Reject, rows: rows, redecide: isRange})
	form.Offer("Make the decided ones undecided", "", func() { s.reset(rows) })
	s.Ask(form)
}

// offerToAcknowledge asks once about the dropped builds that alone hold some of the rows back from A.
// What A has just said moves into the prompt, since a long message would cover it.
func (s *Screen) offerToAcknowledge(rows []*model.Row, said string) {
	held := s.Review.HeldByDrops(rows)
	if len(held) == 0 {
		return
	}
	var lost []string
	for _, m := range s.Review.ModelsOf(held) {
		for _, build := range m.DroppedBuilds() {
			lost = append(lost, m.Name+", "+explain.DroppedBuild(build)+".")
		}
	}
	note := s.Note("", "")
	accept := func(r *review.Review) (review.Patch, error) { return r.AcknowledgeAndAccept(held, note) }
	builds, more := words.Count(len(lost), "dropped build"), words.Count(len(held), "more row")
	s.Say(widget.Plain, "")
	s.Ask(&widget.Form{
		Title:  fmt.Sprintf("Acknowledge %s, and accept %s?", builds, more),
		Intro:  append(lost, "Those runs are in no mean, and nothing else holds these rows back.", "So far: "+said),
		Submit: func() { s.Commit(shell.Change{Patch: accept, Then: s.advanceIfDecided}) },
	})
}
