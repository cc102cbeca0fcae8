package series

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"plumbline/data/results"
	"plumbline/model"
)

// cutAfterAsOf forgets the runs of the builds that ran after the one that AsOf names.
// Until that one is read, it forgets all.
func (a *Archive) cutAfterAsOf() {
	if a.AsOf == "" {
		return
	}
	kept := a.buildsUpToAsOf()
	a.history.Forget(func(build *model.Build) bool { return !kept[build] })
	// An earlier build may be retried after the last day of this one. That had not happened yet.
	var lastDay int64
	for _, result := range a.allResults() {
		if kept[result.Build] && (a.asOf.ID == "" || result.Build.ID == a.asOf.ID) {
			lastDay = max(lastDay, result.At/model.SecondsPerDay)
		}
	}
	a.laterFolders = map[string]bool{}
	for _, s := range a.Sources {
		s.Results = slices.DeleteFunc(s.Results, func(result *results.Result) bool {
			later := !kept[result.Build] || result.At/model.SecondsPerDay > lastDay
			folder := path.Dir(result.File)
			if onlyLater, seen := a.laterFolders[folder]; !seen || onlyLater {
				a.laterFolders[folder] = later
			}
			return later
		})
	}
}

// buildsUpToAsOf sets asOf to the last build that has that id or commit, or else to the end of that day.
// It returns the builds that had begun by then.
func (a *Archive) buildsUpToAsOf() map[*model.Build]bool {
	builds := a.history.Builds()
	var day model.Date
	hasID := slices.ContainsFunc(builds, func(build *model.Build) bool { return build.ID == a.AsOf })
	isDay := !hasID && day.UnmarshalText([]byte(a.AsOf)) == nil
	a.asOf = nil
	if isDay {
		a.asOf = &model.Build{Date: day}
	}
	for _, build := range builds {
		if !isDay && build.Is(a.AsOf) && (!hasID || build.ID == a.AsOf) {
			a.asOf = build
		}
	}
	kept := map[*model.Build]bool{}
	if a.asOf == nil {
		return kept
	}
	passed := false
	for _, build := range builds {
		// Each model may have its own part of the build.
		isPart := build.ID != "" && build.ID == a.asOf.ID && a.asOf.Date-build.Date < results.ReusedAfterDays
		isItself := isPart || build == a.asOf
		kept[build] = isItself || !passed && build.Date <= a.asOf.Date
		passed = passed || isItself
	}
	return kept
}

// finishAsOf refuses a build that is not there, and forgets the warnings about the files of later ones.
func (a *Archive) finishAsOf() error {
	if a.AsOf == "" {
		return nil
	}
	if a.asOf == nil {
		return fmt.Errorf("no result is of a build, a commit or a date %q; check --build", a.AsOf)
	}
	isLaterBuild := func(name string) bool {
		return model.IsBuildNumber(name) && model.IsBuildNumber(a.asOf.ID) && model.CompareBuilds(name, a.asOf.ID) > 0
	}
	a.warnings = slices.DeleteFunc(a.warnings, func(warning model.Warning) bool {
		folder := path.Dir(warning.File)
		if onlyLater, hasRuns := a.laterFolders[folder]; hasRuns {
			return onlyLater
		}
		return slices.ContainsFunc(strings.Split(folder, "/"), isLaterBuild)
	})
	return nil
}
