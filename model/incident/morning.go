package incident

import (
	"cmp"
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
)

// Morning is what ran since the day before.
type Morning struct {
	Build   *model.Build // the newest state; nil if no row has a run
	Last    *model.Build // the one that ran last, which may be a late run of an older commit
	Missing []Missing
	// Cases and Series count those that have a valid run in it; Unjudged, such series without a direction.
	Cases, Series, Unjudged int
	// Unread has the files that could not be read, and may hold this build's results or a newer one's.
	Unread []model.Warning
	// Since is the first day that was read, if there are older results; otherwise 0.
	Since model.Date

	timeline *model.Timeline
	oneBuild bool // no build but Last is news
	// rounds numbers the regular builds by their place, from 0 for the newest. Builds that ran side by side, within
	// a day and with no series in common, as those of several pipelines do, are one round.
	rounds map[int]int
	next   []int // see nextPlaces
}

func newMorning(rows []*model.Row, timeline *model.Timeline, oneBuild bool) *Morning {
	m := &Morning{timeline: timeline, oneBuild: oneBuild, rounds: map[int]int{}}
	if len(timeline.Builds) == 0 {
		return m
	}
	m.next = nextPlaces(rows, timeline)
	round, top := -1, -1 // top is the place of the round's newest build
	for place, build := range slices.Backward(timeline.Builds) {
		if build.IsLate() && m.Build != nil {
			continue
		}
		shares := m.next[place] > 0 && m.next[place] <= top
		if top < 0 || shares || timeline.Builds[top].RanAt()-build.RanAt() >= model.SecondsPerDay {
			round, top = round+1, place
		}
		if round > usualRounds {
			break
		}
		m.rounds[place] = round
		if m.Build == nil || m.Build.IsLate() {
			m.Build = build
		}
	}
	m.Last = m.Build
	for _, build := range timeline.Builds {
		if build.RanAt() > m.Last.RanAt() {
			m.Last = build
		}
	}
	return m
}

// nextPlaces gives each recent build the place of the next regular one that has any of its series, or 0.
func nextPlaces(rows []*model.Row, timeline *model.Timeline) []int {
	next := make([]int, len(timeline.Builds))
	for _, row := range rows {
		for i := range row.AllSeries {
			places := recentPlaces(&row.AllSeries[i], timeline)
			for n := 1; n < len(places); n++ {
				next[places[n-1]] = min(cmp.Or(next[places[n-1]], places[n]), places[n])
			}
		}
	}
	return next
}

// recentPlaces lists the regular builds in which a series had a run, valid or not, each once and in order.
// It has the last few, and all those of the last day.
func recentPlaces(series *model.Series, timeline *model.Timeline) []int {
	var places []int
	for _, build := range slices.Backward(series.Builds) {
		age := series.Builds[len(series.Builds)-1].RanAt() - build.RanAt()
		if len(places) > usualRounds+1 && age > model.SecondsPerDay {
			break
		}
		if !build.IsLate() {
			places = append(places, timeline.Place(build))
		}
	}
	for i, drop := range series.Drops {
		if !drop.Build.IsLate() {
			places = append(places, timeline.Place(&series.Drops[i].Build))
		}
	}
	return model.SortedSet(places)
}

// round returns how many rounds ago a build ran. It reports false for a late build, and for an old one.
func (m *Morning) round(build *model.Build) (int, bool) {
	round, isRecent := m.rounds[m.timeline.Place(build)]
	return round, isRecent
}

// isCurrent reports whether a build is the newest of its pipeline: no later one has any of its series.
func (m *Morning) isCurrent(build *model.Build) bool {
	round, isRecent := m.round(build)
	return isRecent && round == 0 || !build.IsLate() && m.next[m.timeline.Place(build)] == 0
}

// has reports whether one of a series' builds is this morning's. A nightly series has one build a morning,
// though its gaps be 23 hours; one that is measured more often has those of the last 24.
func (m *Morning) has(build *model.Build, series *model.Series) bool {
	switch {
	case build == nil:
		return false
	case m.oneBuild:
		return m.timeline.Place(build) == m.timeline.Place(m.Last)
	}
	age := float64(m.Last.RanAt() - build.RanAt())
	if age >= model.SecondsPerDay {
		return false
	}
	gaps := recentGaps(series)
	isNightly := stats.Median(append(gaps, early*model.SecondsPerDay)) >= early*model.SecondsPerDay
	isNotDueAgain := age < model.SecondsPerDay/2 || len(gaps) > 0 && age < early*slices.Min(gaps)
	return !isNightly || build.IsLate() || m.isCurrent(build) || isNotDueAgain
}

// A build that comes within these shares of its series' usual gap is on time.
const early, late = 0.75, 1.25

// recentGaps lists the seconds between a series' last few regular builds.
func recentGaps(series *model.Series) []float64 {
	var gaps []float64
	var later *model.Build
	for _, build := range slices.Backward(series.Builds) {
		if len(gaps) == 2*recentBuilds {
			break
		}
		if build.IsLate() {
			continue
		}
		if later != nil {
			gaps = append(gaps, float64(later.RanAt()-build.RanAt()))
		}
		later = build
	}
	return gaps
}
