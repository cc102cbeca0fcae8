// Package gather joins configuration, baseline files and results into rows.
package gather

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// Request says what to read and how to judge it.
type Request struct {
	Config *config.Config
	config.Inputs
	Progress *results.Progress // optional
	// CommonResultsOnly keeps Results from replacing a model's own, even where Models names it.
	CommonResultsOnly bool
}

// BaselinePaths returns the flags' baselines, or else the configuration's.
func (r Request) BaselinePaths() []string {
	if len(r.Baselines) > 0 {
		return r.Baselines
	}
	return r.Config.Baselines
}

// ErrNoResults marks a request that names no results.
var ErrNoResults = errors.New("no results are named; give --results PATH, or set results in plumbline.toml (`plumbline init` writes one; `plumbline demo` needs neither)")

// resultPaths returns where a model's results are. Its own replace the common ones,
// unless the flags name both the model and the results.
func (r Request) resultPaths(m config.Model) []string {
	switch {
	case len(r.Results) > 0 && (len(m.Results) == 0 || len(r.Models) > 0 && !r.CommonResultsOnly):
		return r.Results
	case len(m.Results) > 0:
		return m.Results
	}
	return r.Config.Results
}

// HasResultsFor reports whether the place that a model reads its results from is there.
func (r Request) HasResultsFor(modelName string) bool {
	return slices.ContainsFunc(r.resultPaths(settingsOf(modelName, r.Config)), exists)
}

// source is one set of result paths, which one or more models read.
type source struct {
	paths   []string
	scanner *results.Scanner
	results []*results.Result
}

// collection is every run of the history, and the window.
type collection struct {
	Request
	sources  []*source
	window   model.Window
	since    model.Date // where the history starts; 0 for all of it
	dates    []model.Date
	undated  []string // files whose runs have no date
	warnings []model.Warning
}

// collect reads the results of some models. counts says which runs may set the window's end.
func collect(ctx context.Context, request Request, models []config.Model, counts func(*results.Result) bool) (*collection, error) {
	c := &collection{Request: request}
	if c.Progress == nil {
		c.Progress = &results.Progress{}
	}
	reading := request.Read.Over(request.Config.Read)
	for _, m := range models {
		paths := request.resultPaths(m)
		if len(paths) == 0 || c.sourceOf(m) != nil {
			continue
		}
		// A model's own results are often on its owner's machine alone.
		if len(request.Models) == 0 && len(m.Results) > 0 && !slices.ContainsFunc(paths, exists) {
			c.warnings = append(c.warnings, model.Warning{File: filepath.ToSlash(paths[0]), Skipped: true,
				Message: fmt.Sprintf("skipped: the results of %s are not here; its owner can run `plumbline start --refresh --model %s`", m.Name, words.ShellQuote(m.Name))})
			continue
		}
		scanner, err := results.NewScanner(ctx, paths, results.Options{DateOrder: reading.DateOrder, Decimal: reading.Mark()})
		if err != nil {
			return nil, err
		}
		c.sources = append(c.sources, &source{paths: paths, scanner: scanner})
	}
	if len(c.sources) == 0 {
		return nil, ErrNoResults
	}
	// File names give a first guess at the window; the runs then say whether to go further back.
	end := request.To
	if unread := c.unread(); end == 0 && len(unread) > 0 {
		end = unread[len(unread)-1]
	}
	for since := c.historyStart(c.windowEndingOn(end)); ; since = c.since {
		if err := c.readSince(ctx, since); err != nil {
			return nil, err
		}
		c.findWindow(counts)
		if c.since = c.historyStart(c.window); c.since >= since {
			break
		}
	}
	for _, s := range c.sources {
		c.warnings = append(c.warnings, s.scanner.Warnings()...)
	}
	return c, nil
}

func (c *collection) sourceOf(m config.Model) *source {
	paths := c.resultPaths(m)
	if at := slices.IndexFunc(c.sources, func(s *source) bool { return slices.Equal(s.paths, paths) }); at >= 0 {
		return c.sources[at]
	}
	return nil
}

func (c *collection) unread() []model.Date {
	var dates []model.Date
	for _, s := range c.sources {
		dates = append(dates, s.scanner.Unread()...)
	}
	slices.Sort(dates)
	return dates
}

func (c *collection) readSince(ctx context.Context, since model.Date) error {
	for _, s := range c.sources {
		if err := s.scanner.ReadSince(ctx, since, c.Progress); err != nil {
			return err
		}
		s.results = s.scanner.Results()
	}
	return nil
}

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
	nights, others := map[*model.Night]bool{}, map[*model.Night]bool{}
	undated := map[string]bool{}
	for _, s := range c.sources {
		for _, result := range s.results {
			switch {
			case result.Night.Date == 0:
				undated[result.File] = true
			case counts(result):
				nights[result.Night] = true
			default:
				others[result.Night] = true
			}
		}
	}
	c.dates, c.undated = nil, sortedKeys(undated)
	if len(nights) == 0 && len(c.unread()) == 0 {
		nights = others
	}
	var first, last model.Date
	for night := range nights {
		c.dates = append(c.dates, night.Date)
		if c.FirstBuild == "" || night.Build != "" && model.BuildBetween(night.Build, c.FirstBuild, c.LastBuild) {
			first, last = min(cmp.Or(first, night.Date), night.Date), max(last, night.Date)
		}
	}
	slices.Sort(c.dates)
	if c.FirstBuild != "" {
		c.window = model.Window{From: first, To: last, FirstBuild: c.FirstBuild, LastBuild: c.LastBuild, OnlyBuilds: true}
		return
	}
	c.window = c.windowEndingOn(cmp.Or(c.To, last))
	for night := range nights {
		if night.Build == "" || !c.window.Holds(night) {
			continue
		}
		if c.window.FirstBuild == "" || model.CompareBuilds(night.Build, c.window.FirstBuild) < 0 {
			c.window.FirstBuild = night.Build
		}
		if model.CompareBuilds(night.Build, c.window.LastBuild) > 0 {
			c.window.LastBuild = night.Build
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

// checkWindow refuses a window without results, and says which dates do have some.
func (c *collection) checkWindow() error {
	if slices.ContainsFunc(c.dates, func(d model.Date) bool { return d >= c.window.From && d <= c.window.To }) {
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
	return result.Night.Date != 0 && result.Night.Date >= c.since
}
