package match

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"plumbline/data/results"
	"plumbline/model"
)

// cutAfterAsOf forgets the runs of the builds after the one that AsOf names. Until that one is read, it forgets all.
func (c *collection) cutAfterAsOf() {
	if c.AsOf == "" {
		return
	}
	c.asOf = c.findAsOf()
	lastDay := c.lastDayOfAsOf()
	c.laterFolders = map[string]bool{}
	for _, s := range c.sources {
		s.results = slices.DeleteFunc(s.results, func(result *results.Result) bool {
			later := c.isAfterAsOf(result.Build) || result.At/secondsPerDay > lastDay
			folder := path.Dir(result.File)
			if onlyLater, seen := c.laterFolders[folder]; !seen || onlyLater {
				c.laterFolders[folder] = later
			}
			return later
		})
	}
}

const secondsPerDay = 24 * 60 * 60

// lastDayOfAsOf is the last day on which that build ran. A later retry of an earlier build had not happened yet.
func (c *collection) lastDayOfAsOf() int64 {
	var last int64
	for _, s := range c.sources {
		for _, result := range s.results {
			if c.asOf != nil && c.asOf.ID != "" && result.Build.ID == c.asOf.ID {
				last = max(last, result.At/secondsPerDay)
			}
		}
	}
	return cmp.Or(last, math.MaxInt64)
}

func (c *collection) isAfterAsOf(build *model.Build) bool {
	if c.asOf == nil {
		return true
	}
	isItself := build.ID != "" && build.ID == c.asOf.ID
	return !isItself && model.InTime(build, c.asOf) > 0
}

// findAsOf returns the build with that id, or else the end of that day, or else the newest build of that commit.
func (c *collection) findAsOf() *model.Build {
	const shortestCommit = 7
	day, commit, _ := strings.Cut(c.AsOf, "@")
	var date model.Date
	if date.UnmarshalText([]byte(day)) != nil {
		commit = c.AsOf
	}
	var byID, byCommit *model.Build
	for _, s := range c.sources {
		for _, result := range s.results {
			build := result.Build
			if build.ID == c.AsOf && (byID == nil || model.InTime(build, byID) < 0) {
				byID = build
			}
			abbreviated := len(commit) >= shortestCommit && strings.HasPrefix(build.Commit, commit)
			matches := build.Commit == c.AsOf || abbreviated && (date == 0 || date == build.Date)
			if matches && (byCommit == nil || model.InTime(build, byCommit) > 0) {
				byCommit = build
			}
		}
	}
	if byID == nil && date != 0 && commit == "" {
		return &model.Build{Date: date, Start: math.MaxInt64}
	}
	return cmp.Or(byID, byCommit)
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
