package incident

import (
	"cmp"
	"math"
	"slices"

	"plumbline/model"
)

// group gathers moves of one way into incidents, in the order in which they were confirmed,
// so that an incident keeps the build under which it was announced.
func (j *judge) group(members []Member) []*Incident {
	announced := func(m Member) int64 {
		if m.Move.confirmed == nil {
			return math.MaxInt64
		}
		return m.Move.confirmed.RanAt()
	}
	slices.SortStableFunc(members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(announced(a), announced(b)), model.InTime(a.Move.Build, b.Move.Build))
	})
	var incidents []*Incident
	byPlace := map[int]*Incident{}
	for _, member := range members {
		builds := firstBadBuilds(member)
		found := j.incidentFor(member, builds, byPlace)
		if found == nil {
			found = &Incident{Build: member.Move.Build, confirmed: member.Move.confirmed}
			incidents = append(incidents, found)
			byPlace[j.timeline.Place(found.Build)] = found
		}
		if model.InTime(member.Move.Build, found.Build) <= 0 {
			for _, build := range builds {
				if !slices.Contains(found.builds, build) {
					found.builds = append(found.builds, build)
				}
				byPlace[j.timeline.Place(build)] = cmp.Or(byPlace[j.timeline.Place(build)], found)
			}
			found.Build = member.Move.Build
		}
		found.Members = append(found.Members, member)
	}
	for _, i := range incidents {
		i.Members = slices.DeleteFunc(i.Members, func(m Member) bool { return j.hides(m.Row) })
	}
	return slices.DeleteFunc(incidents, func(i *Incident) bool { return len(i.Members) == 0 })
}

// firstBadBuilds lists a move's first bad build and, if that is a late run, those after it up to the first regular one.
// Each of them may have been the first bad build, before the runs of older commits came.
func firstBadBuilds(m Member) []*model.Build {
	builds := m.Row.Series().Builds[m.Move.index:]
	if next := m.lastMove(func(other Move) bool { return other.index > m.Move.index && !other.Lone }); next != nil {
		builds = builds[:next.index-m.Move.index]
	}
	regular := slices.IndexFunc(builds, func(build *model.Build) bool { return !build.IsLate() })
	return builds[:max(regular, 0)+1]
}

// incidentFor returns the incident that a move belongs to, or nil. That is the one at its own build, or else one at
// a build that the series did not run in, between its last good build and its first bad one.
func (j *judge) incidentFor(m Member, builds []*model.Build, byPlace map[int]*Incident) *Incident {
	own := j.timeline.Place(m.Move.Build)
	if byPlace[own] != nil || m.Move.Lone {
		return byPlace[own]
	}
	// A late run that measured only this series has narrowed an incident that the others still date as before.
	regular := builds[len(builds)-1]
	if found := byPlace[j.timeline.Place(regular)]; found != nil && !found.tellsApart(m.Move.Build, j.timeline) {
		return found
	}
	for place := own - 1; place > j.timeline.Place(m.Move.Previous); place-- {
		if found := byPlace[place]; found != nil && found.mayTake(m) {
			return found
		}
	}
	return nil
}

// tellsApart reports whether a member was still good at a build, or already bad before it.
func (i *Incident) tellsApart(build *model.Build, timeline *model.Timeline) bool {
	return slices.ContainsFunc(i.Members, func(m Member) bool {
		return timeline.Place(m.Move.Previous) >= timeline.Place(build) || model.InTime(m.Move.Build, build) < 0
	})
}

// mayTake decides on a series that did not run in the incident's build. To join one that was announced on an earlier
// morning is to join in silence, so the series must then be of one of its models, and at most twice as far off.
func (i *Incident) mayTake(m Member) bool {
	areConfirmed := i.confirmed != nil && m.Move.confirmed != nil
	if areConfirmed && m.Move.confirmed.RanAt()-i.confirmed.RanAt() < model.SecondsPerDay/2 {
		return true
	}
	return slices.ContainsFunc(i.Members, func(own Member) bool {
		isAlike := own.Row.Model == m.Row.Model && m.Move.weight() <= 2*own.Move.weight()
		return isAlike && !own.Move.Lone && own.Move.Over == m.Move.Over
	})
}

// settle keeps one member for each row, the largest, and finds the last build before the incident.
func (i *Incident) settle() {
	i.sortMembers()
	i.Members = model.FirstOfEach(i.Members, func(m Member) model.RowID { return m.Row.ID })
	i.Previous = slices.MinFunc(i.Members, func(a, b Member) int {
		return model.InTime(a.Move.Previous, b.Move.Previous)
	}).Move.Previous
	for _, member := range i.Members {
		if last := member.Move.Previous; model.InTime(last, i.Previous) > 0 && model.InTime(last, i.Build) < 0 {
			i.Previous = last
		}
	}
}
