// Package known holds the regressions that somebody already has in hand, and says whether a row is still one of them.
package known

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
)

// Regression is a regression that the project has seen and explained.
type Regression struct {
	ID     string // the incident's, or the row's
	Link   string
	Reason string
	Owner  string
	Author string
	At     string     // RFC 3339
	Until  model.Date // the last day of results that it covers; 0 for no limit
	// Review names the review in which keeping a baseline made it known; "" if it was tracked by hand.
	Review string
	Series []Series
}

// Series is how one series stood when its regression became known.
type Series struct {
	Address model.Address // in any file
	Model   string
	Title   string
	// Step says which series is meant, where one number gates several.
	Step string

	Since    model.Date // the first bad night
	Seen     model.Date // the newest night at the time
	Before   float64    // where it stood before, or else the baseline that it misses
	Level    float64
	N        int // the runs behind Level
	Baseline model.Number
}

// Since is the first bad night of any of the series.
func (r *Regression) Since() model.Date {
	return slices.MinFunc(r.Series, func(a, b Series) int { return cmp.Compare(a.Since, b.Since) }).Since
}

// Check refuses a regression that says nothing, or whose link is no web address.
func (r *Regression) Check() error {
	switch {
	case r.ID == "" || len(r.Series) == 0:
		return errors.New("a known regression needs an id and at least one series")
	case r.Link == "" && r.Reason == "":
		return errors.New("a known regression needs a link or a reason")
	case r.Link != "" && !model.IsWebLink(r.Link):
		return fmt.Errorf("the link %q is not a web address; it must start with https:// or http://", r.Link)
	}
	return nil
}

// Is reports whether the series is the row's. A series that names no hardware is the row's on any.
func (s Series) Is(row *model.Row) bool {
	sameHardware := s.Address.Hardware == "" || row.Hardware == "" || strings.EqualFold(s.Address.Hardware, row.Hardware)
	return sameHardware && keyOf(s.Address) == keyOf(row.Address)
}

func keyOf(address model.Address) model.Address {
	address.Hardware = ""
	return address.InAnyFile()
}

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

// over returns the regression, with what it leaves unsaid taken from an older one.
func (r *Regression) over(older *Regression) *Regression {
	merged := *r
	merged.Link = cmp.Or(r.Link, older.Link)
	merged.Reason = cmp.Or(r.Reason, older.Reason)
	merged.Owner = cmp.Or(r.Owner, older.Owner)
	merged.Series = slices.Clone(r.Series)
	for _, series := range older.Series {
		if !slices.ContainsFunc(r.Series, func(own Series) bool { return own.Address == series.Address }) {
			merged.Series = append(merged.Series, series)
		}
	}
	return &merged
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
