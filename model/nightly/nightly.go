// Package nightly says what the newest build changed: what is new, what is still open, and what did not run.
package nightly

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/change"
	"plumbline/model/known"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
)

// State says what a finding is on one morning.
type State string

// The states, the most urgent first.
const (
	New       State = "new"       // this build confirms it
	Suspect   State = "suspect"   // this build alone is far off
	Open      State = "open"      // confirmed earlier, not recovered, not tracked
	Known     State = "known"     // tracked, and no worse since
	Recovered State = "recovered" // it came back with this build
	Improved  State = "improved"  // this build confirms a change for the better
)

// States lists the states, the most urgent first.
var States = []State{New, Suspect, Open, Known, Recovered, Improved}

// Finding is the series that moved at one build.
type Finding struct {
	*triage.Incident
	State State

	judged State // by the results alone, whatever is tracked
}

// Morning is the judgement of one build.
type Morning struct {
	Build    *model.Build // nil if no row has a run
	Name     string       // the build's, as a finding would have it for an id
	Findings []*Finding   // by state, and then the gravest first
	Missing  []Missing
	// Cases and Series count those that have a valid run in the build; Unjudged, such series without a direction.
	Cases, Series, Unjudged int
	// SkippedFiles could not be read, and may hold a newer build.
	SkippedFiles int
	FirstSkipped model.Warning
}

// In returns the findings that are in a state.
func (m *Morning) In(state State) []*Finding {
	return slices.DeleteFunc(slices.Clone(m.Findings), func(f *Finding) bool { return f.State != state })
}

// Finding returns the finding for the worse that has an id, or nil.
func (m *Morning) Finding(id string) *Finding {
	for _, finding := range m.Findings {
		if finding.ID == id && finding.State != Improved {
			return finding
		}
	}
	return nil
}

// Only narrows the morning to the findings with an id. One build can have made some series worse, and others better.
func (m *Morning) Only(id string) (*Morning, error) {
	only := *m
	only.Missing = nil
	only.Findings = nil
	var ids []string
	for _, finding := range m.Findings {
		ids = append(ids, finding.ID)
		if finding.ID == id {
			only.Findings = append(only.Findings, finding)
		}
	}
	if len(only.Findings) == 0 {
		listed := cmp.Or(words.Some(ids, 20, ", "), "none")
		return nil, fmt.Errorf("%s has no finding %q; its findings are: %s", m.Build, id, listed)
	}
	return &only, nil
}

// Judge judges the newest build of all the rows, and reports on those of the part.
// Its thresholds allow for how many series there are, so a part must not be judged by itself.
// No series is replayed from before the day since.
func Judge(all []*model.Row, part *review.Review, since model.Date) *Morning {
	timeline := model.NewTimeline(all)
	timeline.JoinParallel(all)
	newest := len(timeline.Builds) - 1
	if newest < 0 {
		return &Morning{}
	}
	build := timeline.Builds[newest]
	morning := &Morning{Build: build, Name: timeline.Name(build), SkippedFiles: part.SkippedFiles()}
	if at := slices.IndexFunc(part.Warnings, func(w model.Warning) bool { return w.Skipped }); at >= 0 {
		morning.FirstSkipped = part.Warnings[at]
	}
	morning.count(part.Rows(), timeline)

	shown := map[model.RowID]*model.Row{}
	for _, row := range part.Rows() {
		shown[row.ID] = row
	}
	r := newReplay(all, timeline, since)
	for _, found := range change.Judge(r.suites, newest) {
		if finding := r.finding(found, shown, part.Known); finding != nil {
			finding.Owners = part.OwnersOf(finding.Models())
			morning.Findings = append(morning.Findings, finding)
		}
	}
	return morning.WithKnown(part.Known)
}

// WithKnown returns the morning as it stands with another list of known regressions.
func (m *Morning) WithKnown(list *known.List) *Morning {
	morning := *m
	morning.Findings = make([]*Finding, len(m.Findings))
	for i, finding := range m.Findings {
		morning.Findings[i] = finding.untracked()
	}
	morning.markKnown(list)
	slices.SortStableFunc(morning.Findings, func(a, b *Finding) int {
		byState := slices.Index(States, a.State) - slices.Index(States, b.State)
		return cmp.Or(byState, triage.GravestFirst(a.Incident, b.Incident))
	})
	return &morning
}

// untracked returns a copy that can be marked without changing the finding.
func (f *Finding) untracked() *Finding {
	incident := *f.Incident
	incident.Known = nil
	incident.Members = slices.Clone(f.Members)
	for i, member := range incident.Members {
		incident.Members[i].Diagnosis = new(*member.Diagnosis)
	}
	return &Finding{Incident: &incident, State: f.judged, judged: f.judged}
}

func (m *Morning) markKnown(list *known.List) {
	for _, finding := range m.Findings {
		for _, member := range finding.Members {
			member.Known = list.For(member.Row)
		}
		if finding.State == Recovered || finding.State == Improved {
			continue
		}
		if regression := finding.KnownIn(list); regression != nil && !m.hasCreptPast(finding, list) {
			finding.Known = regression
			finding.State = Known
		}
	}
}

// hasCreptPast reports whether most of a finding's series are worse than when it was tracked,
// with no later finding to say so.
func (m *Morning) hasCreptPast(finding *Finding, list *known.List) bool {
	reportedLater := map[model.RowID]bool{}
	for _, other := range m.Findings {
		if model.InTime(other.Build, finding.Build) > 0 {
			for _, row := range other.Worsened() {
				reportedLater[row.ID] = true
			}
		}
	}
	crept := 0
	for _, member := range finding.Members {
		if !reportedLater[member.Row.ID] && list.IsStillOutgrown(member.Row) {
			crept++
		}
	}
	return 2*crept > len(finding.Members)
}
