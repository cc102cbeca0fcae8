package match

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"plumbline/data/results"
	"plumbline/model"
)

const secondsPerDay = 24 * 60 * 60

// cutAfterAsOf forgets the runs of the builds that ran after the one that AsOf names.
// Until that one is read, it forgets all.
func (c *collection) cutAfterAsOf() {
	if c.AsOf == "" {
		return
	}
	kept := c.buildsUpToAsOf()
	c.history.Forget(func(build *model.Build) bool { return !kept[build] })
	// An earlier build may be retried after the last day of this one. That had not happened yet.
	var lastDay int64
	for _, result := range c.allResults() {
		if kept[result.Build] && (c.asOf.ID == "" || result.Build.ID == c.asOf.ID) {
			lastDay = max(lastDay, result.At/secondsPerDay)
		}
	}
	c.laterFolders = map[string]bool{}
	for _, s := range c.sources {
		s.results = slices.DeleteFunc(s.results, func(result *results.Result) bool {
			later := !kept[result.Build] || result.At/secondsPerDay > lastDay
			folder := path.Dir(result.File)
			if onlyLater, seen := c.laterFolders[folder]; !seen || onlyLater {
				c.laterFolders[folder] = later
			}
			return later
		})
	}
}

// buildsUpToAsOf sets asOf to the last build that has that id or commit, or else to the end of that day.
// It returns the builds that had begun by then.
func (c *collection) buildsUpToAsOf() map[*model.Build]bool {
	builds := c.history.Builds()
	var day model.Date
	hasID := slices.ContainsFunc(builds, func(build *model.Build) bool { return build.ID == c.AsOf })
	isDay := !hasID && day.UnmarshalText([]byte(c.AsOf)) == nil
	c.asOf = nil
	if isDay {
		c.asOf = &model.Build{Date: day}
	}
	for _, build := range builds {
		if !isDay && build.Is(c.AsOf) && (!hasID || build.ID == c.AsOf) {
			c.asOf = build
		}
	}
	kept := map[*model.Build]bool{}
	if c.asOf == nil {
		return kept
	}
	passed := false
	for _, build := range builds {
		// Each model may have its own part of the build.
		isPart := build.ID != "" && build.ID == c.asOf.ID && c.asOf.Date-build.Date < results.ReusedAfterDays
		isItself := isPart || build == c.asOf
		kept[build] = isItself || !passed && build.Date <= c.asOf.Date
		passed = passed || isItself
	}
	return kept
}

// finishAsOf refuses a build that is not there, and forgets the warnings about the files of later ones.
func (c *collection) finishAsOf() error {
	if c.AsOf == "" {
		return nil
	}
	if c.asOf == nil {
		return fmt.Errorf("no result is of a build, a commit or a date %q; check --build", c.AsOf)
	}
	isNumber := func(name string) bool { return name != "" && strings.Trim(name, "0123456789") == "" }
	isLaterBuild := func(name string) bool {
		return isNumber(name) && isNumber(c.asOf.ID) && model.CompareBuilds(name, c.asOf.ID) > 0
	}
	c.warnings = slices.DeleteFunc(c.warnings, func(warning model.Warning) bool {
		folder := path.Dir(warning.File)
		if onlyLater, hasRuns := c.laterFolders[folder]; hasRuns {
			return onlyLater
		}
		return slices.ContainsFunc(strings.Split(folder, "/"), isLaterBuild)
	})
	return nil
}
