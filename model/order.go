package model

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"plumbline/model/words"
)

// ByConfig returns rows with those of each step together, in the order in which the steps first appear.
func ByConfig(rows []*Row) []*Row {
	type config struct{ model, file, label, hardware string }
	var order []config
	groups := map[config][]*Row{}
	for _, row := range rows {
		key := config{row.Model, row.File, row.Config, row.Hardware}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], row)
	}
	sorted := make([]*Row, 0, len(rows))
	for _, key := range order {
		sorted = append(sorted, groups[key]...)
	}
	return sorted
}

// Order is a way to sort rows.
type Order string

// The orders. Those by size put the largest first.
const (
	AsFiled  Order = ""
	ByChange Order = "change"
	ByCV     Order = "CV"
	ByName   Order = "name"
)

// Sorted returns the rows in an order. A regression's change is its gap to the baseline.
func Sorted(rows []*Row, order Order) []*Row {
	if order == AsFiled {
		return rows
	}
	type keyed struct {
		size  float64
		name  string
		index int
	}
	keys := make([]keyed, len(rows))
	for i, row := range rows {
		switch keys[i].index = i; {
		case order == ByName:
			keys[i].name = words.NaturalKey(row.Config + "\x00" + row.Hardware + "\x00" + row.Metric)
		case order == ByCV:
			keys[i].size = row.CVPct.Value
		case row.Status == Regression:
			keys[i].size = math.Abs(row.Gap().Value)
		default:
			keys[i].size = math.Abs(row.ProposedChange().Value)
		}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		return cmp.Or(cmp.Compare(b.size, a.size), strings.Compare(a.name, b.name), a.index-b.index)
	})
	sorted := make([]*Row, len(rows))
	for i, key := range keys {
		sorted[i] = rows[key.index]
	}
	return sorted
}
