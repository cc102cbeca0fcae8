package match

import (
	"math"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// career is when a test or a case ran under one name, and what it measured at either end.
type career struct {
	name        model.Name
	first, last oneBuild // zero if it never ran
	// cases are those that the files have under the name. One that only awaits its first baseline is left out.
	cases []*baseline.Case
	// byHarness means that its runs reach only the cases that a harness's own files describe.
	byHarness bool
}

// oneBuild is the results of a career in one build.
type oneBuild struct {
	build   *model.Build
	results []*results.Result
}

// take keeps the results of the build that comes first in an order.
func (o *oneBuild) take(result *results.Result, order int) {
	if o.build != result.Build && (o.build == nil || order*model.InTime(result.Build, o.build) < 0) {
		*o = oneBuild{result.Build, o.results[:0]}
	}
	if o.build == result.Build {
		o.results = append(o.results, result)
	}
}

// careers has an entry for each test, and for each case.
type careers map[model.Name]*career

// of returns the careers that a name is a part of: its test's, and its case's.
func (all careers) of(name model.Name) []*career {
	var own []*career
	for _, part := range slices.Compact([]model.Name{{Test: name.Test}, name}) {
		if all[part] == nil {
			all[part] = &career{name: part}
		}
		own = append(own, all[part])
	}
	return own
}

func (p *planner) careers() careers {
	const oldestFirst, newestFirst = 1, -1
	all := careers{}
	for _, c := range p.cases {
		_, byHarness := c.Document.Layout.(baseline.MatchingLayout)
		if len(c.Numbers) == 0 && !byHarness {
			continue
		}
		for _, own := range all.of(c.Name()) {
			own.cases = append(own.cases, c)
			own.byHarness = byHarness
		}
	}
	bySubject := map[*results.Subject][]*career{}
	for subject, placed := range p.placed {
		if placed.Name.Test != "" {
			bySubject[subject] = all.of(placed.Name)
		}
	}
	for _, s := range p.archive.Sources {
		for _, result := range s.Results {
			if result.Failure != "" {
				continue
			}
			for _, own := range bySubject[result.Subject] {
				own.first.take(result, oldestFirst)
				own.last.take(result, newestFirst)
				own.byHarness = own.byHarness || len(own.cases) == 0 && result.Subject.Identity != nil
			}
		}
	}
	return all
}

// levels holds the logarithms of some values, by what they measure.
type levels map[measure][]float64

// measure is a metric, and what else must be the same under both names: a test's config, or the model that it serves.
type measure struct{ of, metric string }

func (l levels) add(of, metric string, value float64) {
	if value > 0 && value < model.LargestValue {
		key := measure{of, quantity.Fold(metric)}
		l[key] = append(l[key], math.Log(value))
	}
}

// levelsAt returns what a career measured in one of its builds; its baselines, if it never ran.
func (p *planner) levelsAt(c *career, at oneBuild) levels {
	found := levels{}
	within := func(config string) string {
		if c.name.Case != "" {
			return ""
		}
		return config
	}
	for _, result := range at.results {
		of := within(p.placed[result.Subject].Name.Case)
		if c.byHarness {
			of = result.Subject.Model
		}
		run := result.Whole()
		for i, metric := range run.Metrics {
			found.add(of, metric, run.Values[i])
		}
	}
	if at.build == nil {
		for _, own := range c.cases {
			for _, number := range own.Numbers {
				found.add(within(own.Key), number.Metric, number.Value.Value)
			}
		}
	}
	return found
}
