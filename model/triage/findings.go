package triage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Findings is the triage of a set of rows.
type Findings struct {
	Series    []*Diagnosis // in the order of the rows
	Incidents []*Incident  // the gravest first
}

// Examine diagnoses each row and groups the moves into incidents.
func Examine(rows []*model.Row) Findings {
	var findings Findings
	byBuild := map[string]*Incident{}
	var incidents []*Incident
	for _, row := range rows {
		diagnosis := Diagnose(row)
		findings.Series = append(findings.Series, diagnosis)
		for _, move := range slices.Concat(diagnosis.Steps, diagnosis.Spikes) {
			incident := byBuild[move.Build.Key()]
			if incident == nil {
				incident = &Incident{ID: move.Build.Key(), Build: move.Build}
				byBuild[incident.ID] = incident
				incidents = append(incidents, incident)
			}
			incident.join(Member{Diagnosis: diagnosis, Move: move})
		}
	}
	findings.Incidents = slices.DeleteFunc(mergeLateSeries(incidents), (*Incident).trivial)
	for _, incident := range findings.Incidents {
		incident.sortMembers()
	}
	slices.SortStableFunc(findings.Incidents, GravestFirst)
	return findings
}

// mergeLateSeries moves a series that did not run on the night of an incident at least
// as broad as its own, and had moved by its next run, into that incident.
func mergeLateSeries(incidents []*Incident) []*Incident {
	slices.SortStableFunc(incidents, func(a, b *Incident) int {
		return cmp.Or(len(b.Members)-len(a.Members), int(a.Build.Date-b.Build.Date), strings.Compare(a.ID, b.ID))
	})
	for n, incident := range incidents {
		incident.Members = slices.DeleteFunc(incident.Members, func(m Member) bool {
			for _, broader := range incidents[:n] {
				day := broader.Build.Date
				if len(broader.Members) > 0 && day > m.Move.Previous.Date && day < m.Move.Build.Date {
					broader.join(m)
					return true
				}
			}
			return false
		})
	}
	return incidents
}

// Incident finds an incident by its id.
func (f Findings) Incident(id string) (*Incident, error) {
	var ids []string
	for _, incident := range f.Incidents {
		if incident.ID == id {
			return incident, nil
		}
		ids = append(ids, incident.ID)
	}
	known := cmp.Or(words.Some(ids, 20, ", "), "none")
	return nil, fmt.Errorf("there is no incident %q; the incidents are: %s", id, known)
}

// Troubled returns the series that have a cause or have stopped, the most urgent first.
func (f Findings) Troubled() []*Diagnosis {
	troubled := slices.DeleteFunc(slices.Clone(f.Series), func(d *Diagnosis) bool {
		return d.Cause == None && !d.Stopped
	})
	slices.SortStableFunc(troubled, func(a, b *Diagnosis) int {
		return cmp.Or(b.Cause.urgency()-a.Cause.urgency(), cmp.Compare(b.shortfall(), a.shortfall()))
	})
	return troubled
}

// shortfall is the gap, signed so that worse is larger.
func (d *Diagnosis) shortfall() float64 {
	if d.Row.Rule.Better == model.Higher {
		return -d.Gap().Value
	}
	return d.Gap().Value
}

// Summary counts the incidents, and the series by cause.
func (f Findings) Summary() string {
	counts := map[Cause]int{}
	for _, diagnosis := range f.Series {
		counts[diagnosis.Cause]++
	}
	var parts []string
	for _, cause := range append(slices.Clone(Troubles), None) {
		parts = append(parts, words.Nonzero(counts[cause], string(cause)))
	}
	totals := words.Count(len(f.Incidents), "incident") + " · " + words.Count(len(f.Series), "series")
	return words.Join(": ", totals, words.Join(", ", parts...))
}

// Only narrows the findings to one incident and its series.
func (f Findings) Only(incident *Incident) Findings {
	only := Findings{Incidents: []*Incident{incident}}
	for _, member := range incident.Members {
		only.Series = append(only.Series, member.Diagnosis)
	}
	return only
}
