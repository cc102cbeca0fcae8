package gather

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/spread"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Survey is the results on their own, without baselines.
type Survey struct {
	*collection
	groups []*group
}

// ReadSurvey reads the results and groups them by what they say they measured. Undated ones are kept.
func ReadSurvey(ctx context.Context, request Request) (*Survey, error) {
	models := append([]config.Model{{}}, request.Config.Models...)
	c, err := collect(ctx, request, models, func(*results.Result) bool { return true })
	if err != nil {
		return nil, err
	}
	if err := c.checkWindow(); err != nil && len(c.undated) == 0 {
		return nil, err
	}
	s := &Survey{collection: c, groups: c.group()}
	if err := s.keepRequested(); err != nil {
		return nil, err
	}
	c.warnings = append(c.warnings, c.spellingWarnings(nil)...)
	for _, g := range s.groups {
		var notes []model.Warning
		g.runs, notes = prepare(g.found, nil, c.Config)
		g.stated.note(g.found)
		c.warnings = append(c.warnings, slices.Concat(notes, g.stated.warnings(c.Config))...)
	}
	s.findMixtures()
	s.warnOfPartialRuns()
	return s, nil
}

// findMixtures drops the reruns of old commits, and warns of the series whose runs are not alike.
func (s *Survey) findMixtures() {
	doubted := newDoubts()
	for _, g := range s.groups {
		name := g.model + " " + g.subject.KeyFor(g.config)
		pool := newPool(g.runs, nil, s.Config)
		doubted.addReruns(name, pool, s.window)
		g.mixtures = map[string][]model.Mixture{}
		for _, metric := range g.metrics(s.Config) {
			rule, window := s.ruleFor(g.settings, metric, g.stated)
			g.mixtures[metric] = pool.mixtures(metric, rule.ZeroIsValid, window)
			doubted.add(name, g.mixtures[metric]...)
		}
	}
	s.warnings = append(s.warnings, doubted.warnings()...)
}

// warnOfPartialRuns names the files whose runs count in spite of failed requests, since a survey has no flags.
func (s *Survey) warnOfPartialRuns() {
	files := map[string]bool{}
	for _, g := range s.groups {
		for _, run := range g.runs {
			if run.FailedPct > 0 && run.Failure == "" && (run.Build.Date == 0 || s.window.Holds(run.Build)) {
				files[run.File] = true
			}
		}
	}
	if len(files) > 0 {
		limit := model.Spell(s.Read.Over(s.Config.Read).MaxFailed())
		names := words.Some(sortedKeys(files), 3, ", ")
		message := fmt.Sprintf("runs count although up to %s%% of their requests failed, in %s", limit, names)
		s.warnings = append(s.warnings, model.Warning{Message: message})
	}
}

// keepRequested leaves the groups of the models and the hardware that were asked for.
func (s *Survey) keepRequested() error {
	var all []string
	for _, g := range s.groups {
		all = append(all, g.model)
	}
	names, err := model.PickModels(s.Models, slices.Compact(all))
	if err != nil {
		return err
	}
	hardware := s.CanonicalHardware(s.Hardware)
	s.groups = slices.DeleteFunc(s.groups, func(g *group) bool {
		return !slices.Contains(names, g.model) || hardware != "" && !strings.EqualFold(g.Hardware, hardware)
	})
	if len(s.groups) == 0 {
		return fmt.Errorf("no result is for hardware %q; leave --hardware out to see which there are", s.Hardware)
	}
	return nil
}

// Header describes the survey's window, and what could not be read.
func (s *Survey) Header() model.Header { return s.newReview(nil, nil).Header }

// Series summarises each metric of each variant over the window, and over any undated runs.
func (s *Survey) Series() (series []spread.Series) {
	for _, g := range s.groups {
		setup := s.shownSetup(g)
		for _, metric := range g.metrics(s.Config) {
			if one := s.summarise(g, metric, setup); one.N+len(one.Failures) > 0 {
				series = append(series, one)
			}
		}
	}
	return series
}

// HasResultsOutsideWindow reports whether a wider window would take in more.
func (s *Survey) HasResultsOutsideWindow() bool {
	isOutside := func(day model.Date) bool { return !s.inWindow(day) }
	return slices.ContainsFunc(slices.Concat(s.dates, s.unread()), isOutside)
}

// shownSetup names the hardware, and a warm start, only where the model has others too.
func (s *Survey) shownSetup(g *group) spread.Setup {
	setup := g.Setup
	if !s.hasOtherHardware(g) {
		setup.Hardware = ""
	}
	startsOtherwise := func(other *group) bool { return other.model == g.model && other.Start != g.Start }
	if slices.ContainsFunc(s.groups, startsOtherwise) {
		setup.Start = cmp.Or(g.Start, "warm")
	}
	return setup
}

func (s *Survey) hasOtherHardware(g *group) bool {
	return slices.ContainsFunc(s.groups, func(other *group) bool {
		return other.model == g.model && other.Hardware != g.Hardware
	})
}

func (s *Survey) summarise(g *group, metric string, setup spread.Setup) spread.Series {
	rule, window := s.ruleFor(g.settings, metric, g.stated)
	series := spread.Series{Model: g.model, Config: g.config, Metric: metric, Setup: setup, Rule: rule}
	series.Unit = g.stated.unit(metric, s.Config)
	var values []float64
	for _, part := range slices.Compact([]model.Window{{}, window}) { // the zero window holds the undated runs
		judged := model.NewSeries(g.runs, metric, rule.ZeroIsValid, part)
		values = append(values, judged.In(part)...)
		series.Partial += len(judged.Partial)
		for _, drop := range judged.Drops {
			series.Failures = append(series.Failures, drop.Reason)
		}
	}
	series.Summary = stats.Summarize(values)
	return series
}

// Review gives each dated series a row without a baseline, keyed as a plain baseline file would key it.
func (s *Survey) Review(ctx context.Context) (*review.Review, error) {
	s.warnings = append(s.warnings, s.undatedWarnings()...)
	if err := s.checkWindow(); err != nil {
		return nil, err
	}
	var names []string
	rows := map[string][]*model.Row{}
	for _, g := range s.groups {
		names = append(names, g.model)
		rows[g.model] = append(rows[g.model], s.rowsOf(g)...)
	}
	if err := s.judgeSuites(ctx, rows); err != nil {
		return nil, err
	}
	return s.newReview(names, rows), nil
}

func (s *Survey) rowsOf(g *group) []*model.Row {
	dated := slices.DeleteFunc(slices.Clone(g.runs), func(run *model.Run) bool { return run.Build.Date == 0 })
	drift := model.FindDrift(dated, nil, s.window)
	key := g.subject.KeyFor(g.config)
	nameHardware := s.hasOtherHardware(g)
	var rows []*model.Row
	for _, metric := range g.metrics(s.Config) {
		rule, window := s.ruleFor(g.settings, metric, g.stated)
		series := model.NewSeries(dated, metric, rule.ZeroIsValid, window)
		if len(series.Values) == 0 {
			continue
		}
		series.Drift = drift
		series.Mixtures = g.mixtures[metric]
		address := model.Address{Test: g.modelID, Case: key, Hardware: g.Hardware, Metric: metric}
		row := &model.Row{Model: g.model, Rule: &rule, Window: window, AllSeries: []model.Series{series}}
		row.BaselineRef = model.BaselineRef{Address: address, Config: key, NameHardware: nameHardware}
		row.ID = address.ID()
		row.Judge()
		rows = append(rows, row)
	}
	return rows
}
