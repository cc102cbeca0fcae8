package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
)

// pool is the runs that are taken as one series for each metric. It finds the reasons to doubt that.
type pool struct {
	runs      []*model.Run
	gated     []*baseline.Number
	config    *config.Config
	fileKinds *fileKinds
	byWindow  map[model.Window]labelledRuns
}

// labelledRuns is a window's valid runs, and what they differ in.
type labelledRuns struct {
	runs   []*model.Run
	labels []*label
}

// newPool takes runs that are in order.
func (c *collection) newPool(runs []*model.Run, gated []*baseline.Number) *pool {
	return &pool{
		runs:      runs,
		gated:     gated,
		config:    c.Config,
		fileKinds: c.fileKinds,
		byWindow:  map[model.Window]labelledRuns{},
	}
}

// within includes the undated runs, which only a survey has.
func (p *pool) within(window model.Window) labelledRuns {
	found, known := p.byWindow[window]
	if known {
		return found
	}
	found.runs = make([]*model.Run, 0, len(p.runs))
	for _, run := range p.runs {
		if run.Failure == "" && (run.Build.Date == 0 || window.Holds(run.Build)) {
			found.runs = append(found.runs, run)
		}
	}
	found.labels = labelsOf(found.runs, p.fileKinds, p.isResult, p.config.Read.IgnoreColumns.Matches)
	p.byWindow[window] = found
	return found
}

func (p *pool) isResult(column string) bool {
	gatesIt := func(number *baseline.Number) bool { return foldName(number.Metric) == foldName(column) }
	return slices.ContainsFunc(p.gated, gatesIt) || p.config.Direction(column) != "" && !model.NamesSetting(column)
}

// mixtures returns how the window's runs of one metric are unlike. Files are named only if no column explains it.
func (p *pool) mixtures(metric string, zeroIsValid bool, window model.Window) []model.Mixture {
	var mixtures []model.Mixture
	found := p.within(window)
	for _, l := range found.labels {
		if l.name == "" && len(mixtures) > 0 {
			break
		}
		if mixture, splits := l.split(found.runs, metric, zeroIsValid); splits {
			mixtures = append(mixtures, mixture)
		}
	}
	if at := slices.IndexFunc(found.runs, func(run *model.Run) bool { return run.Build.WentBack }); at >= 0 {
		mixtures = append(mixtures, pinnedTo(found.runs[at]))
	}
	return mixtures
}

func pinnedTo(run *model.Run) model.Mixture {
	return model.Mixture{Kind: model.MixedCommits, Name: model.ShortCommit(run.Build.Commit)}
}

// doubts gathers mixtures and reruns, so that each cause gets one warning however many series it touches.
type doubts struct {
	mixtures map[mixtureKey]*doubt
}

type mixtureKey struct {
	kind model.MixtureKind
	name string
}

type doubt struct {
	mixture model.Mixture
	series  map[string]bool
}

func newDoubts() doubts { return doubts{mixtures: map[mixtureKey]*doubt{}} }

// add notes the mixtures of a series, which it names by model and config.
func (d doubts) add(series string, mixtures ...model.Mixture) {
	for _, mixture := range mixtures {
		key := mixtureKey{mixture.Kind, mixture.Name}
		if key.name == "" {
			key.name = strings.Join(mixture.Values, "\n")
		}
		if d.mixtures[key] == nil {
			d.mixtures[key] = &doubt{mixture: mixture, series: map[string]bool{}}
		}
		own := d.mixtures[key]
		own.series[series] = true
		values := slices.Concat(own.mixture.Values, mixture.Values)
		slices.Sort(values)
		own.mixture.Values = slices.Compact(values)
	}
}

func (d doubts) warnings() []model.Warning {
	var warnings []model.Warning
	for _, own := range d.mixtures {
		series := words.Some(slices.Sorted(maps.Keys(own.series)), 3, ", ")
		message := fmt.Sprintf("%s: %s; %s", series, explain.Mixture(own.mixture), explain.MixtureAdvice(own.mixture))
		warnings = append(warnings, model.Warning{Message: message})
	}
	return warnings
}
