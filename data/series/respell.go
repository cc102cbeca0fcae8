package series

import (
	"cmp"
	"math"
	"slices"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// nameMetrics gives the runs' metrics their aliases, and then the spelling that is expected of them.
func nameMetrics(runs []*results.Run, expected []Expected, c *config.Config) {
	isExpected := map[string]bool{}
	byFold := map[string]string{}
	for _, one := range slices.Backward(expected) {
		isExpected[one.Metric] = true
		byFold[quantity.Fold(one.Metric)] = one.Metric
	}
	spellings := map[string]string{}
	differs := false
	for _, run := range runs {
		if len(c.Aliases.Metric) > 0 {
			useAliases(run, isExpected, c)
		}
		if run.Subject.ExactMetrics || len(expected) == 0 {
			continue
		}
		for _, metric := range run.Metrics {
			if spellings[metric] == "" && !isExpected[metric] {
				spellings[metric] = cmp.Or(byFold[quantity.Fold(metric)], metric)
				differs = differs || spellings[metric] != metric
			}
		}
	}
	if differs {
		respell(runs, spellings)
	}
	joinSizes(runs, isExpected)
}

// useAliases also gives the values the alias's unit.
// A metric keeps its name where the run has the alias too, or where only its own name is expected.
func useAliases(run *results.Run, isExpected map[string]bool, c *config.Config) {
	for i, metric := range run.Metrics {
		alias, isRenamed := c.Aliases.Metric[metric]
		if !isRenamed || slices.Contains(run.Metrics, alias) || isExpected[metric] && !isExpected[alias] {
			continue
		}
		rename(run, i, alias)
		if run.Unit() == "" { // or else convertUnits sees to it
			run.Values = slices.Clone(run.Values)
			run.Values[i], _ = c.Rescale(run.Values[i], metric, alias) // the configuration was checked
		}
	}
}

func rename(run *results.Run, i int, name string) {
	run.Metrics = slices.Clone(run.Metrics) // runs share these lists
	run.Metrics[i] = name
}

// respell leaves alone the metrics that would be spelled as another of the same build, like chrF++ beside chrF.
// One build has no two spellings for one thing, so they are different metrics.
func respell(runs []*results.Run, spellings map[string]string) {
	type inBuild struct {
		date         model.Date
		id, spelling string
	}
	first := map[inBuild]string{}
	distinct := map[string]bool{}
	for _, run := range runs {
		for i, metric := range run.Metrics {
			if math.IsNaN(run.Values[i]) { // as in the old column of a table whose metric was renamed
				continue
			}
			key := inBuild{run.Build.Date, run.Build.ID, cmp.Or(spellings[metric], metric)}
			first[key] = cmp.Or(first[key], metric)
			if first[key] != metric {
				distinct[first[key]] = true
				distinct[metric] = true
			}
		}
	}
	for _, run := range runs {
		for i, metric := range run.Metrics {
			name := cmp.Or(spellings[metric], metric)
			if name != metric && !distinct[metric] && !run.Subject.ExactMetrics {
				rename(run, i, name)
			}
		}
	}
}
