package rows

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// selection is which rows are listed, and in what order.
type selection struct {
	model string // "" for all models
	text  string
	order model.Order
	only  *rowSet // nil for no such limit
}

// rowSet is rows that belong together, such as an incident's.
type rowSet struct {
	name string
	ids  map[model.RowID]bool
}

func (s *selection) narrowed() bool { return s.text != "" || s.only != nil }

func (s *selection) clearFilters() { *s = selection{model: s.model, order: s.order} }

func (s *selection) describe() string {
	var parts []string
	if s.only != nil {
		parts = append(parts, s.only.name)
	}
	if s.text != "" {
		parts = append(parts, "/"+s.text)
	}
	if s.order != model.ByNeed {
		parts = append(parts, "by "+string(s.order))
	}
	return words.Join(" · ", parts...)
}

// filter keeps the rows that pass every filter.
func (s *Screen) filter(rows []*model.Row) []*model.Row {
	if !s.narrowed() {
		return rows
	}
	terms := strings.Fields(strings.ToLower(s.text))
	return slices.DeleteFunc(slices.Clone(rows), func(row *model.Row) bool {
		text := s.index.textOf(row)
		lacks := func(term string) bool {
			isNamed := hasTerm(text, term) || term == string(row.ID)
			return !isNamed && !strings.HasPrefix(stateOf(s.modelOf(row), row), term)
		}
		return s.only != nil && !s.only.ids[row.ID] || slices.ContainsFunc(terms, lacks)
	})
}

// stateOf is the word by which the filter finds a row's decision.
func stateOf(m *review.ModelReview, row *model.Row) string {
	if m.Undecided(row) {
		return "undecided"
	}
	if decision := m.Decision(row); decision.Made() {
		return decision.Verb.Past()
	}
	return ""
}
