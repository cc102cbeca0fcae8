package model

import (
	"cmp"
	"slices"
)

// News is what a row has to tell its owner. The lower it is, the sooner it should be read.
type News int

// The kinds of news.
const (
	GotWorse   News = iota
	KnownWorse      // a regression that the project already tracks
	GotBetter
	FirstBaseline
	Adjusted   // about as it was, though the rule proposes another number
	Unchanged  // awaits nothing
	Unmeasured // awaits nothing, since the rule cannot judge it
	KindsOfNews
)

// News says what the row tells by itself; only a review knows whether a regression is KnownWorse.
func (r *Row) News() News {
	switch {
	case r.Status == Regression || r.Trend == Worse:
		return GotWorse
	case r.Status == Keep || r.Status == Unmet:
		return Unchanged
	case !r.Status.Awaits():
		return Unmeasured
	case r.Status == New:
		return FirstBaseline
	case r.Trend == Better || r.Status == Tighten && r.Rule.Better.Better(r.JudgedMean().Value, r.Baseline.Value):
		return GotBetter
	}
	return Adjusted
}

// IsQuiet reports whether rows with this news can go unread.
func (n News) IsQuiet() bool { return n >= Unchanged }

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
