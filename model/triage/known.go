package triage

import (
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

// KnownIn takes an incident for known if, in each of its models, at least half of the series that are still
// worse are. The detector may add a few series to an incident after it was tracked.
func (i *Incident) KnownIn(list *known.List) *known.Regression {
	var found *known.Regression
	balance := map[string]int{}
	for _, member := range i.stillWorse() {
		regression := list.ForMove(member.Row, member.Move.Build.Date)
		if regression == nil {
			balance[member.Row.Model]--
			continue
		}
		balance[member.Row.Model]++
		if found == nil || found.Link == "" && regression.Link != "" {
			found = regression
		}
	}
	for _, knownOverUnknown := range balance {
		if knownOverUnknown < 0 {
			return nil
		}
	}
	return found
}

func (i *Incident) stillWorse() []Member {
	return slices.DeleteFunc(slices.Clone(i.Members), func(m Member) bool { return !m.Move.Worse || m.Move.Over })
}
