package rows

import (
	"strings"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// quickFilter narrows the rows to one kind.
type quickFilter string

const (
	everyRow    quickFilter = ""
	undecided   quickFilter = "undecided"
	regressions quickFilter = "regressions"
	flagged     quickFilter = "flagged"
)

// selection is which rows are listed, and in what order.
type selection struct {
	model string // "" for all models
	quick quickFilter
	text  string
	order model.Order
	only  *rowSet // nil for no such limit
}

// rowSet is rows that belong together, such as an incident's.
type rowSet struct {
	name string
	ids  map[model.RowID]bool
}

func (s *selection) narrowed() bool { return s.quick != everyRow || s.text != "" || s.only != nil }

func (s *selection) clearFilters() { *s = selection{model: s.model, order: s.order} }

func (s *selection) describe() string {
	var parts []string
	if s.only != nil {
		parts = append(parts, s.only.name)
	}
	parts = append(parts, string(s.quick))
	if s.text != "" {
		parts = append(parts, "/"+s.text)
	}
	if s.order != model.ByNeed {
		parts = append(parts, "by "+string(s.order))
	}
	return words.Join(" · ", parts...)
}

type modelFinder func(*model.Row) *review.ModelReview

// filter keeps the rows that pass every filter.
func (s *selection) filter(rows []*model.Row, modelOf modelFinder, index searchIndex) []*model.Row {
	if !s.narrowed() {
		return rows
	}
	terms := strings.Fields(strings.ToLower(s.text))
	var kept []*model.Row
	for _, row := range rows {
		if s.only != nil && !s.only.ids[row.ID] {
			continue
		}
		if s.quick.passes(row, modelOf) && index.hasAll(row, terms) {
			kept = append(kept, row)
		}
	}
	return kept
}

func (q quickFilter) passes(row *model.Row, modelOf modelFinder) bool {
	switch q {
	case undecided:
		return modelOf(row).Undecided(row)
	case regressions:
		return row.Status == model.Regression
	case flagged:
		return len(row.Flags) > 0
	}
	return true
}
