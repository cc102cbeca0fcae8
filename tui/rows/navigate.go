package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

// ShowMostUrgent goes to the model that most needs this user.
func (s *Screen) ShowMostUrgent() {
	models := s.host.Review().Models
	gotWorse := func(m *review.ModelReview) bool { return m.HasWork() && s.workloadOf(m).undecided[model.GotWorse] > 0 }
	for _, wanted := range []func(*review.ModelReview) bool{
		func(m *review.ModelReview) bool { return s.isMine(m) && gotWorse(m) },
		func(m *review.ModelReview) bool { return s.isMine(m) && m.HasWork() },
		func(m *review.ModelReview) bool { return s.isMine(m) && m.SignoffState().Awaited() },
		s.isMine,
		gotWorse,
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
func (s *Screen) Move(by int) { s.cursor.MoveTo(s.cursor.At+by, len(s.listed)) }

func (s *Screen) moveToRow(id model.RowID) bool {
	at := slices.IndexFunc(s.listed, func(row *model.Row) bool { return row.ID == id })
	if at >= 0 {
		s.cursor.At = at
	}
	return at >= 0
}

// awaits reports whether the cursor should stop at a row. Among all models, it passes those that are skipped.
func (s *Screen) awaits(row *model.Row) bool {
	m := s.modelOf(row)
	return m.Undecided(row) && (m.SignoffState() != review.Skipped || s.model != "")
}

func (s *Screen) moveToFirstUndecided() { s.cursor.At = max(0, slices.IndexFunc(s.listed, s.awaits)) }

// Reveal moves to a row, leaving the filters, the model or the fold if they hide it.
func (s *Screen) Reveal(row *model.Row) {
	if row == nil || s.moveToRow(row.ID) || s.modelOf(row) == nil {
		return
	}
	s.refilter()
	if s.moveToRow(row.ID) {
		return
	}
	s.clearFilters()
	s.ShowModel(row.Model)
	if !s.moveToRow(row.ID) && slices.Contains(s.unfiltered, row) {
		s.toggleFold()
		s.moveToRow(row.ID)
	}
}

// seek moves to the next undecided row of the list, round its end, and reports whether there is one.
func (s *Screen) seek() bool {
	count := len(s.listed)
	for n := 1; n <= count; n++ {
		at := (s.cursor.At + n) % count
		if s.awaits(s.listed[at]) {
			s.cursor.At = at
			return true
		}
	}
	return false
}

// nextUndecided goes on to another model, the user's own first, once this list has no undecided row.
func (s *Screen) nextUndecided() {
	if s.seek() {
		return
	}
	r := s.host.Review()
	here := max(0, slices.Index(r.ModelNames(), s.model))
	onward := slices.Concat(r.Models[here:], r.Models[:here])
	onward = slices.DeleteFunc(onward, func(m *review.ModelReview) bool { return !m.HasWork() })
	if len(onward) == 0 {
		s.host.Say(widget.Good, "Every row is decided. s signs a model; w previews and writes.")
		return
	}
	next := onward[0]
	if mine := slices.IndexFunc(onward, s.isMine); mine >= 0 && next.Name != s.model {
		next = onward[mine]
	}
	s.clearFilters()
	s.ShowModel(next.Name)
	s.moveToFirstUndecided()
}

// stepModel moves through the models, with "all" between the last and the first.
func (s *Screen) stepModel(by int) {
	names := append([]string{""}, s.host.Review().ModelNames()...)
	s.ShowModel(names[(slices.Index(names, s.model)+by+len(names))%len(names)])
}

func (s *Screen) toggleAllModels() {
	row := s.Current()
	switch {
	case s.model != "":
		s.ShowModel("")
	case row != nil:
		s.ShowModel(row.Model)
	default:
		s.ShowModel(s.host.Review().Models[0].Name)
	}
	if row != nil {
		s.moveToRow(row.ID)
	}
}
