package match

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
)

// findWindow sets the window from the flags and from the runs read so far.
// It reports whether the window would reach further back if older results were read.
func (c *collection) findWindow(counts runFilter) (wantsOlder bool) {
	c.noteBuilds(counts)
	if c.FirstBuild != "" {
		c.window = c.WindowOfBuilds(c.FirstBuild, c.LastBuild)
		return false
	}
	end := c.To
	if end == 0 && len(c.dates) > 0 {
		end = c.dates[len(c.dates)-1]
	}
	c.window = c.windowEndingOn(end)
	// A --to with no result in the days before it is more likely mistyped than meant.
	if c.From == 0 && c.Config.Rule.WindowDays == nil && slices.ContainsFunc(c.dates, c.inWindow) {
		ranByEnd := func(build *model.Build) bool { return c.counted[build] && build.Date <= end }
		day, enough := c.history.Reach(model.DefaultWindowBuilds, ranByEnd)
		c.window.From = min(c.window.From, day)
		wantsOlder = !enough
	}
	c.window = c.window.Over(c.builds)
	return wantsOlder
}

func (c *collection) windowEndingOn(end model.Date) model.Window {
	if end == 0 {
		return model.Window{}
	}
	return model.Window{From: cmp.Or(c.From, end-model.Date(c.Config.Rule.Days())+1), To: end}
}

// historyStart is the first day that any row can need; 0 if that is not known, or there is no limit.
// By default, a project that builds every seventh day gets seven times the days, and so as many builds.
func (c *collection) historyStart(window model.Window) model.Date {
	days := 7 * c.Weeks()
	if days == 0 || window.To == 0 {
		return 0
	}
	if c.HistoryWeeks == nil {
		days *= window.UsualGap()
	}
	longest := 0
	for _, m := range c.Config.Models {
		longest = max(longest, m.Rule.Days())
	}
	for _, m := range c.Config.Metrics {
		longest = max(longest, m.Rule.Days())
	}
	return max(0, min(window.From, window.To-model.Date(days), window.To-model.Date(longest)+1))
}

// noteBuilds notes the dated builds that have a run which counts, their dates, and the undated files.
// If no run counts and nothing is left to read, it takes every dated build.
func (c *collection) noteBuilds(counts runFilter) {
	c.counted = map[*model.Build]bool{}
	others := map[*model.Build]bool{}
	undated := map[string]bool{}
	for _, result := range c.allResults() {
		switch {
		case result.Build.Date == 0:
			undated[result.File] = true
		case counts(result):
			c.counted[result.Build] = true
		default:
			others[result.Build] = true
		}
	}
	if len(c.counted) == 0 && len(c.unread()) == 0 {
		c.counted = others
	}
	c.undated = sortedKeys(undated)
	c.builds = slices.DeleteFunc(c.history.Builds(), func(build *model.Build) bool { return !c.counted[build] })
	c.dates = nil
	for _, build := range c.builds {
		c.dates = append(c.dates, build.Date)
	}
	slices.Sort(c.dates)
}

// WindowOfBuilds spans the builds from first to last. If either is a commit, those are the builds between the two
// in history; otherwise, those with the ids between.
func (c *collection) WindowOfBuilds(first, last string) model.Window {
	window := model.Window{FirstBuild: first, LastBuild: last, OnlyBuilds: true}
	holds := func(build *model.Build) bool { return build.ID != "" && model.BuildBetween(build.ID, first, last) }
	if c.namesCommit(first) || c.namesCommit(last) {
		isEnd := func(build *model.Build) bool { return build.Is(first) || build.Is(last) }
		ends := slices.DeleteFunc(slices.Clone(c.builds), func(build *model.Build) bool { return !isEnd(build) })
		if !slices.ContainsFunc(ends, isNamed(first)) || !slices.ContainsFunc(ends, isNamed(last)) {
			return window
		}
		window.Between = [2]model.Position{ends[0].Position(), ends[len(ends)-1].Position()}
		holds = window.IsBetween
	}
	for _, build := range c.builds {
		if holds(build) {
			window.From = cmp.Or(window.From, build.Day())
			window.To = max(window.To, build.Date)
		}
	}
	return window.Over(c.builds)
}

func isNamed(name string) func(*model.Build) bool {
	return func(build *model.Build) bool { return build.Is(name) }
}

// namesCommit is false of a number that is a build's id, even if a hash begins with it.
func (c *collection) namesCommit(name string) bool {
	isID := func(build *model.Build) bool { return build.ID == name }
	if strings.Trim(name, "0123456789") == "" && slices.ContainsFunc(c.builds, isID) {
		return false
	}
	commit := name[strings.IndexByte(name, '@')+1:]
	return slices.ContainsFunc(c.builds, func(build *model.Build) bool { return build.IsOf(commit) })
}

// ruleFor returns the rule and the window for one metric of one model; for an empty metric, the model's own.
func (c *collection) ruleFor(m config.Model, metric string, stated statements) (model.Rule, model.Window) {
	configured, zeroIsValid := c.Config.OverridesFor(m, metric)
	window := c.window
	if days := configured.WindowDays; days != nil && c.From == 0 && !window.OnlyBuilds && window.To != 0 {
		window = model.Window{From: window.To - model.Date(*days) + 1, To: window.To}.Over(c.builds)
	}
	rule := c.Rule.Over(configured).Rule(window.BuildDays())
	rule.Better = stated.direction(metric, c.Config)
	rule.ZeroIsValid = *cmp.Or(zeroIsValid, new(stated.allowsZero(metric)))
	return rule, window
}

func (c *collection) inWindow(day model.Date) bool { return day >= c.window.From && day <= c.window.To }

func (c *collection) windowHasResults() bool { return slices.ContainsFunc(c.builds, c.window.Holds) }

// inHistory reports whether a run is dated and recent enough to be evidence.
func (c *collection) inHistory(result *results.Result) bool {
	return result.Build.Date != 0 && result.Build.Day() >= c.since
}

// unreadBefore is the history's first day, if there are older results; otherwise 0.
func (c *collection) unreadBefore() model.Date {
	if len(c.unread()) > 0 || len(c.dates) > 0 && c.dates[0] < c.since {
		return c.since
	}
	return 0
}
