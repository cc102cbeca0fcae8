package incident

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model"
)

// KnownList is a project's known regressions. It never changes, and a nil *KnownList is empty.
type KnownList struct {
	all     []*Known // the newest first
	entries map[model.Address][]entry
}

// entry is one series of one known regression.
type entry struct {
	known  *Known
	series KnownSeries
}

// NewKnownList indexes some known regressions.
func NewKnownList(all []*Known) *KnownList {
	list := &KnownList{all: slices.Clone(all), entries: map[model.Address][]entry{}}
	slices.SortStableFunc(list.all, func(a, b *Known) int { return strings.Compare(b.At, a.At) })
	for _, known := range list.all {
		for _, series := range known.Series {
			key := keyOf(series.Address)
			list.entries[key] = append(list.entries[key], entry{known, series})
		}
	}
	return list
}

// Shares returns a regression for each model of each id. A share that was tracked twice has the newer words.
func (l *KnownList) Shares() []*Known {
	if l == nil {
		return nil
	}
	var entries []entry
	for _, known := range l.all {
		for _, series := range known.Series {
			entries = append(entries, entry{known, series})
		}
	}
	var shares []*Known
	idAndModel := func(e entry) [2]string { return [2]string{e.known.ID, e.series.Model} }
	for _, own := range model.GroupBy(entries, idAndModel) {
		share := new(*own[0].known)
		for _, e := range own {
			share = share.over(e.known)
		}
		share.Series = nil
		for _, same := range model.GroupBy(own, func(e entry) model.Address { return e.series.Address }) {
			share.Series = append(share.Series, same[0].series)
		}
		shares = append(shares, share)
	}
	return shares
}

// All is Shares, with those of one id joined where they say the same. The latest to begin comes first.
func (l *KnownList) All() []*Known {
	var all []*Known
	byID := map[string][]*Known{}
	for _, share := range l.Shares() {
		if at := slices.IndexFunc(byID[share.ID], share.saysTheSameAs); at >= 0 {
			byID[share.ID][at].Series = append(byID[share.ID][at].Series, share.Series...)
			continue
		}
		byID[share.ID] = append(byID[share.ID], share)
		all = append(all, share)
	}
	slices.SortStableFunc(all, func(a, b *Known) int {
		return cmp.Or(cmp.Compare(b.Since(), a.Since()), strings.Compare(a.ID, b.ID))
	})
	return all
}

// Continuing returns a regression with the link, reason and owner that it leaves unsaid taken from the earlier one of
// its id, unless that spoke for only some of its models. It reports false if the list says all of it already.
func (l *KnownList) Continuing(known *Known) (merged *Known, isNews bool) {
	var earlier []entry
	for _, series := range known.Series {
		entries := l.entriesAt(series.Address)
		if at := slices.IndexFunc(entries, func(e entry) bool { return e.known.ID == known.ID }); at >= 0 {
			earlier = append(earlier, entries[at])
		}
	}
	spokenFor := map[string]bool{}
	for _, e := range earlier {
		spokenFor[e.series.Model] = e.known.saysTheSameAs(earlier[0].known)
	}
	if slices.ContainsFunc(known.Models(), func(name string) bool { return !spokenFor[name] }) {
		return known, true
	}
	merged = known.over(earlier[0].known)
	isSame := len(earlier) == len(known.Series) && merged.saysTheSameAs(earlier[0].known)
	for n := 0; isSame && n < len(earlier); n++ {
		isSame = !earlier[n].series.Recovered && earlier[n].series.standsAs(known.Series[n])
	}
	return merged, !isSame
}

func (l *KnownList) entriesAt(address model.Address) []entry {
	if l == nil {
		return nil
	}
	return l.entries[keyOf(address)]
}

// entriesOf returns the entries under any of a row's names, the newest first.
func (l *KnownList) entriesOf(row *model.Row) []entry {
	if len(row.OtherNames) == 0 {
		return l.entriesAt(row.Address)
	}
	var entries []entry
	for _, address := range row.Addresses() {
		entries = append(entries, l.entriesAt(address)...)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(b.known.At, a.known.At) })
	return entries
}

// For returns the known regression that a row is in; nil if there is none, or the row has got worse since.
func (l *KnownList) For(row *model.Row) *Known {
	return l.find(row, func(state KnownState, _ entry) bool { return state == Holds })
}

// Outgrown returns the known regression that a row has got worse than; nil if there is none, or For has one.
func (l *KnownList) Outgrown(row *model.Row) *Known {
	if l.For(row) != nil {
		return nil
	}
	return l.find(row, func(state KnownState, _ entry) bool { return state == Worsened })
}

// covering returns the known regression that speaks of a move, or nil. It stops doing so when it expires,
// and when the series gets worse with no later move to tell of that.
func (l *KnownList) covering(d *Diagnosis, move Move) *Known {
	hasSequel := d.lastMove(func(other Move) bool { return other.Lasts() && other.index > move.index }) != nil
	return l.find(d.Row, func(state KnownState, e entry) bool {
		isCurrent := state == Holds || state == Relaxed || state == Worsened && hasSequel
		return (isCurrent || move.Over) && e.covers(d, move)
	})
}

// isRelaxed reports whether a move was tracked, and the baseline then relaxed to the level that it led to.
func (l *KnownList) isRelaxed(d *Diagnosis, move Move) bool {
	return l.find(d.Row, func(state KnownState, e entry) bool { return state == Relaxed && e.covers(d, move) }) != nil
}

// find returns the newest of a row's known regressions that is wanted, with what it leaves unsaid from older ones.
func (l *KnownList) find(row *model.Row, wanted func(KnownState, entry) bool) *Known {
	var found *Known
	expired := map[string]bool{} // ids whose newest record has run out, which ends the older ones too
	for _, e := range l.entriesOf(row) {
		if !e.series.Is(row) {
			continue
		}
		state := e.known.StateOf(e.series, row)
		isOutdated := expired[e.known.ID]
		expired[e.known.ID] = isOutdated || state == Expired
		switch {
		case !wanted(state, e) || found == nil && isOutdated:
		case found == nil:
			found = e.known
		default:
			found = found.over(e.known)
		}
	}
	return found
}
