package change

import (
	"cmp"
	"slices"
)

// State says what a finding is on one morning.
type State string

// The states, in the order in which findings are listed.
const (
	New       State = "new"       // this build confirms it
	Suspect   State = "suspect"   // this build alone is far off
	Open      State = "open"      // confirmed earlier, and not recovered
	Recovered State = "recovered" // the last of its series came back with this build
	Improved  State = "improved"  // this build confirms a change for the better
)

var states = []State{New, Suspect, Open, Recovered, Improved}

// A Finding is the series that got worse at one build or, if Improved, better.
type Finding struct {
	State State
	// Build is the first bad one. Once a finding is new it never changes, and no
	// other finding for the worse has it.
	Build int
	// Moves ascend by suite and series. They leave out the series that came back
	// before this build, and also with it unless the finding is Recovered.
	Moves []Move
}

// A Move is one series' part in a finding.
type Move struct {
	Suite, Series int // indexes into Judge's suites
	// Index is the series' first value at the new level. Its build is later than
	// the finding's if the series did not run in that one.
	Index         int
	Before, After float64 // medians of up to 14 values
}

// Judge lists the findings on the morning after the newest build, by state and
// then latest first. It reads nothing of later builds, and skips series of
// unknown direction. It replays the builds in order, so a finding is new on one
// morning only, without any stored state. Series that confirm it later join it.
// That holds while the series start at the same build: a replay from a later
// start may settle a close call differently.
func Judge(suites [][]Series, newest int) []Finding {
	r := newReplay(suites, newest)
	for build := range newest + 1 {
		r.observe(build)
	}
	findings := []Finding{r.suspects(newest)}
	for _, g := range r.groups {
		findings = append(findings, g.finding(newest))
	}
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return len(f.Moves) == 0 })
	for _, f := range findings {
		slices.SortFunc(f.Moves, func(a, b Move) int { return cmp.Or(a.Suite-b.Suite, a.Series-b.Series) })
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(slices.Index(states, a.State)-slices.Index(states, b.State), b.Build-a.Build)
	})
	return findings
}

func (r *replay) suspects(newest int) Finding {
	f := Finding{State: Suspect, Build: newest}
	for _, w := range slices.Concat(r.suites...) {
		if last := len(w.Builds) - 1; last >= 0 && w.Builds[last] == newest && w.suspect(r.caution) {
			f.Moves = append(f.Moves, w.move(last))
		}
	}
	return f
}

// finding has no moves if there is nothing to say of the group this morning.
func (g *group) finding(newest int) Finding {
	var lasting, back []Move
	for _, s := range g.shifts {
		switch w := s.watch; {
		case s.recovered == 0:
			lasting = append(lasting, w.move(s.start))
		case w.Builds[s.recovered] == newest:
			back = append(back, w.move(s.start))
		}
	}
	switch {
	case g.worse && g.confirmed == newest:
		return Finding{New, g.build, lasting}
	case g.worse && len(lasting) > 0:
		return Finding{Open, g.build, lasting}
	case g.worse:
		return Finding{Recovered, g.build, back}
	case g.confirmed == newest:
		return Finding{Improved, g.build, lasting}
	}
	return Finding{}
}
