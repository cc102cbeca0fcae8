// Package rows is the main screen: the models, the rows of one or all of them, and the details of one row.
package rows

import (
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
	"plumbline/model/review"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// Screen is the main screen.
type Screen struct {
	*shell.Shell
	// list changes only with the choices below, or with the evidence, so a row stays put when it is decided.
	list widget.RowList

	model    string // "" for all models
	order    model.Order
	filter   filter
	unfolded bool

	asFiled     map[string][]*model.Row // by model, with each config's rows together; "" has all
	sorted      []*model.Row
	folded      newsCounts          // the rows left out because they await nothing
	workloads   map[string]workload // by model; "" has their sum
	searchTexts map[*model.Row]string

	anchor     *model.Row             // the other end of a marked range
	lastRow    map[string]model.RowID // where the cursor was, by model
	sidebar    widget.Cursor
	paneHidden bool
}

// New returns the screen, on the model that most needs the user.
func New(sh *shell.Shell) *Screen {
	s := &Screen{Shell: sh, lastRow: map[string]model.RowID{}}
	s.list = widget.RowList{Focused: true, CaseHeading: "CONFIG", Case: s.caseName, Mark: s.marks, Notes: s.notes}
	s.list.NotesRoom = 30 // for reasons
	s.Bookmark = func() func() {
		row := s.Current()
		return func() { s.reveal(row) }
	}
	s.indexRows()
	s.countWorkloads()
	s.ShowMostUrgent()
	return s
}

func (s *Screen) modelOf(row *model.Row) *review.ModelReview { return s.Model(row.Model) }

func (s *Screen) isMine(m *review.ModelReview) bool { return m.OwnedBy(s.Who) }

// Current is the row under the cursor; nil if none is listed.
func (s *Screen) Current() *model.Row { return s.list.Current() }

// CurrentModel is the chosen model or, among all models, the cursor's; nil if there is neither.
func (s *Screen) CurrentModel() *review.ModelReview {
	if row := s.Current(); row != nil {
		return s.modelOf(row)
	}
	return s.Model(s.model)
}

// ShowModel lists a model, or all for "". The cursor goes to where it was, or else to the first undecided row.
func (s *Screen) ShowModel(name string) {
	if row := s.Current(); row != nil {
		s.lastRow[s.model] = row.ID
	}
	s.model, s.filter = name, filter{text: s.filter.text}
	s.list.Cursor = widget.Cursor{}
	s.reloadRows()
	if !s.list.Find(s.lastRow[name]) {
		s.moveToFirstUndecided()
	}
}

// ShowOnly closes every other screen, and lists some rows under a name, with the cursor on the first of them.
func (s *Screen) ShowOnly(name string, rows []*model.Row) {
	only := map[model.RowID]bool{}
	for _, row := range rows {
		only[row.ID] = true
	}
	s.PopTo(1)
	s.ShowModel("")
	s.setFilter(filter{name: name, only: only})
	s.list.Find(rows[0].ID)
}

// ReviewChanged implements shell.Watcher.
func (s *Screen) ReviewChanged(before *review.Review) {
	s.countWorkloads()
	sameRows := func(a, b *review.ModelReview) bool { return a.Name == b.Name && slices.Equal(a.Rows, b.Rows) }
	if !slices.EqualFunc(before.Models, s.Review.Models, sameRows) {
		was, at := s.Current(), s.list.At
		s.indexRows()
		s.reloadRows()
		if was != nil && !s.list.Find(was.ID) { // as when an addition is rejected; the next row then follows
			s.list.At = max(0, min(at, len(s.list.Rows))-1)
		}
	}
}

// indexRows starts afresh on what is kept for as long as the rows stay the same.
func (s *Screen) indexRows() {
	s.asFiled, s.searchTexts = map[string][]*model.Row{}, map[*model.Row]string{}
	for _, m := range s.Review.Models {
		s.asFiled[m.Name] = model.ByConfig(m.Rows)
		s.asFiled[""] = append(s.asFiled[""], s.asFiled[m.Name]...)
	}
}

func (s *Screen) reloadRows() {
	if s.Model(s.model) == nil {
		s.model = ""
	}
	s.sort()
	s.list.Measure(s.sorted, plot.SpanOf(s.sorted, math.MaxInt), func(row *model.Row) []model.Number {
		return []model.Number{row.RoundedMean(), row.Baseline, row.Proposed}
	})
	s.list.Numbers = s.numberColumns()
}

func (s *Screen) sort() {
	s.sorted = model.Sorted(s.asFiled[s.model], s.order, s.Review.News, explain.Magnitude)
	s.setFilter(s.filter)
}

// setFilter lists the rows afresh, keeping the cursor on its row if that is still listed.
func (s *Screen) setFilter(f filter) {
	was := s.Current()
	s.filter, s.folded, s.anchor = f, newsCounts{}, nil
	if f.narrows() { // a filter shows all that it finds
		s.list.Rows = model.Without(s.sorted, s.filtersOut())
	} else {
		s.fold()
	}
	if was == nil || !s.list.Find(was.ID) {
		s.moveToFirstUndecided()
	}
}

// fold lists the rows, but only counts those that await nothing and have no decision, unless they are unfolded.
func (s *Screen) fold() {
	s.list.Rows = nil
	for _, row := range s.sorted {
		if s.unfolded || row.Status.Awaits() || !s.Review.News(row).IsQuiet() || s.modelOf(row).HasAnswer(row) {
			s.list.Rows = append(s.list.Rows, row)
		} else {
			s.folded[s.Review.News(row)]++
		}
	}
}

func (s *Screen) toggleFold() {
	s.unfolded = !s.unfolded
	s.setFilter(s.filter)
}

func (s *Screen) cycleOrder() {
	orders := []model.Order{model.ByNeed, model.ByChange, model.ByCV, model.ByName, model.AsFiled}
	s.order = orders[(slices.Index(orders, s.order)+1)%len(orders)]
	s.sort()
	s.list.At = 0
}

// escape drops the marked range or, if there is none, the filter.
func (s *Screen) escape() {
	if s.anchor == nil {
		s.setFilter(filter{})
	}
	s.unmark()
}

func (s *Screen) toggleRange(row *model.Row) {
	if s.anchor != nil {
		s.unmark()
		return
	}
	s.anchor = row
	s.Say(widget.Plain, "Move to the other end; then a, r, o, c, d, - and T take every marked row.")
}

func (s *Screen) unmark() { s.anchor = nil }

// marked returns the range's place in the list, half-open; empty if there is none.
func (s *Screen) marked() (from, to int) {
	if s.anchor == nil {
		return 0, 0
	}
	other := slices.Index(s.list.Rows, s.anchor)
	return min(other, s.list.At), max(other, s.list.At) + 1
}

// markedOr returns the marked range or, if there is none, some other rows.
func (s *Screen) markedOr(rows ...*model.Row) []*model.Row {
	if from, to := s.marked(); from < to {
		return s.list.Rows[from:to]
	}
	return rows
}
