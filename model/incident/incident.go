package incident

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// State is where an incident stands.
type State string

// The states, in the order in which a morning lists them.
const (
	New       State = "new"       // this morning's builds confirmed it
	Suspect   State = "suspect"   // one build alone shows it
	Open      State = "open"      // confirmed earlier, and neither over nor tracked
	Tracked   State = "known"     // somebody has it, and it is no worse since
	Accepted  State = "accepted"  // a review set the baselines from the new level, with a reason
	Recovered State = "recovered" // every series has come back
	Improved  State = "improved"
	Moved     State = "moved" // in series that have no direction
)

// States lists the states, the most urgent first.
var States = []State{New, Suspect, Open, Tracked, Accepted, Recovered, Improved, Moved}

// IsLive reports whether an incident in this state is not over.
func (s State) IsLive() bool { return s == New || s == Suspect || s == Open || s == Tracked }

// IsRegression reports whether an incident in this state made something worse, over or not.
func (s State) IsRegression() bool { return s != Improved && s != Moved }

// Member is one series' part in an incident.
type Member struct {
	*Diagnosis
	Move Move
	// TrackedAs is the known regression that covers this move, or nil.
	TrackedAs *Known
	// Steady is "median" or "minimum" if the series is a mean that got worse while that held, as it does with stalls.
	Steady string
}

// isCause reports whether the move is the step or the spike that the series' diagnosis names.
func (m Member) isCause() bool { return m.culprit != nil && m.culprit.index == m.Move.index }

// isTrackedAsIncident is false of a row that was tracked by itself.
func (m Member) isTrackedAsIncident() bool {
	return m.TrackedAs != nil && m.TrackedAs.ID != string(m.Row.ID)
}

// Incident is the series that moved one way at one build.
type Incident struct {
	ID              string // the build's id, or else its date, with its commit if it was not the day's first
	State           State
	Build, Previous *model.Build // the first at the new level, and the last before it
	// Members come largest first. An incident that is not over has only the series that are still worse.
	Members []Member
	Owners  []string
	// Known has what was said of it, by whoever tracks a share of it. It is kept when the incident ends.
	Known []*Known
	// Mended has the shares that this morning's builds ended, while other models are still worse.
	Mended []Share
	// Commits lie between Previous and Build, and Fix between the builds that Recovery gives.
	Commits, Fix model.CommitRange
	// IsNews is set if this morning's builds confirmed it or ended it.
	IsNews bool

	confirmed *model.Build   // nil if no one build did
	builds    []*model.Build // those that were its first bad build at some time
}

// Share is one model's part in an incident.
type Share struct {
	Model  string
	Owners []string // whoever tracked it, or else the model's
	Link   string
}

// Is reports whether a name is the incident's id, or was before a late run moved its first bad build.
// A commit or a date of any such build will do too.
func (i *Incident) Is(name string) bool {
	return name == i.ID || slices.ContainsFunc(i.builds, func(build *model.Build) bool { return build.Is(name) })
}

// Largest is the member that gives the incident its size.
func (i *Incident) Largest() Member { return i.Members[0] }

// Size is the incident's one size: today's level against the level before it, in the series where that is largest.
// Of an incident that has recovered, it is what is left in the series that had the highest peak.
func (i *Incident) Size() model.Number { return i.Largest().Move.ChangePct() }

// Peak is the size that the largest move had at the time.
func (i *Incident) Peak() model.Number { return i.Largest().Move.StepPct() }

func (i *Incident) sortMembers() {
	size := func(m Member) float64 {
		change := m.Move.ChangePct()
		if m.Move.Over {
			change = m.Move.StepPct()
		}
		if !change.Known {
			return math.Inf(1) // up from 0
		}
		return math.Abs(change.Value)
	}
	slices.SortStableFunc(i.Members, func(a, b Member) int { return cmp.Compare(size(b), size(a)) })
}

// mostUrgentFirst puts the incidents that are not over first, and the others by their state.
// Within that it goes by the sum of their moves.
func mostUrgentFirst(a, b *Incident) int {
	weight := func(i *Incident) (sum float64) {
		for _, member := range i.Members {
			sum += member.Move.weight()
		}
		return sum
	}
	if a.State.IsLive() && b.State.IsLive() {
		return cmp.Compare(weight(b), weight(a))
	}
	return cmp.Or(byState(a, b), cmp.Compare(weight(b), weight(a)))
}

func byState(a, b *Incident) int {
	return slices.Index(States, a.State) - slices.Index(States, b.State)
}

// Recovery returns the last bad build and the first good one after it, for the series that came back last.
// It is nil unless the incident has recovered at some build.
func (i *Incident) Recovery() *Step {
	if i.State != Recovered {
		return nil
	}
	var last *Step
	for _, member := range i.Members {
		if fix := member.Move.fix; fix != nil && (last == nil || model.InTime(fix.Build, last.Build) > 0) {
			last = fix
		}
	}
	return last
}

// Kind is "step", "step, recovered", "spike" or "one build so far".
func (i *Incident) Kind() string {
	isLone := !slices.ContainsFunc(i.Members, func(m Member) bool { return !m.Move.Lone })
	switch {
	case isLone && i.State == Recovered:
		return string(Spike)
	case isLone:
		return "one build so far"
	case i.State == Recovered:
		return string(Stepped) + ", recovered"
	}
	return string(Stepped)
}

// Rows returns the rows of every member.
func (i *Incident) Rows() []*model.Row {
	rows := make([]*model.Row, len(i.Members))
	for n, member := range i.Members {
		rows[n] = member.Row
	}
	return rows
}

// Models lists the models of the members, each once.
func (i *Incident) Models() []string {
	return words.Distinct(words.Each(i.Members, func(m Member) string { return m.Row.Model }))
}

// Hardware lists the hardware of the members, each once.
func (i *Incident) Hardware() []string {
	return words.Distinct(words.Each(i.Members, func(m Member) string { return m.Row.Hardware }))
}

// TrackedFor lists the owners that its known regressions name, each once.
func (i *Incident) TrackedFor() []string {
	var owners []string
	for _, known := range i.Known {
		owners = append(owners, strings.Fields(known.Owner)...)
	}
	return words.Distinct(owners)
}

// Drift lists each setting that changed with the incident, once.
func (i *Incident) Drift() []string {
	var changes []string
	for _, member := range i.Members {
		changes = append(changes, member.Move.changedSettings()...)
	}
	return model.SortedSet(changes)
}
