package rows

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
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
	if !b.redecide {
		return taken, left
	}
	for _, row := range b.rows {
		decision := r.Model(row.Model).Decision(row)
		if decision.Made() && decision.Verb != b.verb && row.Status.Awaits() && !row.Addable {
			taken = append(taken, row)
		}
	}
	return taken, left
}

// answerRange decides the marked range. Accepting leaves the undecided rows that need a look.
func (s *Screen) answerRange(verb review.Verb) {
	b := bulk{verb: verb, rows: s.inScope(), plainOnly: verb == review.Accept, redecide: true}
	s.decideBulk(b, s.host.Note("", ""))
}

func (s *Screen) acceptPlain() {
	s.decideBulk(bulk{verb: review.Accept, rows: s.inScope(), plainOnly: true}, s.host.Note("", ""))
}

func (s *Screen) decideBulk(b bulk, note review.Note) {
	r := s.host.Review()
	var taken []*model.Row
	var left int
	s.host.Commit(screen.Change{
		Rows: len(b.rows),
		Build: func() (review.Patch, error) {
			taken, left = b.pick(r)
			return r.Decide(b.verb, taken, note)
		},
		Then: func(said string) {
			s.afterBulk(said, len(taken), left)
			if b.plainOnly && left > 0 {
				s.offerToAcknowledge(b.rows, said)
			}
		},
	})
}

func (s *Screen) afterBulk(said string, taken, left int) {
	s.anchor = nil
	if left > 0 {
		if taken == 0 {
			said = "No plain row to accept."
		}
		said += fmt.Sprintf(" Left %d regressed or flagged for a look; B offers more.", left)
		s.host.Say(widget.Plain, said)
	}
	s.advanceIfDecided(said)
}

func (s *Screen) promptBulk() {
	r := s.host.Review()
	inScope := s.inScope()
	where := "in view"
	if s.anchor != nil {
		where = "marked"
	}
	note := screen.NewNoteFields(s.host, "optional", review.Note{})
	form := &widget.Form{
		Title:  fmt.Sprintf("Decide the %s %s", words.Count(len(inScope), "row"), where),
		Fields: note.Fields(),
	}
	add := func(label, detail string, action func()) {
		submit := func() error {
			if s.host.Review() != r {
				return fmt.Errorf("the review %w", review.ErrOvertaken)
			}
			action()
			return nil
		}
		form.Choices = append(form.Choices, widget.Choice{Label: label, Detail: widget.Remark(detail), Submit: submit})
	}
	for _, offer := range s.bulkOffers(inScope) {
		taken, left := offer.pick(r)
		detail := words.Count(len(taken), "row")
		if left > 0 {
			detail += fmt.Sprintf(", leaving %d", left)
		}
		add(offer.label, detail, func() { s.decideBulk(offer.bulk, note.Note()) })
	}
	add("Make the decided ones undecided", "", func() { s.resetAll(inScope) })
	s.host.Ask(form)
}

type bulkOffer struct {
	label string
	bulk
}

// bulkOffers take the undecided rows in view. In a marked range, the last two take the decided ones too.
func (s *Screen) bulkOffers(inScope []*model.Row) []bulkOffer {
	open, _ := s.host.Review().Bulk(inScope, false)
	plain := bulk{verb: review.Accept, rows: open, plainOnly: true}
	offers := []bulkOffer{{"Accept the plain ones, keep the known", plain}}
	reopened := slices.DeleteFunc(slices.Clone(open), func(row *model.Row) bool {
		return s.modelOf(row).Reopened(row).Verb != review.Accept
	})
	if len(reopened) > 0 {
		again := bulk{verb: review.Accept, rows: reopened}
		offers = append(offers, bulkOffer{"Accept again those that reopened", again})
	}
	all := func(verb review.Verb) bulk { return bulk{verb: verb, rows: inScope, redecide: s.anchor != nil} }
	return append(offers,
		bulkOffer{"Accept all, flagged too; keep regressions", all(review.Accept)},
		bulkOffer{"Reject all", all(review.Reject)},
	)
}
