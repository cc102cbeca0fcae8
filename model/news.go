package model

import (
	"cmp"
	"math"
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

// ByNews sorts rows that ByConfig has grouped by their news. Among those that got worse,
// the config with the largest move comes first.
func ByNews(rows []*Row, newsOf func(*Row) News) []*Row {
	var kinds [KindsOfNews][]*Row
	for _, row := range rows {
		news := newsOf(row)
		kinds[news] = append(kinds[news], row)
	}
	kinds[GotWorse] = largestMoveFirst(kinds[GotWorse])
	return slices.Concat(kinds[:]...)
}

func largestMoveFirst(rows []*Row) []*Row {
	var configs [][]*Row
	for start, end := 0, 0; start < len(rows); start = end {
		for end < len(rows) && rows[end].SameConfig(rows[start]) {
			end++
		}
		slices.SortStableFunc(rows[start:end], compareMoves)
		configs = append(configs, rows[start:end])
	}
	slices.SortStableFunc(configs, func(a, b []*Row) int { return compareMoves(a[0], b[0]) })
	return slices.Concat(configs...)
}

// compareMoves puts the larger move first: from the reference, or else from the baseline.
func compareMoves(a, b *Row) int {
	size := func(row *Row) float64 { return math.Abs(cmp.Or(row.VsReference(), row.Gap()).Value) }
	return cmp.Compare(size(b), size(a))
}
