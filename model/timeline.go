package model

import (
	"maps"
	"slices"

	"plumbline/model/change"
)

// Timeline numbers the builds of some series in history's order, from 0.
// Builds are told apart by their id, or else by their commit and day.
type Timeline struct {
	Builds  []*Build
	places  map[buildKey]int
	firstOn map[Date]*Build // the first build to run on each day
}

type buildKey struct {
	date       Date
	id, commit string
}

func keyOf(build *Build) buildKey {
	if build.ID != "" {
		return buildKey{date: build.Date, id: build.ID}
	}
	return buildKey{date: build.Date, commit: build.Commit}
}

// NewTimeline takes in every build in which a row had a run, even one that was dropped.
func NewTimeline(rows []*Row) *Timeline {
	earliest := map[buildKey]*Build{}
	seen := map[*Build]bool{}
	add := func(build *Build) {
		if seen[build] {
			return
		}
		seen[build] = true
		if other := earliest[keyOf(build)]; other == nil || InTime(build, other) < 0 {
			earliest[keyOf(build)] = build
		}
	}
	for _, row := range rows {
		for _, series := range row.AllSeries {
			for _, build := range series.Builds {
				add(build)
			}
			for i := range series.Drops {
				add(&series.Drops[i].Build)
			}
		}
	}
	t := &Timeline{Builds: slices.SortedFunc(maps.Values(earliest), InTime), places: map[buildKey]int{}}
	t.firstOn = map[Date]*Build{}
	for place, build := range t.Builds {
		t.places[keyOf(build)] = place
		if first := t.firstOn[build.Date]; first == nil || build.Start < first.Start {
			t.firstOn[build.Date] = build
		}
	}
	return t
}

// Place returns a build's number.
func (t *Timeline) Place(build *Build) int { return t.places[keyOf(build)] }

// Name is the build's Key, with its commit added unless it was the first to run on its day.
func (t *Timeline) Name(build *Build) string {
	if first := t.firstOn[build.Date]; first != nil && keyOf(first) != keyOf(build) {
		return build.ExactKey()
	}
	return build.Key()
}

// JoinParallel gives one number to builds of one day that follow each other and share no case, as those of
// several pipelines do. The last of them stands for all.
func (t *Timeline) JoinParallel(rows []*Row) {
	sameDay := func(a, b *Build) bool { return a.Date == b.Date }
	if len(slices.CompactFunc(slices.Clone(t.Builds), sameDay)) == len(t.Builds) {
		return
	}
	lastShared := make([]int, len(t.Builds)) // for each build, one past the latest earlier one that shares a row
	for _, row := range rows {
		for _, series := range row.AllSeries {
			places := t.placesOf(series)
			for i := 1; i < len(places); i++ {
				lastShared[places[i]] = max(lastShared[places[i]], places[i-1]+1)
			}
		}
	}
	var joined []*Build
	numbers := make([]int, len(t.Builds))
	first := 0
	for place, build := range t.Builds {
		if place == 0 || build.Date != t.Builds[first].Date || lastShared[place] > first {
			first = place
			joined = append(joined, nil)
		}
		numbers[place] = len(joined) - 1
		joined[numbers[place]] = build
	}
	for key, place := range t.places {
		t.places[key] = numbers[place]
	}
	t.Builds = joined
}

// placesOf lists the builds in which a series had a run, valid or not, each once and in order.
func (t *Timeline) placesOf(series Series) []int {
	places := make([]int, 0, len(series.Builds)+len(series.Drops))
	for _, build := range series.Builds {
		places = append(places, t.Place(build))
	}
	for i := range series.Drops {
		places = append(places, t.Place(&series.Drops[i].Build))
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// ByBuild returns a series with one value for each of its builds, as the detector takes it.
// Runs that share a build, as those of one day do where nothing names builds, are averaged.
func (t *Timeline) ByBuild(series *Series, better Direction) change.Series {
	out := change.Series{Builds: make([]int, 0, len(series.Values)), Values: make([]float64, 0, len(series.Values))}
	switch better {
	case Lower:
		out.Better = change.LowerIsBetter
	case Higher:
		out.Better = change.HigherIsBetter
	}
	runs := 0
	for i, build := range series.Builds {
		place, last := t.Place(build), len(out.Builds)-1
		if last >= 0 && place <= out.Builds[last] {
			runs++
			out.Values[last] += (series.Values[i] - out.Values[last]) / float64(runs)
			continue
		}
		runs = 1
		out.Builds = append(out.Builds, place)
		out.Values = append(out.Values, series.Values[i])
	}
	return out
}
