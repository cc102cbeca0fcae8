package model

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model/words"
)

// ByConfig returns rows with those of each load together, in the order in which the loads first appear.
func ByConfig(rows []*Row) []*Row {
	type config struct{ model, label, hardware string }
	return slices.Concat(GroupBy(rows, func(row *Row) config { return config{row.Model, row.Config, row.Hardware} })...)
}

// SameConfig reports whether two rows are of one load of one case, on one hardware.
func (r *Row) SameConfig(other *Row) bool {
	return other != nil && r.Config == other.Config && r.Hardware == other.Hardware && r.Model == other.Model
}

// Order is a way to sort rows.
type Order string

// The orders. Those by size put the largest first.
const (
	ByNeed   Order = "" // see ByNews
	AsFiled  Order = "file order"
	ByChange Order = "change"
	ByCV     Order = "CV"
	ByName   Order = "name"
)

// Sorted returns the rows in an order. sizeOf gives the size of a row's change.
func Sorted(rows []*Row, order Order, newsOf func(*Row) News, sizeOf func(*Row) float64) []*Row {
	switch order {
	case AsFiled:
		return rows
	case ByNeed:
		return ByNews(rows, newsOf, sizeOf)
	}
	type keyed struct {
		size  float64
		name  string
		index int
	}
	keys := make([]keyed, len(rows))
	for i, row := range rows {
		keys[i].index = i
		switch order {
		case ByName:
			keys[i].name = words.NaturalKey(row.Config + "\x00" + row.Hardware + "\x00" + row.Metric)
		case ByCV:
			keys[i].size = row.CVPct.Value
		default:
			keys[i].size = sizeOf(row)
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

// ByNews sorts rows that ByConfig has grouped by their news. Those that got worse come with the largest change first,
// though a config's rows stay together.
func ByNews(rows []*Row, newsOf func(*Row) News, sizeOf func(*Row) float64) []*Row {
	var kinds [KindsOfNews][]*Row
	for _, row := range rows {
		news := newsOf(row)
		kinds[news] = append(kinds[news], row)
	}
	kinds[GotWorse] = largestFirst(kinds[GotWorse], sizeOf)
	return slices.Concat(kinds[:]...)
}

func largestFirst(rows []*Row, sizeOf func(*Row) float64) []*Row {
	type sized struct {
		row    *Row
		size   float64
		config int
	}
	all := make([]sized, len(rows))
	var largest []float64 // of each config
	for i, row := range rows {
		if i == 0 || !row.SameConfig(rows[i-1]) {
			largest = append(largest, 0)
		}
		config := len(largest) - 1
		all[i] = sized{row, sizeOf(row), config}
		largest[config] = max(largest[config], all[i].size)
	}
	slices.SortStableFunc(all, func(a, b sized) int {
		return cmp.Or(cmp.Compare(largest[b.config], largest[a.config]), a.config-b.config, cmp.Compare(b.size, a.size))
	})
	for i, one := range all {
		rows[i] = one.row
	}
	return rows
}
