package triage

import (
	"cmp"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/known"
	"plumbline/model/words"
)

// Member is one series' part in an incident.
type Member struct {
	*Diagnosis
	Move Move
}

// IsCause reports whether the move is the step or the spike that the series' diagnosis names.
func (m Member) IsCause() bool { return m.culprit.Build == m.Move.Build }

// Incident is every series that moved at one build.
type Incident struct {
	ID              string // the build, or else the date
	Build, Previous *model.Build
	Members         []Member // those that got worse first, the largest first
	Owners          []string
	Suspects        model.Suspects
	Known           *known.Regression
}

// NewIncident orders some members, which must not be empty, as an incident does.
func NewIncident(id string, build *model.Build, members []Member) *Incident {
	incident := &Incident{ID: id, Build: build}
	for _, member := range members {
		incident.join(member)
	}
	incident.sortMembers()
	return incident
}

func (i *Incident) sortMembers() {
	slices.SortStableFunc(i.Members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(b.harm(), a.harm()), cmp.Compare(b.size(), a.size()),
			cmp.Compare(math.Abs(b.Move.ChangePct().Value), math.Abs(a.Move.ChangePct().Value)))
	})
}

// GravestFirst orders incidents by their harm.
func GravestFirst(a, b *Incident) int {
	byHarm := cmp.Compare(b.sum(Member.harm), a.sum(Member.harm))
	bySize := cmp.Compare(b.sum(Member.size), a.sum(Member.size))
	return cmp.Or(byHarm, bySize)
}

// Keys names the last good build and the first bad one.
func (i *Incident) Keys() [2]string { return [2]string{i.Previous.Key(), i.Build.Key()} }

// Hardware lists the hardware of the members, each once.
func (i *Incident) Hardware() []string {
	var hardware []string
	for _, member := range i.Members {
		if member.Row.Hardware != "" && !slices.Contains(hardware, member.Row.Hardware) {
			hardware = append(hardware, member.Row.Hardware)
		}
	}
	return hardware
}

func (i *Incident) join(member Member) {
	if slices.ContainsFunc(i.Members, func(m Member) bool { return m.Diagnosis == member.Diagnosis }) {
		return
	}
	i.Members = append(i.Members, member)
	if previous := member.Move.Previous; i.Previous == nil || model.InTime(previous, i.Previous) > 0 {
		i.Previous = previous
	}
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
		if first.Move.Worse && !i.IsOpen() {
			return string(Step) + ", recovered"
		}
		return string(Step)
	case !first.Move.Over:
		return first.soFar(first.Move)
	}
	return string(Spike)
}

// IsOpen reports whether some series is still worse for the incident.
func (i *Incident) IsOpen() bool {
	return slices.ContainsFunc(i.Members, func(m Member) bool { return m.Move.Worse && !m.Move.Over })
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

// MainModels lists the models in which something got worse or, if there are none, all that the incident touches.
func (i *Incident) MainModels() []string {
	var models []string
	for _, member := range i.Members {
		if member.Move.Worse && !slices.Contains(models, member.Row.Model) {
			models = append(models, member.Row.Model)
		}
	}
	if len(models) == 0 {
		return i.Models()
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
