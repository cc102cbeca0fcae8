package series

import (
	"cmp"
	"slices"

	"plumbline/data/config"
	"plumbline/data/meaning"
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

	archive    *Archive
	config     *config.Config
	settings   config.Model
	subject    *results.Subject         // of one of its runs; the zero Subject if it has none
	allowsZero func(metric string) bool // the first ZeroIsValid of its runs
	runs       []*results.Run           // of all loads, as they were read
	loads      []load
	stated     map[string]statement // by metric
	scratch    []sample
	terms      map[string]*terms // by metric
}

// load is the runs of one point of a sweep, in history's order.
type load struct {
	read   []*results.Run // as they were read, trials and copies included
	runs   []*model.Run
	trials []*model.Run
	drift  []model.Drift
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
	p.subject = &results.Subject{}
	for _, found := range loads {
		read := cmp.Or(hints.buffer, &results.RunBuffer{}).Runs(found)
		p.loads = append(p.loads, load{read: read})
		p.runs = append(p.runs, read...)
		for _, result := range found {
			p.subject = result.Subject
			if p.allowsZero == nil {
				p.allowsZero = result.Subject.ZeroIsValid
			}
		}
	}
	nameMetrics(p.runs, hints.Expected, p.config)
	p.takeStatements(p.runs, hints.Expected)
	for i := range p.loads {
		own := &p.loads[i]
		own.order()
		own.drift = model.FindDrift(own.runs, hints.Settings, a.Window)
	}
	return p
}

// order sorts what was read into the runs of history and those of trials.
func (l *load) order() {
	l.runs = make([]*model.Run, 0, len(l.read))
	for _, run := range l.read {
		if run.Build.Trial > 0 {
			l.trials = append(l.trials, &run.Run)
		} else {
			l.runs = append(l.runs, &run.Run)
		}
	}
	l.runs = model.InOrder(l.runs)
	if !slices.ContainsFunc(l.runs, func(run *model.Run) bool { return !run.Sparse }) {
		l.byMetric = map[string][]*model.Run{}
		for _, run := range l.runs {
			l.byMetric[run.Metrics[0]] = append(l.byMetric[run.Metrics[0]], run)
		}
	}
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
	recent.runs, recent.loads = nil, make([]load, len(p.loads))
	isOutside := func(run *results.Run) bool { return !window.Holds(run.Build) }
	for i, own := range p.loads {
		recent.loads[i].read = model.Without(own.read, isOutside)
		recent.loads[i].order()
		recent.runs = append(recent.runs, recent.loads[i].read...)
	}
	return &recent
}

// Terms returns how a metric is judged. Every call for it gives the same *model.Rule.
func (p *Pool) Terms(metric string) (*model.Rule, model.Window) {
	if _, known := p.terms[metric]; !known {
		rule, window := p.archive.Terms(p.settings, metric)
		_, zeroIsValid := p.config.OverridesFor(p.settings, metric)
		byDefault := p.allowsZero != nil && p.allowsZero(metric) || meaning.CountsAllocations(metric)
		rule.ZeroIsValid = *cmp.Or(zeroIsValid, &byDefault)
		rule.Better, _ = p.direction(metric)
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
	series.RanOn = p.archive.CanonicalHardware(p.subject.Hardware)
	series.Mixtures = p.mixtures(load, metric)
	return series
}

// Metrics lists every number that a run gives, sorted.
func (p *Pool) Metrics() []string {
	names := metricsOf(p.runs)
	delete(names, "")
	return sortedKeys(names)
}

// HasBookkeeping is true of a harness that reports counters and dozens of statistics among its metrics.
func (p *Pool) HasBookkeeping() bool { return p.subject.Bookkeeping != nil }

// Measures is Metrics without a harness's bookkeeping: what has no direction, or is always 0.
func (p *Pool) Measures() []string {
	if !p.HasBookkeeping() {
		return p.Metrics()
	}
	return slices.DeleteFunc(p.Metrics(), func(metric string) bool {
		isCounter := slices.Contains(p.subject.Bookkeeping, metric) && p.config.ConfiguredDirection(metric) == ""
		better, _ := p.direction(metric)
		isAboveZero := func(run *results.Run) bool {
			value, _ := run.Value(metric)
			return value > 0
		}
		return isCounter || better == "" || !slices.ContainsFunc(p.runs, isAboveZero)
	})
}

// UsualMeasures are those that cases of this kind usually have baselines for; all, if it has none such.
func (p *Pool) UsualMeasures() []string {
	all := p.Measures()
	isUsual := func(metric string) bool { return slices.Contains(p.subject.Usual, metric) }
	if usual := model.Where(all, isUsual); len(usual) > 0 {
		return usual
	}
	return all
}
