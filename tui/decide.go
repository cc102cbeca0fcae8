package tui

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

func (s *rowsScreen) decisionKeys() []binding {
	return []binding{
		{keys: "a", hint: "accept", help: "accept the proposal; on a regression, keep the baseline", action: s.onRow(func(*model.Row) { s.answer(review.Accept) })},
		{keys: "r", hint: "reject", help: "reject: the baseline stays", action: s.onRow(func(*model.Row) { s.answer(review.Reject) })},
		{keys: "o", hint: "override", help: "override with the candidate, the mean, guard, or a typed value", action: s.onRow(s.promptOverride)},
		{keys: "A", hint: "bulk", help: "accept the plain rows in view; regressions and flagged ones stay", action: func() { s.report(s.bulk(review.Accept, s.inScope(), true, s.note("", ""))) }},
		{keys: "u", hint: "undo", action: s.undo},
		{keys: "R", help: "reject the undecided rows in view", action: func() { s.report(s.bulk(review.Reject, s.inScope(), false, s.note("", ""))) }},
		{keys: "B", help: "other bulk decisions, with a reason: flagged rows too, or the whole model", action: s.promptBulk},
		{keys: "v", help: "mark a range from here; a, r, d and B then take it", action: s.onRow(s.toggleRange)},
		{keys: "c", help: "give a reason and a tracking link", action: s.onRow(s.promptReason)},
		{keys: "d backspace", help: "make the row undecided again", action: s.onRow(s.reset)},
		{keys: "+", help: "add a metric that the runs have and the file lacks", action: s.promptAdd},
		{keys: "-", help: "remove the row's number from its file", action: s.onRow(s.promptRemove)},
		{keys: "x", help: "leave a night out, or all before a step; or take one back", action: s.onRow(s.promptExclude)},
	}
}

// onRow makes an action that needs a row under the cursor.
func (s *rowsScreen) onRow(action func(*model.Row)) func() {
	return func() {
		if row := s.current(); row != nil {
			action(row)
		} else {
			s.say(faint, "No row is listed here.")
		}
	}
}

func (a *app) report(err error) {
	if err != nil {
		a.fail(err)
	}
}

func (s *rowsScreen) toggleRange(row *model.Row) {
	if s.anchor != nil {
		s.anchor = nil
		return
	}
	s.anchor = row
	s.say(plain, "Move to the other end; then a accepts the plain rows, r rejects, B offers more.")
}

// marked returns the range's place in the list, half-open; empty if there is none.
func (s *rowsScreen) marked() (from, to int) {
	if s.anchor == nil {
		return 0, 0
	}
	other := slices.Index(s.listed, s.anchor)
	return min(other, s.cursor.at), max(other, s.cursor.at) + 1
}

// inScope is what a bulk action takes: the marked range, or else every listed row.
func (s *rowsScreen) inScope() []*model.Row {
	if from, to := s.marked(); from < to {
		return s.listed[from:to]
	}
	return s.listed
}

func (s *rowsScreen) answer(verb review.Verb) {
	if s.anchor != nil {
		s.report(s.bulk(verb, s.inScope(), verb == review.Accept, s.note("", "")))
		return
	}
	row := s.current()
	earlier := s.sheetOf(row).Decision(row)
	if earlier.Verb == verb {
		s.say(faint, "Already "+verb.Past()+".") // deciding again would drop its reason
		s.advance()
		return
	}
	s.report(s.decideAndAdvance(s.Review.Decide(verb, []*model.Row{row}, s.note("", ""))))
}

func (s *rowsScreen) decideAndAdvance(patch review.Patch, err error) error {
	if err = s.decide(patch, err); err == nil {
		s.advance()
	}
	return err
}

// advance moves on to the next undecided row. It never leaves the list, so a held key cannot run into another model.
func (s *rowsScreen) advance() {
	if s.seek(1) {
		return
	}
	next := "n goes to the next undecided row."
	switch m := s.sheets[s.model]; {
	case m != nil && m.Tally.Undecided() == 0 && m.SignoffState().Awaited():
		next = "All decided here: s signs" + words.If(s.Review.Tally().Undecided() > 0, ", n goes on") + ", w writes."
	case s.Review.Tally().Undecided() == 0:
		next = "Every row is decided: w writes."
	}
	s.say(good, words.Join(" ", s.message, next))
}

func (s *rowsScreen) bulk(verb review.Verb, rows []*model.Row, plainOnly bool, note review.Note) error {
	taken, left := s.Review.Bulk(rows, plainOnly)
	if err := s.decide(s.Review.Decide(verb, taken, note)); err != nil {
		return err
	}
	s.anchor = nil
	if left > 0 {
		done := cmp.Or(words.If(len(taken) > 0, s.message), "No plain row to accept.")
		s.say(plain, fmt.Sprintf("%s Left %d regressed or flagged for a look; B offers more.", done, left))
	}
	if row := s.current(); row == nil || !s.awaits(row) {
		s.advance()
	}
	return nil
}

func (s *rowsScreen) reset(row *model.Row) {
	rows := []*model.Row{row}
	if s.anchor != nil {
		rows = s.inScope()
	}
	s.anchor = nil
	s.report(s.decide(s.Review.Reset(rows), nil))
}

func (s *rowsScreen) promptBulk() {
	r, inScope, where := s.Review, s.inScope(), "in view"
	rows, _ := r.Bulk(inScope, false)
	if s.anchor != nil {
		where = "marked"
	}
	reason, link := reasonFields("optional", review.Note{})
	f := &form{title: fmt.Sprintf("Decide the %s %s", words.Count(len(inScope), "row"), where), fields: []*field{reason, link}}
	var actions []func(review.Note) error
	offer := func(label string, verb review.Verb, rows []*model.Row, plainOnly bool) {
		taken, left := r.Bulk(rows, plainOnly)
		f.choices = append(f.choices, choice{label: label, detail: say(words.Count(len(taken), "row") + words.If(left > 0, fmt.Sprintf(", leaving %d", left)))})
		actions = append(actions, func(note review.Note) error { return s.bulk(verb, rows, plainOnly, note) })
	}
	offer("Accept the plain ones", review.Accept, rows, true)
	subset := func(label string, wanted func(*review.ModelReview, *model.Row) bool) {
		some := slices.DeleteFunc(slices.Clone(rows), func(row *model.Row) bool { return !wanted(s.sheetOf(row), row) })
		if slices.ContainsFunc(some, func(row *model.Row) bool { return !row.Plain() }) {
			offer(label, review.Accept, some, false)
		}
	}
	subset("Accept again those that reopened", func(m *review.ModelReview, row *model.Row) bool { return m.Reopened(row).Verb == review.Accept })
	subset("Accept those too that only lost a run", func(m *review.ModelReview, row *model.Row) bool {
		return !m.Reopened(row).Made() && row.Status != model.Regression && !slices.ContainsFunc(row.Flags, func(flag model.Flag) bool { return flag != model.Dropped })
	})
	offer("Accept all, regressions and flagged too", review.Accept, rows, false)
	offer("Reject all", review.Reject, rows, false)
	if m := s.currentSheet(); m != nil && len(m.Rows) != len(inScope) {
		offer("Whole model: accept the plain ones", review.Accept, m.Rows, true)
		offer("Whole model: accept all", review.Accept, m.Rows, false)
	}
	f.choices = append(f.choices, choice{label: "Make the decided ones undecided"})
	actions = append(actions, func(review.Note) error { s.anchor = nil; return s.decide(r.Reset(inScope), nil) })
	f.submit = func() error {
		if s.Review != r {
			return fmt.Errorf("the review %w", review.ErrOvertaken)
		}
		return actions[f.chosen.at](s.note(reason.value(), link.value()))
	}
	s.open(f)
}
