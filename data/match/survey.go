package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/parallel"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/spread"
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
	s.noteSetups()
	for _, source := range c.sources {
		source.results = nil // the groups have them now
	}
	notes := &surveyNotes{doubted: newDoubts(), partial: map[string]bool{}}
	buffers := make([]results.RunBuffer, parallel.Workers())
	err = parallel.For(ctx, len(s.groups), func(worker, i int) { s.examine(s.groups[i], &buffers[worker], notes) })
	if err != nil {
		return nil, err
	}
	s.warnings = slices.Concat(s.warnings, notes.warnings, notes.doubted.warnings(), s.partialWarnings(notes.partial))
	return s, nil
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
func (s *Survey) Series() []spread.Series {
	count := 0
	for _, g := range s.groups {
		count += len(g.metrics)
	}
	all := make([]spread.Series, 0, count)
	for _, g := range s.groups {
		for i, own := range g.tallies {
			if own.N+len(own.failures) == 0 {
				continue
			}
			series := s.emptySeries(g, g.metrics[i])
			series.Summary = own.Summary
			series.Failures = own.failures
			series.Partial = own.partial
			all = append(all, series)
		}
	}
	return all
}

// HasResultsOutsideWindow reports whether a wider window would take in more.
func (s *Survey) HasResultsOutsideWindow() bool {
	isOutside := func(day model.Date) bool { return !s.inWindow(day) }
	return slices.ContainsFunc(slices.Concat(s.dates, s.unread()), isOutside)
}

// noteSetups has each group show its hardware, and a warm start, only where the model has others too.
func (s *Survey) noteSetups() {
	first := map[string]*group{}
	hardwareDiffers, startDiffers := map[string]bool{}, map[string]bool{}
	for _, g := range s.groups {
		first[g.model] = cmp.Or(first[g.model], g)
		hardwareDiffers[g.model] = hardwareDiffers[g.model] || g.Hardware != first[g.model].Hardware
		startDiffers[g.model] = startDiffers[g.model] || g.Start != first[g.model].Start
	}
	for _, g := range s.groups {
		g.shown = g.Setup
		g.hasOtherHardware = hardwareDiffers[g.model]
		if !g.hasOtherHardware {
			g.shown.Hardware = ""
		}
		if startDiffers[g.model] {
			g.shown.Start = cmp.Or(g.Start, "warm")
		}
	}
}

// emptySeries describes one of a group's series, without its figures.
func (s *Survey) emptySeries(g *group, metric string) spread.Series {
	rule, _ := s.ruleFor(g.settings, metric, g.stated)
	unit := g.stated.unit(metric, s.Config)
	return spread.Series{Model: g.model, Config: g.config, Metric: metric, Setup: g.shown, Rule: rule, Unit: unit}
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
	dated := slices.DeleteFunc(slices.Clone(s.runsOf(g)), func(run *model.Run) bool { return run.Build.Date == 0 })
	drift := model.FindDrift(dated, nil, s.window)
	key := g.subject.KeyFor(g.config)
	var rows []*model.Row
	for _, metric := range g.metrics {
		rule, window := s.ruleFor(g.settings, metric, g.stated)
		series := model.NewSeries(dated, metric, rule.ZeroIsValid, window)
		if len(series.Values) == 0 {
			continue
		}
		series.Drift = drift
		series.Mixtures = g.mixtures[metric]
		address := model.Address{Test: g.modelID, Case: key, Hardware: g.Hardware, Metric: metric}
		row := &model.Row{Model: g.model, Rule: &rule, Window: window, AllSeries: []model.Series{series}}
		row.BaselineRef = model.BaselineRef{Address: address, Config: key, NameHardware: g.hasOtherHardware}
		row.ID = address.ID()
		row.Judge()
		rows = append(rows, row)
	}
	return rows
}
