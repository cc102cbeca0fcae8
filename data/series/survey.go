package series

import (
	"context"
	"fmt"
	"math"
	"slices"

	"plumbline/data/config"
	"plumbline/data/meaning"
	"plumbline/data/parallel"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/spread"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Survey sums up results on their own, dated or not. Its Header has every warning once it has done so.
type Survey struct {
	*Archive
	groups   []*Group
	hintsFor func(*Group) Hints
}

// ReadSurvey reads the results of the models and the hardware that the query asks for.
func ReadSurvey(ctx context.Context, query Query, hintsFor func(*Group) Hints) (*Survey, error) {
	models := append([]config.Model{{}}, query.Config.Models...)
	a, err := Read(ctx, query, models, func(*results.Result) bool { return true })
	if err != nil {
		return nil, err
	}
	if err := a.CheckWindow(); err != nil && len(a.undated) == 0 {
		return nil, err
	}
	groups := a.Groups(func(result *results.Result) bool { return result.Build.Date == 0 || a.InHistory(result) })
	if len(groups) == 0 {
		return nil, a.NoHardwareError()
	}
	all := words.Each(groups, func(g *Group) string { return g.model })
	names, err := model.PickModels(a.Models, slices.Compact(all))
	if err != nil {
		return nil, err
	}
	groups = slices.DeleteFunc(groups, func(g *Group) bool { return !slices.Contains(names, g.model) })
	a.Warn(a.SpellingWarnings(nil)...)
	a.Release() // the groups have the results now
	return &Survey{Archive: a, groups: groups, hintsFor: hintsFor}, nil
}

// examined is what one group gives.
type examined struct {
	series   []spread.Series
	mixtures []model.Mixture
	partial  []string // the files of runs that count in spite of failed requests
	warnings []model.Warning
}

// Periods says to which period each build belongs, if to any.
type Periods map[*model.Build]spread.Period

// divide gives the runs of each period. Without periods, the window and the undated runs are the only one.
func (p Periods) divide(runs []*model.Run, window model.Window) [][]*model.Run {
	isOutside := func(run *model.Run) bool {
		if p == nil {
			return run.Build.Date != 0 && !window.Holds(run.Build)
		}
		return p[run.Build].Name == ""
	}
	if p == nil && len(runs) > 0 && !slices.ContainsFunc(runs, isOutside) {
		return [][]*model.Run{runs}
	}
	runs = model.Without(runs, isOutside)
	return model.GroupBy(runs, func(run *model.Run) spread.Period { return p[run.Build] })
}

// Builds lists every build that was read, in history's order.
func (s *Survey) Builds() []*model.Build { return s.history.Builds() }

// Series summarises each series over the window, and over any undated runs.
func (s *Survey) Series(ctx context.Context) ([]spread.Series, error) { return s.SeriesBy(ctx, nil) }

// SeriesByBuild summarises each build of the window by itself.
func (s *Survey) SeriesByBuild(ctx context.Context) ([]spread.Series, error) {
	builds := slices.DeleteFunc(s.Builds(), func(build *model.Build) bool {
		return build.Key() == "" || build.Date != 0 && !s.Window.Holds(build)
	})
	order := map[string]int{}
	sharing := map[string]int{}
	for _, build := range builds {
		if _, seen := order[build.ExactKey()]; !seen {
			order[build.ExactKey()] = len(order)
			sharing[build.Key()]++
		}
	}
	periods := Periods{}
	for _, build := range builds {
		name := build.Key()
		if sharing[name] > 1 {
			name = build.ExactKey()
		}
		periods[build] = spread.Period{Name: name, Order: order[build.ExactKey()]}
	}
	return s.SeriesBy(ctx, periods)
}

// SeriesBy summarises each series over each period, the earlier periods first.
func (s *Survey) SeriesBy(ctx context.Context, periods Periods) ([]spread.Series, error) {
	found := make([]examined, len(s.groups))
	buffers := make([]results.RunBuffer, parallel.Workers())
	examine := func(worker, i int) { found[i] = s.examine(s.groups[i], periods, &buffers[worker]) }
	if err := parallel.For(ctx, len(found), examine); err != nil {
		return nil, err
	}
	series := make([][]spread.Series, len(found))
	var partial []string
	doubts := Doubts{}
	for i, own := range found {
		series[i] = own.series
		partial = append(partial, own.partial...)
		doubts.Add(s.groups[i].model+" "+s.groups[i].Place("").Config, own.mixtures...)
		s.Warn(own.warnings...)
	}
	s.Warn(doubts.Warnings()...)
	if len(partial) > 0 {
		limit := model.Spell(s.Read.Over(s.Config.Read).MaxFailed())
		const counted = "runs count although up to %s%% of their requests failed, in %s"
		s.Warn(model.Warning{Message: fmt.Sprintf(counted, limit, words.Some(model.SortedSet(partial), 3, ", "))})
	}
	all := slices.Concat(series...)
	slices.SortStableFunc(all, func(a, b spread.Series) int { return a.Period.Order - b.Period.Order })
	return all, nil
}

// examine keeps none of a group's runs, so that few are in memory at a time.
func (s *Survey) examine(g *Group, periods Periods, buffer *results.RunBuffer) examined {
	hints := s.hintsFor(g)
	hints.buffer = buffer
	pool := s.Pool(g.Settings, [][]*results.Result{g.Results}, hints)
	metrics := pool.Measures()
	found := examined{warnings: pool.Warnings, series: make([]spread.Series, 0, len(metrics))}
	for _, metric := range metrics {
		rule, window := pool.Terms(metric)
		found.mixtures = append(found.mixtures, pool.mixtures(0, metric)...)
		for _, runs := range periods.divide(pool.loads[0].runsOf(metric), window) {
			for _, run := range runs {
				if run.FailedPct > 0 && run.Failure == "" {
					found.partial = append(found.partial, run.File)
				}
			}
			own := spread.Series{Model: g.model, Config: g.config, Metric: metric, Setup: g.shown, Rule: *rule}
			own.Period = periods[runs[0].Build]
			own.Unit = pool.unit(metric)
			summarise(&own, runs)
			if own.N+len(own.Failures) > 0 {
				found.series = append(found.series, own)
			}
		}
	}
	return found
}

var always = model.Window{To: math.MaxInt32}

// summarise takes a value from each build, as everywhere else. Of a period that is one build, it takes that
// build's repeats, which are all that can give it an interval.
func summarise(into *spread.Series, runs []*model.Run) {
	whole := model.NewSeries(runs, into.Metric, into.Rule.ZeroIsValid, always)
	for _, drop := range whole.Drops {
		into.Failures = append(into.Failures, drop.Reason)
	}
	into.Partial = len(whole.Partial)
	values := whole.Values
	if into.Period.Name != "" && len(values) == 1 && runs[0].Repeated {
		values = nil
		for _, run := range runs {
			if value, isValid := run.Sample(into.Metric, into.Rule.ZeroIsValid); isValid {
				values = append(values, value)
			}
		}
	}
	into.Summary = stats.Summarize(values)
}

// FirstBaselines gives a place in a plain baseline file to each series that has a valid value, dated or not.
// It also names the settings, such as concurrency, that put the runs of one series at separate levels.
func (s *Survey) FirstBaselines() (places []model.BaselineRef, splitBy []string) {
	doubts := Doubts{}
	for _, g := range s.groups {
		pool := s.Pool(g.Settings, [][]*results.Result{g.Results}, s.hintsFor(g))
		s.Warn(pool.Warnings...)
		for _, metric := range pool.Measures() {
			if own := pool.Series(0, metric); len(own.Values) > 0 {
				places = append(places, g.Place(metric))
				doubts.Add(g.model+" "+g.Place(metric).Config, own.Mixtures...)
				if apart := own.SeparateLevels(); apart != nil && meaning.IsSetting(apart.Name) {
					splitBy = append(splitBy, apart.Name)
				}
			}
		}
	}
	s.Warn(doubts.Warnings()...)
	return places, model.SortedSet(splitBy)
}

// Days lists the days of the history that have a run, ascending.
func (s *Survey) Days() []model.Date { return slices.Compact(slices.Clone(s.dates)) }

// HasResultsOutsideWindow reports whether a wider window would take in more.
func (s *Survey) HasResultsOutsideWindow() bool {
	isOutside := func(day model.Date) bool { return !s.inWindow(day) }
	return slices.ContainsFunc(slices.Concat(s.dates, s.older), isOutside)
}
