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
	type config struct{ model, label, hardware string }
	groups := make(map[config]int, len(rows)/2)
	groupOf, starts := make([]int, len(rows)), []int{0}
	for i, row := range rows {
		if i > 0 && row.SameConfig(rows[i-1]) {
			groupOf[i] = groupOf[i-1]
		} else if group, seen := groups[config{row.Model, row.Config, row.Hardware}]; seen {
			groupOf[i] = group
		} else {
			groupOf[i], groups[config{row.Model, row.Config, row.Hardware}], starts = len(starts)-1, len(starts)-1, append(starts, 0)
		}
		starts[groupOf[i]+1]++
	}
	for group := 1; group < len(starts); group++ {
		starts[group] += starts[group-1]
	}
	sorted := make([]*Row, len(rows))
	for i, row := range rows {
		sorted[starts[groupOf[i]]] = row
		starts[groupOf[i]]++
	}
	return sorted
}

// SameConfig reports whether two rows are of one step of one case, on one hardware.
func (r *Row) SameConfig(other *Row) bool {
	return other != nil && r.Config == other.Config && r.Hardware == other.Hardware && r.Model == other.Model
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
