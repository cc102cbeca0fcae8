package series

import (
	"cmp"
	"maps"
	"slices"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
)

// Hints are what else is known of some results. The zero Hints says nothing.
type Hints struct {
	// Config, if set, takes the place of the query's, to say more of the metrics.
	Config *config.Config
	// Expected gives metrics their spelling, and shows whether a share is a fraction or in percent.
	Expected []Expected
	// Settings are those that the runs should have had; a difference is drift.
	Settings *model.Settings

	buffer *results.RunBuffer // for a pool of one load, which is done with before the next is made
}

// Expected is a metric as someone spells it, with the value that they expect of it, if any.
type Expected struct {
	Metric string
	Value  model.Number
}

// Pool is the runs of one case on one hardware. It has a series for each metric and load.
// One goroutine at a time may use it.
type Pool struct {
	// Warnings name the values that could not be converted, and the directions that are in doubt.
	Warnings []model.Warning

	archive  *Archive
	config   *config.Config
	settings config.Model
	subject  *results.Subject // of one of its runs; nil if it has none
	loads    []load
	stated   statements
	scratch  []sample
	terms    map[string]*terms // by metric
}

// load is the runs of one point of a sweep, in history's order.
type load struct {
	runs    []*model.Run
	trials  []*model.Run
	drift   []model.Drift
	results []*results.Result
	// byMetric is set where each run has one metric, as in a long table, so that many metrics stay cheap.
	byMetric map[string][]*model.Run
}

type terms struct {
	rule   *model.Rule
	window model.Window
}

// Pool puts the results of each load in order, with each metric under one name and in one unit.
func (a *Archive) Pool(m config.Model, loads [][]*results.Result, hints Hints) *Pool {
	p := &Pool{archive: a, config: cmp.Or(hints.Config, a.Config), settings: m, terms: map[string]*terms{}}
	for _, found := range loads {
		prepared := cmp.Or(hints.buffer, &results.RunBuffer{}).Runs(found)
		nameMetrics(prepared, hints.Expected, p.config)
		p.Warnings = append(p.Warnings, convertUnits(prepared, hints.Expected, p.config)...)
		p.stated.note(prepared)
		runs := make([]*model.Run, len(prepared))
		for i, run := range prepared {
			runs[i] = &run.Run
			p.subject = run.Subject
		}
		runs, trials := splitTrials(runs)
		own := newLoad(model.InOrder(runs))
		own.trials = trials
		own.results = found
		own.drift = model.FindDrift(own.runs, hints.Settings, a.Window)
		p.loads = append(p.loads, own)
	}
	p.Warnings = append(p.Warnings, p.stated.warnings(p.config)...)
	return p
}

func newLoad(runs []*model.Run) load {
	own := load{runs: runs}
	if !slices.ContainsFunc(runs, func(run *model.Run) bool { return !run.Sparse }) {
		own.byMetric = map[string][]*model.Run{}
		for _, run := range runs {
			own.byMetric[run.Metrics[0]] = append(own.byMetric[run.Metrics[0]], run)
		}
	}
	return own
}

// runsOf returns the runs that have a metric, or ought to.
func (l load) runsOf(metric string) []*model.Run {
	if l.byMetric != nil {
		return l.byMetric[metric]
	}
	return l.runs
}

// Recent returns the pool with the runs of its model's window alone, and no drift.
// With reserve, it also has as many days before the window, to stand in for builds that are left out.
func (p *Pool) Recent(reserve bool) *Pool {
	_, window := p.Terms("")
	if reserve {
		window = model.Window{From: window.From - model.Date(window.Days()), To: window.To}
	}
	recent := *p
	recent.loads = nil
	for _, own := range p.loads {
		isOutside := func(run *model.Run) bool { return !window.Holds(run.Build) }
		recent.loads = append(recent.loads, newLoad(slices.DeleteFunc(slices.Clone(own.runs), isOutside)))
	}
	return &recent
}

// Terms returns how a metric is judged. Every call for it gives the same *model.Rule.
func (p *Pool) Terms(metric string) (*model.Rule, model.Window) {
	if _, known := p.terms[metric]; !known {
		rule, window := p.archive.Terms(p.settings, metric)
		_, zeroIsValid := p.config.OverridesFor(p.settings, metric)
		rule.Better = p.stated.direction(metric, p.config)
		rule.ZeroIsValid = *cmp.Or(zeroIsValid, new(p.stated.allowsZero(metric)))
		p.terms[metric] = &terms{&rule, window}
	}
	return p.terms[metric].rule, p.terms[metric].window
}

// Series returns one metric's history at one load.
func (p *Pool) Series(load int, metric string) model.Series {
	rule, window := p.Terms(metric)
	series := model.NewSeries(p.loads[load].runsOf(metric), metric, rule.ZeroIsValid, window)
	series.Drift = p.loads[load].drift
	series.Trials = model.NewTrials(p.loads[load].trials, metric, rule.ZeroIsValid)
	if p.subject != nil {
		series.RanOn = p.archive.CanonicalHardware(p.subject.Hardware)
	}
	series.Mixtures = p.mixtures(load, metric)
	return series
}

// Metrics lists every number that a run gives, sorted.
func (p *Pool) Metrics() []string {
	names := map[string]bool{}
	for _, own := range p.loads {
		var previous []string
		for _, run := range slices.Concat(own.runs, own.trials) {
			if slices.Equal(run.Metrics, previous) {
				continue
			}
			previous = run.Metrics
			for _, metric := range run.Metrics {
				names[metric] = true
			}
		}
	}
	delete(names, "")
	return sortedKeys(names)
}

// HasBookkeeping is true of a harness that reports counters and dozens of statistics among its metrics.
func (p *Pool) HasBookkeeping() bool { return p.subject != nil && p.subject.Bookkeeping != nil }

// Measures is Metrics without a harness's bookkeeping: what has no direction, or is always 0.
func (p *Pool) Measures() []string {
	if !p.HasBookkeeping() {
		return p.Metrics()
	}
	return slices.DeleteFunc(p.Metrics(), func(metric string) bool {
		isCounter := slices.Contains(p.subject.Bookkeeping, metric) && p.config.ConfiguredDirection(metric) == ""
		return isCounter || p.stated.direction(metric, p.config) == "" || !p.everAboveZero(metric)
	})
}

// UsualMeasures are those that cases of this kind usually have baselines for; all, if it has none such.
func (p *Pool) UsualMeasures() []string {
	all := p.Measures()
	isRare := func(metric string) bool { return !slices.Contains(p.subject.Usual, metric) }
	if usual := slices.DeleteFunc(slices.Clone(all), isRare); len(usual) > 0 {
		return usual
	}
	return all
}

func (p *Pool) everAboveZero(metric string) bool {
	isAbove := func(run *model.Run) bool {
		value, _ := run.Value(metric)
		return value > 0
	}
	return slices.ContainsFunc(p.loads, func(own load) bool {
		return slices.ContainsFunc(own.runsOf(metric), isAbove) || slices.ContainsFunc(own.trials, isAbove)
	})
}

func sortedKeys[V any](set map[string]V) []string { return slices.Sorted(maps.Keys(set)) }
