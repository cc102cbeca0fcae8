package rows

import (
	"cmp"
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// ShowMostUrgent goes to the model that most needs this user: one of theirs if they have any.
func (s *Screen) ShowMostUrgent() {
	models := model.Where(s.Review.Models, s.isMine)
	if len(models) == 0 {
		models = s.Review.Models
	}
	for _, wanted := range []func(*review.ModelReview) bool{
		func(m *review.ModelReview) bool { return s.workloads[m.Name].undecided[model.GotWorse] > 0 },
		(*review.ModelReview).HasWork,
		func(m *review.ModelReview) bool { return m.SignoffState().Awaited() },
		func(*review.ModelReview) bool { return true },
	} {
		if at := slices.IndexFunc(models, wanted); at >= 0 {
			s.ShowModel(models[at].Name)
			return
		}
	}
}

// Move moves the cursor by some rows.
func (s *Screen) Move(by int) { s.list.MoveTo(s.list.At+by, len(s.list.Rows)) }

// awaits reports whether the cursor should stop at a row. Among all models, it passes those that are skipped.
func (s *Screen) awaits(row *model.Row) bool {
	m := s.modelOf(row)
	return m.Undecided(row) && (m.SignoffState() != review.Skipped || s.model != "")
}

func (s *Screen) moveToFirstUndecided() { s.list.At = max(0, slices.IndexFunc(s.list.Rows, s.awaits)) }

// reveal moves to a row, leaving the filter, the model or the fold if they hide it.
func (s *Screen) reveal(row *model.Row) {
	if row == nil || s.modelOf(row) == nil || s.list.Find(row.ID) {
		return
	}
	s.setFilter(s.filter)
	if s.list.Find(row.ID) {
		return
	}
	s.filter = filter{}
	s.ShowModel(row.Model)
	if !s.list.Find(row.ID) && slices.Contains(s.sorted, row) {
		s.toggleFold()
		s.list.Find(row.ID)
	}
}

// seek moves to the next undecided row of the list, round its end, and reports whether there is one.
func (s *Screen) seek() bool {
	count := len(s.list.Rows)
	for n := 1; n <= count; n++ {
		if at := (s.list.At + n) % count; s.awaits(s.list.Rows[at]) {
			s.list.At = at
			return true
		}
	}
	return false
}

// advance moves on to the next undecided row or, if there is none, adds what comes next to what was said.
// It never leaves the list, so a held key cannot run into another model, and it never stretches a range.
func (s *Screen) advance() {
	s.unmark()
	if s.seek() {
		return
	}
	m := s.Model(s.model)
	readyToSign := m != nil && m.Tally.Undecided() == 0 && m.SignoffState().Awaited()
	next := "n goes to the next undecided row."
	switch allDecided := s.Review.Tally().Undecided() == 0; {
	case readyToSign && allDecided:
		next = "All decided here: s signs, w writes."
	case readyToSign:
		next = "All decided here: s signs, n goes on, w writes."
	case allDecided:
		next = "Every row is decided: w writes."
	}
	s.Say(widget.Good, words.Join(" ", s.Said(), next))
}

// advanceIfDecided is advance, unless the cursor's row still awaits a decision.
func (s *Screen) advanceIfDecided() {
	s.unmark()
	if row := s.Current(); row == nil || !s.awaits(row) {
		s.advance()
	}
}

// nextUndecided goes on to another model, the user's own first, once this list has no undecided row.
func (s *Screen) nextUndecided() {
	if s.seek() {
		return
	}
	here := max(0, slices.Index(s.Review.ModelNames(), s.model))
	onward := slices.Concat(s.Review.Models[here:], s.Review.Models[:here])
	onward = slices.DeleteFunc(onward, func(m *review.ModelReview) bool { return !m.HasWork() })
	if len(onward) == 0 {
		s.Say(widget.Good, "Every row is decided. s signs a model; w previews and writes.")
		return
	}
	next := onward[0]
	if mine := slices.IndexFunc(onward, s.isMine); mine >= 0 && next.Name != s.model {
		next = onward[mine]
	}
	s.filter = filter{}
	s.ShowModel(next.Name)
	s.moveToFirstUndecided()
}

// stepModel moves through the models, with "all" between the last and the first.
func (s *Screen) stepModel(by int) {
	names := append([]string{""}, s.Review.ModelNames()...)
	s.ShowModel(names[(slices.Index(names, s.model)+by+len(names))%len(names)])
}

func (s *Screen) toggleAllModels() {
	row := s.Current()
	if s.model != "" {
		s.ShowModel("")
	} else {
		s.ShowModel(cmp.Or(s.CurrentModel(), s.Review.Models[0]).Name)
	}
	if row != nil {
		s.list.Find(row.ID)
	}
}
