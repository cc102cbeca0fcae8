package tui

import (
	"slices"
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
	// only, if set, is the rows of an incident, which onlyName describes.
	only     map[model.RowID]bool
	onlyName string
}

func (s selection) narrowed() bool { return s.quick != everyRow || s.text != "" || s.only != nil }

func (s selection) describe() string {
	return words.Join(" · ", s.onlyName, string(s.quick), words.If(s.text != "", "/"+s.text), words.If(s.order != model.AsFiled, "by "+string(s.order)))
}

// searchIndex keeps the lower-case text that a row can be found by.
type searchIndex map[*model.Row]string

func (index searchIndex) textOf(row *model.Row) string {
	text, known := index[row]
	if !known {
		text = strings.ToLower(row.Model + " " + row.Config + " " + row.Hardware + " " + row.Metric + " " + string(row.Status) + " " + row.FlagNames(" ") + " ")
		index[row] = text
	}
	return text
}

// filter keeps the rows that have every typed word. A word such as c=1 must end there, or it would find c=16.
func (s selection) filter(rows []*model.Row, sheetOf func(*model.Row) *review.ModelReview, index searchIndex) []*model.Row {
	if !s.narrowed() {
		return rows
	}
	terms := strings.Fields(strings.ToLower(s.text))
	has := func(row *model.Row, term string) bool {
		if last := term[len(term)-1]; strings.Contains(term, "=") && last >= '0' && last <= '9' {
			text := index.textOf(row)
			return strings.Contains(text, term+" ") || strings.Contains(text, term+",") || strings.Contains(text, term+".")
		}
		return strings.Contains(index.textOf(row), term) || term == string(row.ID)
	}
	return slices.DeleteFunc(slices.Clone(rows), func(row *model.Row) bool {
		return s.only != nil && !s.only[row.ID] ||
			s.quick == undecided && !sheetOf(row).Undecided(row) ||
			s.quick == regressions && row.Status != model.Regression ||
			s.quick == flagged && len(row.Flags) == 0 ||
			slices.ContainsFunc(terms, func(term string) bool { return !has(row, term) })
	})
}
