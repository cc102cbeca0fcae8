package triage

import (
	"cmp"
	"fmt"
	"math"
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

// Member is one series' part in an incident.
type Member struct {
	*Diagnosis
	Move Move
}

// Incident is every series that moved at one build.
type Incident struct {
	ID              string // the build, or else the date
	Build, Previous *model.Build
	Members         []Member // those that got worse first, the largest first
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
		slices.SortStableFunc(incident.Members, func(a, b Member) int {
			return cmp.Or(cmp.Compare(b.harm(), a.harm()), cmp.Compare(b.size(), a.size()))
		})
	}
	slices.SortStableFunc(findings.Incidents, func(a, b *Incident) int {
		byHarm := cmp.Compare(b.sum(Member.harm), a.sum(Member.harm))
		bySize := cmp.Compare(b.sum(Member.size), a.sum(Member.size))
		return cmp.Or(byHarm, bySize)
	})
	return findings
}

func (i *Incident) join(member Member) {
	if slices.ContainsFunc(i.Members, func(m Member) bool { return m.Diagnosis == member.Diagnosis }) {
		return
	}
	i.Members = append(i.Members, member)
	if previous := member.Move.Previous; i.Previous == nil || previous.Date > i.Previous.Date {
		i.Previous = previous
	}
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

// trivial is true of a single series' bad night that is already over.
func (i *Incident) trivial() bool {
	return len(i.Members) == 0 || len(i.Members) == 1 && i.Members[0].Move.Lone && i.Members[0].Move.Over
}

// size is the move's log ratio, capped so that one wild series does not outrank forty.
func (m Member) size() float64 {
	const most = 2
	if m.Move.Before <= 0 || m.Move.After <= 0 {
		return most
	}
	return min(most, math.Abs(math.Log(m.Move.After/m.Move.Before)))
}

// harm is the size of a move for the worse. One that is over counts for a tenth.
func (m Member) harm() float64 {
	switch {
	case !m.Move.Worse:
		return 0
	case m.Move.Over:
		return m.size() / 10
	}
	return m.size()
}

func (i *Incident) sum(measure func(Member) float64) float64 {
	var sum float64
	for _, member := range i.Members {
		sum += measure(member)
	}
	return sum
}

// Rows returns the rows of every member.
func (i *Incident) Rows() []*model.Row {
	rows := make([]*model.Row, len(i.Members))
	for n, member := range i.Members {
		rows[n] = member.Row
	}
	return rows
}

// Worsened returns the rows of the members that got worse.
func (i *Incident) Worsened() []*model.Row {
	var rows []*model.Row
	for _, member := range i.Members {
		if member.Move.Worse {
			rows = append(rows, member.Row)
		}
	}
	return rows
}

// Kind is "step", "step, recovered", "spike", or such as "one night so far".
func (i *Incident) Kind() string {
	first := i.Members[0]
	switch {
	case slices.ContainsFunc(i.Members, func(m Member) bool { return !m.Move.Lone }):
		stillWorse := func(m Member) bool { return m.Move.Worse && !m.Move.Over }
		if first.Move.Worse && !slices.ContainsFunc(i.Members, stillWorse) {
			return string(Step) + ", recovered"
		}
		return string(Step)
	case !first.Move.Over:
		return first.soFar(first.Move)
	}
	return string(Spike)
}

// Models lists the models that the incident touches.
func (i *Incident) Models() []string {
	var models []string
	for _, member := range i.Members {
		if !slices.Contains(models, member.Row.Model) {
			models = append(models, member.Row.Model)
		}
	}
	return models
}

// Breadth spells how many series got worse and how many did not, as "16 worse, 2 better".
func (i *Incident) Breadth() string {
	worse := len(i.Worsened())
	better := 0
	for _, member := range i.Members {
		if member.Row.Rule.Better.Better(member.Move.After, member.Move.Before) {
			better++
		}
	}
	moved := len(i.Members) - worse - better
	return words.Join(", ",
		words.Nonzero(worse, "worse"), words.Nonzero(better, "better"), words.Nonzero(moved, "moved"))
}

// Largest is the largest move for the worse or, if there is none, the largest move.
func (i *Incident) Largest() model.Number {
	largest := i.Members[0].Move
	for _, member := range i.Members {
		larger := math.Abs(member.Move.ChangePct().Value) > math.Abs(largest.ChangePct().Value)
		if larger && member.Move.Worse == largest.Worse {
			largest = member.Move
		}
	}
	return largest.ChangePct()
}

// Between spells the builds on either side, as "10958 → 11012".
func (i *Incident) Between() string { return i.Previous.Key() + " → " + i.Build.Key() }

// Drift lists each setting that changed with the incident, once.
func (i *Incident) Drift() []string {
	var changes []string
	for _, member := range i.Members {
		for _, drift := range member.Move.Drift {
			changes = append(changes, drift.SettingChange.String())
		}
	}
	slices.Sort(changes)
	return slices.Compact(changes)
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

// Troubled returns the series that have a cause, the most urgent first.
func (f Findings) Troubled() []*Diagnosis {
	troubled := slices.DeleteFunc(slices.Clone(f.Series), func(d *Diagnosis) bool { return d.Cause == None })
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
