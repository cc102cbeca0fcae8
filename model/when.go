package model

import (
	"cmp"
	"slices"
)

// BuildWord is what a sentence calls one of the row's builds: "night" if they are nightly, and otherwise "build".
func (r *Row) BuildWord() string {
	days := r.Window.BuildDays() - len(r.Series().MissingDays(r.Window))
	if r.Window.UsualGap() == 1 && len(r.Series().In(r.Window)) <= days {
		return "night"
	}
	return "build"
}

// When places one of the series' builds: "on Jun 5" or, where that day has others, "at 9cc9af4".
func (s *Series) When(build *Build) string {
	name := cmp.Or(ShortCommit(build.Commit), build.ID)
	sharesItsDay := func(other *Build) bool { return other != build && other.Date == build.Date }
	if name != "" && slices.ContainsFunc(s.Builds, sharesItsDay) {
		return "at " + name
	}
	return "on " + build.Date.Short()
}
