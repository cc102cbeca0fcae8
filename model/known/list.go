package known

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model"
)

// List is a project's known regressions. It never changes, and a nil *List is empty.
type List struct {
	all     []*Regression // the newest first
	entries map[model.Address][]entry
}

type entry struct {
	regression *Regression
	series     Series
}

// NewList indexes some regressions.
func NewList(regressions []*Regression) *List {
	list := &List{all: slices.Clone(regressions), entries: map[model.Address][]entry{}}
	slices.SortStableFunc(list.all, func(a, b *Regression) int { return strings.Compare(b.At, a.At) })
	for _, regression := range list.all {
		for _, series := range regression.Series {
			key := keyOf(series.Address)
			list.entries[key] = append(list.entries[key], entry{regression, series})
		}
	}
	return list
}

// All returns one regression for each id, the latest onset first. What was tracked twice has the newest words.
func (l *List) All() []*Regression {
	if l == nil {
		return nil
	}
	var merged []*Regression
	for _, regression := range l.all {
		at := slices.IndexFunc(merged, func(other *Regression) bool { return other.ID == regression.ID })
		if at < 0 {
			merged = append(merged, regression)
		} else {
			merged[at] = merged[at].over(regression)
		}
	}
	slices.SortStableFunc(merged, func(a, b *Regression) int {
		return cmp.Or(cmp.Compare(b.Since(), a.Since()), strings.Compare(a.ID, b.ID))
	})
	return merged
}

// Says reports whether the list already holds a regression's series under its id, in its words.
func (l *List) Says(regression *Regression, rows []*model.Row) bool {
	return !slices.ContainsFunc(regression.Series, func(series Series) bool {
		at := slices.IndexFunc(rows, series.Is)
		if at < 0 {
			return true
		}
		held := l.For(rows[at])
		if held == nil || held.ID != regression.ID || held.Until != regression.Until {
			return true
		}
		merged := regression.over(held)
		return merged.Link != held.Link || merged.Reason != held.Reason || merged.Owner != held.Owner
	})
}

// Continuing returns a regression with the link, reason and owner that it leaves unsaid taken from the one of its id,
// unless that spoke for only some of its models.
func (l *List) Continuing(regression *Regression) *Regression {
	for _, older := range l.All() {
		isOtherModel := func(name string) bool { return !slices.Contains(older.Models(), name) }
		if older.ID == regression.ID && !slices.ContainsFunc(regression.Models(), isOtherModel) {
			merged := regression.over(older)
			merged.Series = regression.Series
			return merged
		}
	}
	return regression
}

// For returns the known regression that a row is in; nil if there is none, or the row has got worse since.
func (l *List) For(row *model.Row) *Regression {
	return l.find(row, func(state State, _ Series) bool { return state == Holds })
}

// Outgrown returns the known regression that a row has got worse than; nil if there is none, or For has one.
func (l *List) Outgrown(row *model.Row) *Regression {
	if l.For(row) != nil {
		return nil
	}
	return l.find(row, func(state State, _ Series) bool { return state == Worsened })
}

// IsRelaxed reports whether the row's baseline was relaxed to the level of a known regression that began by that day.
func (l *List) IsRelaxed(row *model.Row, day model.Date) bool {
	relaxed := func(state State, series Series) bool { return state == Relaxed && series.covers(row, day) }
	return l.find(row, relaxed) != nil
}

// IsStillOutgrown is Outgrown for a row whose newest run is itself clearly worse than what was tracked.
func (l *List) IsStillOutgrown(row *model.Row) bool {
	const leastPct = 2.5
	newest := row.Series().Values[len(row.Series().Values)-1]
	return l.For(row) == nil && l.find(row, func(state State, series Series) bool {
		return state == Worsened && row.Rule.Better.Worse(newest, row.Rule.Better.Shift(series.Level, -leastPct))
	}) != nil
}

// ForMove returns the known regression that covers the row's move on some day, even if a later move has outgrown it.
func (l *List) ForMove(row *model.Row, day model.Date) *Regression {
	return l.find(row, func(state State, series Series) bool {
		return (state == Holds || state == Worsened) && series.covers(row, day)
	})
}

func (l *List) find(row *model.Row, wanted func(State, Series) bool) *Regression {
	if l == nil {
		return nil
	}
	var found *Regression
	outdated := map[string]bool{} // ids of which a newer record has spoken
	for _, e := range l.entries[keyOf(row.Address)] {
		if !e.series.Is(row) {
			continue
		}
		state := e.regression.StateOf(e.series, row)
		if state == Expired {
			outdated[e.regression.ID] = true
		}
		switch {
		case !wanted(state, e.series) || found == nil && outdated[e.regression.ID]:
		case found == nil:
			found = e.regression
		case found.Link == "" || found.Reason == "" || found.Owner == "":
			found = found.over(e.regression)
		}
	}
	return found
}
