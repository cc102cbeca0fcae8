package model

import (
	"maps"
	"slices"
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
