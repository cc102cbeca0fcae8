package triage

import (
	"maps"
	"slices"

	"plumbline/model/known"
)

// WithKnown notes on each series, and on each incident, the known regression that it is.
func (f Findings) WithKnown(list *known.List) Findings {
	for _, diagnosis := range f.Series {
		diagnosis.Known = list.For(diagnosis.Row)
	}
	for _, incident := range f.Incidents {
		incident.Known = incident.KnownIn(list)
	}
	return f
}

// KnownIn returns the known regression that the incident is, or nil. The detector may add a few series to an
// incident after it was tracked, so it need not have them all: only half of each model's, and the furthest off.
func (i *Incident) KnownIn(list *known.List) *known.Regression {
	var found *known.Regression
	var largestKnown, largestOther float64
	balance := map[string]int{}
	for _, member := range i.stillWorse() {
		regression := list.ForMove(member.Row, member.Move.Build.Date)
		if regression == nil {
			balance[member.Row.Model]--
			largestOther = max(largestOther, member.size())
			continue
		}
		// A row that was tracked by itself speaks for no other.
		if regression.ID != string(member.Row.ID) {
			balance[member.Row.Model]++
			largestKnown = max(largestKnown, member.size())
		}
		if found == nil || found.Link == "" && regression.Link != "" {
			found = regression
		}
	}
	const leeway = 1.5
	if largestOther > leeway*largestKnown || slices.ContainsFunc(slices.Collect(maps.Values(balance)), isNegative) {
		return nil
	}
	return found
}

func isNegative(n int) bool { return n < 0 }

func (i *Incident) stillWorse() []Member {
	return slices.DeleteFunc(slices.Clone(i.Members), func(m Member) bool { return !m.Move.Worse || m.Move.Over })
}
