package match

import (
	"cmp"
	"slices"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
)

func (c *collection) windowEndingOn(end model.Date) model.Window {
	if end == 0 {
		return model.Window{}
	}
	return model.Window{From: cmp.Or(c.From, end-model.Date(c.Config.Rule.Days())+1), To: end}
}

// historyStart is the first day that any row can need; 0 if that is not known, or there is no limit.
func (c *collection) historyStart(window model.Window) model.Date {
	weeks := c.Weeks()
	if weeks == 0 || window.To == 0 {
		return 0
	}
	longest := 0
	for _, m := range c.Config.Models {
		longest = max(longest, m.Rule.Days())
	}
	for _, m := range c.Config.Metrics {
		longest = max(longest, m.Rule.Days())
	}
	return max(0, min(window.From, window.To-model.Date(7*weeks), window.To-model.Date(longest)+1))
}

// findWindow sets the window from the flags and from the runs read so far.
func (c *collection) findWindow(counts runFilter) {
	builds := c.noteBuilds(counts)
	if c.FirstBuild != "" {
		c.window = windowOfBuilds(builds, c.FirstBuild, c.LastBuild)
		return
	}
	end := c.To
	if end == 0 && len(c.dates) > 0 {
		end = c.dates[len(c.dates)-1]
	}
	c.window = c.windowEndingOn(end)
	for build := range builds {
		if build.ID == "" || !c.window.Holds(build) {
			continue
		}
		if c.window.FirstBuild == "" || model.CompareBuilds(build.ID, c.window.FirstBuild) < 0 {
			c.window.FirstBuild = build.ID
		}
		if model.CompareBuilds(build.ID, c.window.LastBuild) > 0 {
			c.window.LastBuild = build.ID
		}
	}
}

// noteBuilds returns the dated builds that have a run which counts, and notes their dates and the undated files.
// If no run counts and nothing is left to read, it takes every dated build.
func (c *collection) noteBuilds(counts runFilter) map[*model.Build]bool {
	builds := map[*model.Build]bool{}
	others := map[*model.Build]bool{}
	undated := map[string]bool{}
	for _, s := range c.sources {
		for _, result := range s.results {
			switch {
			case result.Build.Date == 0:
				undated[result.File] = true
			case counts(result):
				builds[result.Build] = true
			default:
				others[result.Build] = true
			}
		}
	}
	if len(builds) == 0 && len(c.unread()) == 0 {
		builds = others
	}
	c.undated = sortedKeys(undated)
	c.dates = nil
	for build := range builds {
		c.dates = append(c.dates, build.Date)
	}
	slices.Sort(c.dates)
	return builds
}

// windowOfBuilds spans the days of the builds from first to last.
func windowOfBuilds(builds map[*model.Build]bool, first, last string) model.Window {
	window := model.Window{FirstBuild: first, LastBuild: last, OnlyBuilds: true}
	for build := range builds {
		if build.ID == "" || !model.BuildBetween(build.ID, first, last) {
			continue
		}
		if window.From == 0 || build.Date < window.From {
			window.From = build.Date
		}
		window.To = max(window.To, build.Date)
	}
	return window
}

// ruleFor returns the rule and the window for one metric of one model; for an empty metric, the model's own.
func (c *collection) ruleFor(m config.Model, metric string, stated statements) (model.Rule, model.Window) {
	configured, zeroIsValid := c.Config.OverridesFor(m, metric)
	window := c.window
	if c.From == 0 && !window.OnlyBuilds && window.To != 0 && configured.Days() != window.Days() {
		window = model.Window{From: window.To - model.Date(configured.Days()) + 1, To: window.To}
	}
	rule := c.Rule.Over(configured).Rule(window.Days())
	rule.Better = stated.direction(metric, c.Config)
	rule.ZeroIsValid = *cmp.Or(zeroIsValid, new(stated.allowsZero(metric)))
	return rule, window
}

func (c *collection) inWindow(day model.Date) bool { return day >= c.window.From && day <= c.window.To }

func (c *collection) windowHasResults() bool { return slices.ContainsFunc(c.dates, c.inWindow) }

// inHistory reports whether a run is dated and recent enough to be evidence.
func (c *collection) inHistory(result *results.Result) bool {
	return result.Build.Date != 0 && result.Build.Date >= c.since
}
