// Package rows is the main screen: the models, the rows of one or all of them, and the details of one row.
package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Host is what the screen needs from the shell.
type Host interface {
	screen.Tracker
	// Shortcuts are the keys that open the other screens, the most important first.
	Shortcuts() []widget.Binding
	Shortcut(key string) widget.Binding
	Undo()
	// AskWho asks which owner the user is.
	AskWho()
}

// Screen is the main screen.
type Screen struct {
	host Host
	selection
	asFiled, unfiltered []*model.Row
	// listed changes only with the selection or the evidence, so a row stays put when it is decided.
	listed    []*model.Row
	measures  measures
	index     searchIndex
	folded    newsCounts // the rows left out because they await nothing
	workloads map[string]workload

	cursor     widget.Cursor
	sidebar    widget.Cursor
	anchor     *model.Row             // the other end of a marked range
	lastRow    map[string]model.RowID // where the cursor was, by model
	search     *widget.Field          // nil unless a filter is being typed
	paneHidden bool
	unfolded   bool
}

// New returns the screen, on the model that most needs the user.
func New(host Host) *Screen {
	s := &Screen{host: host, index: searchIndex{}, lastRow: map[string]model.RowID{}}
	s.workloads = map[string]workload{}
	s.ShowMostUrgent()
	return s
}

func (s *Screen) modelOf(row *model.Row) *review.ModelReview { return s.host.Model(row.Model) }

func (s *Screen) isMine(m *review.ModelReview) bool { return m.OwnedBy(s.host.Who()) }

// Current is the row under the cursor; nil if none is listed.
func (s *Screen) Current() *model.Row {
	if s.cursor.At < len(s.listed) {
		return s.listed[s.cursor.At]
	}
	return nil
}

// currentModel is the chosen model or, among all models, the cursor's; nil if there is neither.
func (s *Screen) currentModel() *review.ModelReview {
	if row := s.Current(); row != nil {
		return s.modelOf(row)
	}
	return s.host.Model(s.model)
}

// ShownModel is the name of the model that is listed; "" for all.
func (s *Screen) ShownModel() string { return s.model }

// ShowModel lists a model, or all for "". The cursor goes to where it was, or else to the first undecided row.
func (s *Screen) ShowModel(name string) {
	if row := s.Current(); row != nil {
		s.lastRow[s.model] = row.ID
	}
	s.model = name
	s.only = nil
	s.cursor = widget.Cursor{}
	s.reloadRows()
	s.refilter()
	if !s.moveToRow(s.lastRow[name]) {
		s.moveToFirstUndecided()
	}
}

// ShowOnly lists some rows, across models, under a name. The cursor goes to current, if that is not nil.
func (s *Screen) ShowOnly(name string, rows []*model.Row, current *model.Row) {
	s.clearFilters()
	s.ShowModel("")
	s.only = &rowSet{name: name, ids: map[model.RowID]bool{}}
	for _, row := range rows {
		s.only.ids[row.ID] = true
	}
	s.refilter()
	if current != nil {
		s.moveToRow(current.ID)
	}
}

// ReviewChanged implements screen.Watcher.
func (s *Screen) ReviewChanged(before *review.Review) {
	sameRows := slices.EqualFunc(before.Models, s.host.Review().Models, func(a, b *review.ModelReview) bool {
		return a == b || a.Name == b.Name && slices.Equal(a.Rows, b.Rows)
	})
	if !sameRows {
		clear(s.index)
		s.reloadRows()
		s.refilter()
	}
}

func (s *Screen) reloadRows() {
	if m := s.host.Model(s.model); m != nil {
		s.asFiled = model.ByConfig(m.Rows)
	} else {
		s.model = ""
		s.asFiled = model.ByConfig(s.host.Review().Rows())
	}
	s.unfiltered = model.Sorted(s.asFiled, s.order, s.host.Review().News, explain.Magnitude)
	s.measures = s.measure(s.unfiltered)
}

// refilter lists the selection afresh, keeping the cursor on its row if that is still listed.
func (s *Screen) refilter() {
	was := s.Current()
	s.listed = s.filter(s.unfiltered)
	s.fold()
	s.anchor = nil
	if was == nil || !s.moveToRow(was.ID) {
		s.moveToFirstUndecided()
	}
}

// fold leaves out the rows that await nothing and have no decision. A filter shows all that it finds.
func (s *Screen) fold() {
	s.folded = newsCounts{}
	if s.unfolded || s.narrowed() {
		return
	}
	s.listed = slices.DeleteFunc(slices.Clone(s.listed), func(row *model.Row) bool {
		if row.Status.Awaits() {
			return false
		}
		news, m := s.host.Review().News(row), s.modelOf(row)
		folds := news.IsQuiet() && !m.Decision(row).Made() && !m.Reopened(row).Made()
		if folds {
			s.folded[news]++
		}
		return folds
	})
}

func (s *Screen) toggleFold() {
	s.unfolded = !s.unfolded
	s.refilter()
}

func (s *Screen) cycleOrder() {
	orders := []model.Order{model.ByNeed, model.ByChange, model.ByCV, model.ByName, model.AsFiled}
	s.order = orders[(slices.Index(orders, s.order)+1)%len(orders)]
	s.unfiltered = model.Sorted(s.asFiled, s.order, s.host.Review().News, explain.Magnitude)
	s.refilter()
	s.cursor.At = 0
}

// escape drops the marked range or, if there is none, the filters.
func (s *Screen) escape() {
	if s.anchor != nil {
		s.anchor = nil
		return
	}
	s.clearFilters()
	s.refilter()
}
