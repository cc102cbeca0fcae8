package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// commit saves a patch, given as the review's methods return it. It drops any marked range, and may move on.
func (s *Screen) commit(patch review.Patch, err error, moveOn bool) error {
	then := func(string) { s.anchor = nil }
	if moveOn {
		then = s.advance
	}
	if err == nil {
		s.host.Commit(screen.Change{Patch: patch, Then: then})
	}
	return err
}

// answer decides the marked range, or else one row.
func (s *Screen) answer(verb review.Verb, row *model.Row) {
	switch {
	case s.anchor != nil:
		s.answerRange(verb)
	case s.modelOf(row).Decision(row).Verb == verb: // deciding again would drop its reason
		said := "Already " + s.modelOf(row).Decision(row).Summary() + "."
		s.host.Say(widget.Faint, said)
		s.advance(said)
	default:
		patch, err := s.host.Review().Decide(verb, []*model.Row{row}, s.host.Note("", ""))
		screen.Fail(s.host, s.commit(patch, err, true))
	}
}

// advance moves on to the next undecided row or, if there is none, adds what comes next to what was said.
// It never leaves the list, so a held key cannot run into another model, and it never stretches a range.
func (s *Screen) advance(said string) {
	s.anchor = nil
	if !s.seek() {
		s.host.Say(widget.Good, words.Join(" ", said, s.nextStep()))
	}
}

// advanceIfDecided is advance, unless the cursor's row still awaits a decision.
func (s *Screen) advanceIfDecided(said string) {
	if row := s.Current(); row == nil || !s.awaits(row) {
		s.advance(said)
	}
}

func (s *Screen) nextStep() string {
	m := s.host.Model(s.model)
	readyToSign := m != nil && m.Tally.Undecided() == 0 && m.SignoffState().Awaited()
	allDecided := s.host.Review().Tally().Undecided() == 0
	switch {
	case readyToSign && allDecided:
		return "All decided here: s signs, w writes."
	case readyToSign:
		return "All decided here: s signs, n goes on, w writes."
	case allDecided:
		return "Every row is decided: w writes."
	}
	return "n goes to the next undecided row."
}

// reset makes the marked range, or else one row, undecided.
func (s *Screen) reset(row *model.Row) {
	s.resetAll(s.markedOr(row))
}

// markedOr returns the marked range or, if there is none, one row.
func (s *Screen) markedOr(row *model.Row) []*model.Row {
	if s.anchor != nil {
		return s.inScope()
	}
	return []*model.Row{row}
}

func (s *Screen) resetAll(rows []*model.Row) {
	s.anchor = nil
	r := s.host.Review()
	s.host.Commit(screen.Change{Rows: len(rows), Build: func() (review.Patch, error) { return r.Reset(rows), nil }})
}

func (s *Screen) toggleRange(row *model.Row) {
	if s.anchor != nil {
		s.anchor = nil
		return
	}
	s.anchor = row
	s.host.Say(widget.Plain, "Move to the other end; then a, r, o, c, d, - and T take every marked row.")
}

// marked returns the range's place in the list, half-open; empty if there is none.
func (s *Screen) marked() (from, to int) {
	if s.anchor == nil {
		return 0, 0
	}
	other := slices.Index(s.listed, s.anchor)
	return min(other, s.cursor.At), max(other, s.cursor.At) + 1
}

// inScope is what a bulk action takes: the marked range, or else every listed row.
func (s *Screen) inScope() []*model.Row {
	if from, to := s.marked(); from < to {
		return s.listed[from:to]
	}
	return s.listed
}
