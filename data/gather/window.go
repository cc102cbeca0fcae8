package gather

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

func (c *collection) windowEndingOn(end model.Date) model.Window {
	if end == 0 {
		return model.Window{}
	}
	return model.Window{From: cmp.Or(c.From, end-model.Date(c.Config.Rule.Days())+1), To: end}
}

// historyStart is the first day that any row can need; 0 if that is not known, or there is no limit.
func (c *collection) historyStart(window model.Window) model.Date {
	weeks := *cmp.Or(c.HistoryWeeks, new(model.DefaultHistoryWeeks))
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
func (c *collection) findWindow(counts func(*results.Result) bool) {
	builds, others := map[*model.Build]bool{}, map[*model.Build]bool{}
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
	c.dates, c.undated = nil, sortedKeys(undated)
	if len(builds) == 0 && len(c.unread()) == 0 {
		builds = others
	}
	var first, last model.Date
	for build := range builds {
		c.dates = append(c.dates, build.Date)
		if c.FirstBuild == "" || build.ID != "" && model.BuildBetween(build.ID, c.FirstBuild, c.LastBuild) {
			first, last = min(cmp.Or(first, build.Date), build.Date), max(last, build.Date)
		}
	}
	slices.Sort(c.dates)
	if c.FirstBuild != "" {
		c.window = model.Window{From: first, To: last, FirstBuild: c.FirstBuild, LastBuild: c.LastBuild, OnlyBuilds: true}
		return
	}
	c.window = c.windowEndingOn(cmp.Or(c.To, last))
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

// ruleFor returns the rule and the window for one metric of one model; for an empty metric, the model's own.
func (c *collection) ruleFor(m config.Model, metric string) (model.Rule, model.Window) {
	configured, zeroIsValid := c.Config.OverridesFor(m, metric)
	window := c.window
	if c.From == 0 && !window.OnlyBuilds && window.To != 0 && configured.Days() != window.Days() {
		window = model.Window{From: window.To - model.Date(configured.Days()) + 1, To: window.To}
	}
	rule := c.Rule.Over(configured).Rule(window.Days())
	rule.Better, rule.ZeroIsValid = c.Config.Direction(metric), zeroIsValid
	return rule, window
}

// EmptyError says that there is nothing to judge, and carries the warnings that may explain it.
type EmptyError struct {
	Message  string
	Warnings []model.Warning
}

func (e *EmptyError) Error() string { return e.Message }

func (c *collection) inWindow(day model.Date) bool { return day >= c.window.From && day <= c.window.To }

func (c *collection) windowHasResults() bool { return slices.ContainsFunc(c.dates, c.inWindow) }

// checkWindow refuses a window without results, and says which dates do have some.
func (c *collection) checkWindow() error {
	if c.windowHasResults() {
		return nil
	}
	var paths, spans []string
	for _, s := range c.sources {
		paths = append(paths, s.paths...)
	}
	dates := slices.Concat(c.dates, c.unread())
	slices.Sort(dates)
	for _, span := range slices.Backward(model.DateSpans(dates)) {
		spans = append(spans, span[0].String()+words.If(span[1] != span[0], " to "+span[1].String()))
	}
	where, have := strings.Join(paths, ", "), words.Some(spans, 6, ", ")
	empty := &EmptyError{Warnings: tidy(c.warnings)}
	switch {
	case len(dates) == 0 && len(c.undated) > 0:
		empty.Message = fmt.Sprintf("the results in %s have no dates; add a date column or a date: line, or put them in a folder named for the day. `variance` and `compare` work without", where)
	case len(dates) == 0:
		empty.Message = fmt.Sprintf("no readable result in %s; check the path and any warning above; docs/formats.md lists the formats", where)
	case c.FirstBuild != "":
		empty.Message = fmt.Sprintf("no result in builds %s..%s; there are results on %s; change --builds, or use --from and --to", c.FirstBuild, c.LastBuild, have)
	default:
		empty.Message = fmt.Sprintf("no result from %s to %s; there are results on %s; change --from and --to", c.window.From, max(c.window.From, c.window.To), have)
	}
	return empty
}

// inHistory reports whether a run is dated and recent enough to be evidence.
func (c *collection) inHistory(result *results.Result) bool {
	return result.Build.Date != 0 && result.Build.Date >= c.since
}
