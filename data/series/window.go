package series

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
func (a *Archive) findWindow(counts Filter) (wantsOlder bool) {
	a.noteBuilds(counts)
	if a.FirstBuild != "" {
		a.Window = a.WindowOfBuilds(a.FirstBuild, a.LastBuild)
		return false
	}
	end := a.To
	if end == 0 && len(a.dates) > 0 {
		end = a.dates[len(a.dates)-1]
	}
	a.Window = a.windowEndingOn(end)
	// A --to with no result in the days before it is more likely mistyped than meant.
	if a.From == 0 && a.Config.Rule.WindowDays == nil && slices.ContainsFunc(a.dates, a.inWindow) {
		ranByEnd := func(build *model.Build) bool { return a.counted[build] && build.Date <= end }
		day, enough := a.history.Reach(model.DefaultWindowBuilds, ranByEnd)
		a.Window.From = min(a.Window.From, day)
		wantsOlder = !enough
	}
	a.Window = a.Window.Over(a.builds)
	return wantsOlder
}

func (a *Archive) windowEndingOn(end model.Date) model.Window {
	if end == 0 {
		return model.Window{}
	}
	return model.Window{From: cmp.Or(a.From, end-model.Date(a.Config.Rule.Days())+1), To: end}
}

// historyStart is the first day that any row can need; 0 if that is not known, or there is no limit.
// By default, a project that builds every seventh day gets seven times the days, and so as many builds.
func (a *Archive) historyStart(window model.Window) model.Date {
	days := 7 * a.Weeks()
	if days == 0 || window.To == 0 {
		return 0
	}
	if a.HistoryWeeks == nil && len(a.Trials) > 0 {
		days = 7 * trialWeeks
	}
	if a.HistoryWeeks == nil {
		days *= window.UsualGap()
	}
	longest := 0
	for _, m := range a.Config.Models {
		longest = max(longest, m.Rule.Days())
	}
	for _, m := range a.Config.Metrics {
		longest = max(longest, m.Rule.Days())
	}
	return max(0, min(window.From, window.To-model.Date(days), window.To-model.Date(longest)+1))
}

// noteBuilds notes the dated builds that have a run which counts, their dates, and the undated files.
// If no run counts and nothing is left to read, it takes every dated build.
func (a *Archive) noteBuilds(counts Filter) {
	a.counted = map[*model.Build]bool{}
	others := map[*model.Build]bool{}
	undated := map[string]bool{}
	for _, result := range a.allResults() {
		switch {
		case result.Build.Date == 0:
			undated[result.File] = true
		case counts(result):
			a.counted[result.Build] = true
		default:
			others[result.Build] = true
		}
	}
	if len(a.counted) == 0 && len(a.unread()) == 0 {
		a.counted = others
	}
	a.undated = sortedKeys(undated)
	a.builds = slices.DeleteFunc(a.history.Builds(), func(build *model.Build) bool { return !a.counted[build] })
	a.dates = nil
	for _, build := range a.builds {
		a.dates = append(a.dates, build.Date)
	}
	slices.Sort(a.dates)
}

// WindowOfBuilds spans the builds from first to last. If either is a commit, those are the builds between the two
// in history; otherwise, those with the ids between.
func (a *Archive) WindowOfBuilds(first, last string) model.Window {
	window := model.Window{FirstBuild: first, LastBuild: last, OnlyBuilds: true}
	holds := func(build *model.Build) bool { return build.ID != "" && model.BuildBetween(build.ID, first, last) }
	if a.namesCommit(first) || a.namesCommit(last) {
		ends := model.Where(a.builds, func(build *model.Build) bool { return build.Is(first) || build.Is(last) })
		if !slices.ContainsFunc(ends, isNamed(first)) || !slices.ContainsFunc(ends, isNamed(last)) {
			return window
		}
		window.Between = [2]model.Position{ends[0].Position(), ends[len(ends)-1].Position()}
		holds = window.IsBetween
	}
	for _, build := range a.builds {
		if holds(build) {
			window.From = cmp.Or(window.From, build.Day())
			window.To = max(window.To, build.Date)
		}
	}
	return window.Over(a.builds)
}

func isNamed(name string) func(*model.Build) bool {
	return func(build *model.Build) bool { return build.Is(name) }
}

// namesCommit is false of a number that is a build's id, even if a hash begins with it.
func (a *Archive) namesCommit(name string) bool {
	isID := func(build *model.Build) bool { return build.ID == name }
	if model.IsBuildNumber(name) && slices.ContainsFunc(a.builds, isID) {
		return false
	}
	commit := name[strings.IndexByte(name, '@')+1:]
	return slices.ContainsFunc(a.builds, func(build *model.Build) bool { return build.IsOf(commit) })
}

// Terms returns the configured rule, without a direction, and the window for one metric of one model.
// For an empty metric they are the model's own.
func (a *Archive) Terms(m config.Model, metric string) (model.Rule, model.Window) {
	configured, _ := a.Config.OverridesFor(m, metric)
	window := a.Window
	if days := configured.WindowDays; days != nil && a.From == 0 && !window.OnlyBuilds && window.To != 0 {
		window = model.Window{From: window.To - model.Date(*days) + 1, To: window.To}.Over(a.builds)
	}
	return a.Rule.Over(configured).Rule(window.BuildDays()), window
}

func (a *Archive) inWindow(day model.Date) bool { return day >= a.Window.From && day <= a.Window.To }

func (a *Archive) windowHasResults() bool { return slices.ContainsFunc(a.builds, a.Window.Holds) }

// InHistory reports whether a run is dated and recent enough to be evidence, or is a trial's.
func (a *Archive) InHistory(result *results.Result) bool {
	return result.Build.Trial > 0 || result.Build.Date != 0 && result.Build.Day() >= a.since
}

// unreadBefore is the history's first day, if there are older results; otherwise 0.
func (a *Archive) unreadBefore() model.Date {
	if len(a.older) > 0 || len(a.dates) > 0 && a.dates[0] < a.since {
		return a.since
	}
	return 0
}
