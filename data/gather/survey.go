package gather

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"plumbline/data/config"
	"plumbline/data/parallel"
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
	s.noteSetups()
	for _, source := range c.sources {
		source.results = nil // the groups have them now
	}
	notes := &surveyNotes{doubted: newDoubts(), partial: map[string]bool{}}
	if err := parallel.For(ctx, len(s.groups), func(_, i int) { s.examine(s.groups[i], notes) }); err != nil {
		return nil, err
	}
	s.warnings = slices.Concat(s.warnings, notes.warnings, notes.doubted.warnings(), s.partialWarnings(notes.partial))
	return s, nil
}

// surveyNotes is what the groups have to warn of. Several are examined at once.
type surveyNotes struct {
	sync.Mutex
	warnings []model.Warning
	doubted  doubts
	partial  map[string]bool // the files of runs that count in spite of failed requests
}

// examine sums up a group. It keeps none of the runs, so that few are in memory at a time.
func (s *Survey) examine(g *group, notes *surveyNotes) {
	found := results.Runs(g.found)
	runs, warnings := prepare(found, nil, s.Config)
	g.stated.note(found)
	g.metrics = g.metricsOf(runs, s.Config)
	pool := s.newPool(runs, nil)
	g.mixtures = map[string][]model.Mixture{}
	g.series = make([]spread.Series, 0, len(g.metrics))
	for _, metric := range g.metrics {
		series, window := s.emptySeries(g, metric)
		if mixtures := pool.mixtures(metric, series.Rule.ZeroIsValid, window); len(mixtures) > 0 {
			g.mixtures[metric] = mixtures
		}
		summarise(&series, runs, window)
		if series.N+len(series.Failures) > 0 {
			g.series = append(g.series, series)
		}
	}

	notes.Lock()
	defer notes.Unlock()
	notes.warnings = append(notes.warnings, slices.Concat(warnings, g.stated.warnings(s.Config))...)
	name := g.model + " " + g.subject.KeyFor(g.config)
	notes.doubted.addReruns(name, pool, s.window)
	for _, mixtures := range g.mixtures {
		notes.doubted.add(name, mixtures...)
	}
	for _, run := range runs {
		if run.FailedPct > 0 && run.Failure == "" && (run.Build.Date == 0 || s.window.Holds(run.Build)) {
			notes.partial[run.File] = true
		}
	}
}

// runsOf returns a group's runs as examine saw them, and keeps them for the next call.
func (s *Survey) runsOf(g *group) []*model.Run {
	if g.runs == nil {
		g.runs, _ = prepare(results.Runs(g.found), nil, s.Config)
		model.DropReruns(g.runs)
	}
	return g.runs
}

// partialWarnings names the files whose runs count in spite of failed requests, since a survey has no flags.
func (s *Survey) partialWarnings(files map[string]bool) []model.Warning {
	if len(files) == 0 {
		return nil
	}
	limit := model.Spell(s.Read.Over(s.Config.Read).MaxFailed())
	names := words.Some(sortedKeys(files), 3, ", ")
	message := fmt.Sprintf("runs count although up to %s%% of their requests failed, in %s", limit, names)
	return []model.Warning{{Message: message}}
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
	each := make([][]spread.Series, len(s.groups))
	for i, g := range s.groups {
		each[i] = g.series
	}
	return slices.Concat(each...)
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

// emptySeries describes one of a group's series, and returns its window.
func (s *Survey) emptySeries(g *group, metric string) (spread.Series, model.Window) {
	rule, window := s.ruleFor(g.settings, metric, g.stated)
	unit := g.stated.unit(metric, s.Config)
	series := spread.Series{Model: g.model, Config: g.config, Metric: metric, Setup: g.shown, Rule: rule, Unit: unit}
	return series, window
}

// summarise takes the runs of the window, and any undated ones, which come first.
func summarise(series *spread.Series, runs []*model.Run, window model.Window) {
	parts := []model.Window{window}
	if runs[0].Build.Date == 0 && window != (model.Window{}) {
		parts = []model.Window{{}, window} // the zero window holds the undated runs
	}
	values := make([]float64, 0, len(runs))
	for _, part := range parts {
		judged := model.NewSeries(runs, series.Metric, series.Rule.ZeroIsValid, part)
		values = append(values, judged.In(part)...)
		series.Partial += len(judged.Partial)
		for _, drop := range judged.Drops {
			series.Failures = append(series.Failures, drop.Reason)
		}
	}
	series.Summary = stats.Summarize(values)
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
