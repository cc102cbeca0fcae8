// Package incident is the one judge of what got worse. It says which series moved, at which build, by how much, and
// where that stands now. Every command, screen and report shows its answer.
package incident

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
)

// Evidence is all that the judge goes by.
type Evidence struct {
	// Header gives the commits of the incidents, and says what was not read.
	Header model.Header
	Rows   []*model.Row
	Known  *KnownList
	Owners map[string][]string // by model
	// Accepts, if set, says up to where a review under way accepts a row's moves: see model.Reference.Accepted.
	Accepts func(*model.Row) *model.Position
	// Shows, if set, picks the rows to answer for. The others still say which build an incident is named for,
	// and which build is the newest, so that a part of a project gets the same ids as the whole.
	Shows func(*model.Row) bool
	// OneBuild makes the build that ran last the whole morning, as --build asks.
	OneBuild bool
}

// Judgement is the judge's answer.
type Judgement struct {
	Series    []*Diagnosis // one for each row, in their order
	Incidents []*Incident  // the most urgent first
	Morning   *Morning
}

type judge struct {
	Evidence
	timeline *model.Timeline
	morning  *Morning
}

// Judge diagnoses each row, and gathers the moves into incidents.
func Judge(evidence Evidence) Judgement {
	j := &judge{Evidence: evidence, timeline: model.NewTimeline(evidence.Rows)}
	j.morning = newMorning(evidence.Rows, j.timeline, evidence.OneBuild)
	j.morning.count(model.Without(evidence.Rows, j.hides))
	j.morning.Unread, j.morning.Since = unread(evidence.Header, j.morning.Build), evidence.Header.UnreadBefore
	var loads [][]*Diagnosis
	var worse, better, moved []Member
	for _, row := range evidence.Rows {
		loads = append(loads, diagnoseLoads(row))
		known := evidence.Known.For(row)
		for _, d := range loads[len(loads)-1] {
			d.Known = known
			for _, move := range d.Moves {
				switch member := (Member{Diagnosis: d, Move: move}); {
				case move.Lone && !move.Over && !j.isAwaited(d):
					// Its series has missed a build since, so nothing says whether it lasts.
				case move.Worse:
					worse = append(worse, member)
				case move.Over:
					// An improvement that was lost has made an incident of its own.
				case row.Rule.Better == "":
					moved = append(moved, member)
				default:
					better = append(better, member)
				}
			}
		}
	}
	markStalls(worse, loads)
	judgement := Judgement{Morning: j.morning}
	judgement.Incidents = slices.Concat(j.regressions(worse), j.others(better, Improved), j.others(moved, Moved))
	j.name(judgement.Incidents)
	slices.SortStableFunc(judgement.Incidents, mostUrgentFirst)
	loads = slices.DeleteFunc(loads, func(row []*Diagnosis) bool { return j.hides(row[0].Row) })
	judgement.Series = blameIncidents(loads, judgement.Incidents)
	judgement.AttachCommits(evidence.Header)
	return judgement
}

func (j *judge) hides(row *model.Row) bool { return j.Shows != nil && !j.Shows(row) }

// isAwaited reports whether a series' newest value is this morning's, or else its pipeline's next build is to come.
func (j *judge) isAwaited(d *Diagnosis) bool {
	return j.morning.has(d.Last, d.Row.Series()) || !j.OneBuild && !d.Stopped && j.morning.isCurrent(d.Last)
}

func (j *judge) regressions(members []Member) []*Incident {
	incidents := j.group(members)
	for _, i := range incidents {
		j.findState(i)
		i.settle()
	}
	// One series' bad build that is already over is no incident.
	return slices.DeleteFunc(incidents, func(i *Incident) bool {
		return len(i.Members) == 1 && i.Members[0].Move.Lone && i.State == Recovered
	})
}

func (j *judge) others(members []Member, state State) []*Incident {
	incidents := j.group(members)
	for _, i := range incidents {
		i.State = state
		i.IsNews = j.morning.has(i.confirmed, i.Members[0].Row.Series())
		i.settle()
	}
	return incidents
}

// name gives each incident its id and its owners. Where one build moved series in several ways,
// the regression has the build's name, and the others add their state to it.
func (j *judge) name(incidents []*Incident) {
	taken := map[string]bool{}
	for _, i := range incidents {
		i.ID = j.timeline.Name(i.Build)
		if taken[i.ID] && i.State.IsRegression() {
			i.ID += "@" + i.Build.Date.String() // two pipelines reached one number
		} else if taken[i.ID] {
			i.ID += "-" + string(i.State)
		}
		taken[i.ID] = true
		for _, name := range i.Models() {
			i.Owners = words.Distinct(append(i.Owners, j.Owners[name]...))
		}
	}
}

// blameIncidents gives the cause "step" to the series of the confirmed incidents that are not over, and to no other.
// It returns each row's gravest diagnosis.
func blameIncidents(loads [][]*Diagnosis, incidents []*Incident) []*Diagnosis {
	steps := map[*Diagnosis]*Move{}
	for _, i := range incidents {
		for n, member := range i.Members {
			newest := steps[member.Diagnosis]
			if i.State.IsLive() && i.State != Suspect && (newest == nil || member.Move.index > newest.index) {
				steps[member.Diagnosis] = &i.Members[n].Move
			}
		}
	}
	series := make([]*Diagnosis, len(loads))
	for n, diagnoses := range loads {
		for _, d := range diagnoses {
			if steps[d] != nil || d.Cause == Stepped {
				d.blame(steps[d])
			}
		}
		series[n] = gravest(diagnoses)
	}
	return series
}

// AttachCommits gives each incident the ranges that lie between its builds, led by what a bisection found.
func (j Judgement) AttachCommits(header model.Header) {
	for _, i := range j.Incidents {
		fix := i.Recovery()
		for _, commits := range header.Commits {
			if commits.IsBetween(i.Previous, i.Build) {
				i.Commits = commits.LedBy(header.Culprits, i.Rows())
			} else if fix != nil && commits.IsBetween(fix.Previous, fix.Build) {
				i.Fix = commits
			}
		}
	}
}

// Find returns the incident with an id, or else the most urgent one that Is names; nil if there is none.
func (j Judgement) Find(name string) *Incident {
	at := slices.IndexFunc(j.Incidents, func(i *Incident) bool { return i.ID == name })
	if at < 0 {
		at = slices.IndexFunc(j.Incidents, func(i *Incident) bool { return i.Is(name) })
	}
	if at < 0 {
		return nil
	}
	return j.Incidents[at]
}

// Incident is Find, with an error that lists the ids.
func (j Judgement) Incident(name string) (*Incident, error) {
	if found := j.Find(name); found != nil {
		return found, nil
	}
	ids := words.Each(j.Incidents, func(i *Incident) string { return i.ID })
	listed := cmp.Or(words.Some(ids, 20, ", "), "none")
	return nil, fmt.Errorf("there is no incident %q; the incidents are: %s", name, listed)
}

// In returns the incidents that are in any of some states.
func (j Judgement) In(states ...State) []*Incident {
	return model.Where(j.Incidents, func(i *Incident) bool { return slices.Contains(states, i.State) })
}

// Regressions returns the incidents that made something worse, over or not.
func (j Judgement) Regressions() []*Incident {
	return model.Where(j.Incidents, func(i *Incident) bool { return i.State.IsRegression() })
}

// ThisMorning keeps the incidents that a morning tells of: those that are not over, and today's good news.
// They come by state.
func (j Judgement) ThisMorning() Judgement {
	j.Incidents = model.Where(j.Incidents, func(i *Incident) bool {
		isGoodNews := i.IsNews && (i.State == Recovered || i.State == Improved)
		return i.State.IsLive() || isGoodNews
	})
	slices.SortStableFunc(j.Incidents, byState)
	return j
}

// Only narrows the judgement to one incident and its series.
func (j Judgement) Only(i *Incident) Judgement {
	only := Judgement{Incidents: []*Incident{i}, Morning: new(*j.Morning)}
	only.Morning.Missing = nil
	for _, member := range i.Members {
		only.Series = append(only.Series, member.Diagnosis)
	}
	return only
}

// Troubled returns the series that have a cause or have stopped, the most urgent first.
func (j Judgement) Troubled() []*Diagnosis {
	isWell := func(d *Diagnosis) bool { return d.Cause == None && !d.Stopped }
	troubled := model.Without(j.Series, isWell)
	slices.SortStableFunc(troubled, func(a, b *Diagnosis) int {
		return cmp.Or(b.Cause.urgency()-a.Cause.urgency(), cmp.Compare(b.shortfall(), a.shortfall()))
	})
	return troubled
}

// Unexplained returns the series that have a cause which no incident tells of, the most urgent first.
func (j Judgement) Unexplained() []*Diagnosis {
	isTold := map[model.RowID]bool{}
	for _, i := range j.Incidents {
		for _, member := range model.Where(i.Members, Member.isCause) {
			isTold[member.Row.ID] = true
		}
	}
	return model.Where(j.Troubled(), func(d *Diagnosis) bool { return d.Cause != None && !isTold[d.Row.ID] })
}

// Stopped returns the series whose next run is overdue, the most urgent first.
func (j Judgement) Stopped() []*Diagnosis {
	return model.Where(j.Troubled(), func(d *Diagnosis) bool { return d.Stopped })
}

// shortfall is the gap, signed so that worse is larger.
func (d *Diagnosis) shortfall() float64 {
	if d.Row.Rule.Better == model.Higher {
		return -d.Gap().Value
	}
	return d.Gap().Value
}
