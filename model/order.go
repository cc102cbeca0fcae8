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
