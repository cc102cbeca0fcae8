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

// bulk is one decision for the undecided ones among many rows.
type bulk struct {
	verb      review.Verb
	rows      []*model.Row
	plainOnly bool // leave flagged rows, and regressions that are not known
}

func (b bulk) pick(r *review.Review) (taken []*model.Row, left int) {
	if b.plainOnly {
		return r.PlainOrKnown(b.rows)
	}
	return r.Bulk(b.rows, false)
}

func acceptPlain(rows []*model.Row) bulk {
	return bulk{verb: review.Accept, rows: rows, plainOnly: true}
}

func acceptAll(rows []*model.Row) bulk { return bulk{verb: review.Accept, rows: rows} }

// answerAll accepts the plain rows in scope, or rejects every undecided one.
func (s *Screen) answerAll(verb review.Verb) {
	b := bulk{verb: verb, rows: s.inScope(), plainOnly: verb == review.Accept}
	s.decideBulk(b, s.host.Note("", ""))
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

func (s *Screen) bulkOffers(inScope []*model.Row) []bulkOffer {
	open, _ := s.host.Review().Bulk(inScope, false)
	offers := []bulkOffer{{"Accept the plain ones, keep the known", acceptPlain(open)}}
	offerSome := func(label string, wanted func(*review.ModelReview, *model.Row) bool) {
		some := slices.DeleteFunc(slices.Clone(open), func(row *model.Row) bool { return !wanted(s.modelOf(row), row) })
		if slices.ContainsFunc(some, func(row *model.Row) bool { return !s.modelOf(row).Plain(row) }) {
			offers = append(offers, bulkOffer{label, acceptAll(some)})
		}
	}
	offerSome("Accept again those that reopened", wasAccepted)
	offerSome("Accept those too that only lost a run", atMostLostARun)
	offers = append(offers,
		bulkOffer{"Accept all, flagged too; keep regressions", acceptAll(open)},
		bulkOffer{"Reject all", bulk{verb: review.Reject, rows: open}},
	)
	if m := s.currentModel(); m != nil && len(m.Rows) != len(inScope) {
		offers = append(offers,
			bulkOffer{"Whole model: accept the plain ones", acceptPlain(m.Rows)},
			bulkOffer{"Whole model: accept all", acceptAll(m.Rows)},
		)
	}
	return offers
}

func wasAccepted(m *review.ModelReview, row *model.Row) bool {
	return m.Reopened(row).Verb == review.Accept
}

func atMostLostARun(m *review.ModelReview, row *model.Row) bool {
	otherFlags := slices.ContainsFunc(row.Flags, func(flag model.Flag) bool { return flag != model.Dropped })
	return !otherFlags && !m.Reopened(row).Made() && row.News() != model.GotWorse
}
