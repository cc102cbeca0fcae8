package series

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// nameMetrics gives the runs' metrics their aliases, and then joins the names that are one metric's.
func nameMetrics(runs []*results.Run, expected []Expected, c *config.Config) {
	known := words.Each(expected, func(one Expected) string { return one.Metric })
	isKnown := setOf(known)
	if len(c.Aliases.Metric) > 0 {
		useAliases(runs, isKnown, c)
	}
	if len(runs) > 0 && len(known) > 0 && !runs[0].From.Subject.ExactMetrics {
		join(runs, bySpelling(runs, known, isKnown))
	}
	join(runs, bySize(runs, isKnown))
}

// useAliases also gives the values the alias's unit.
// A metric keeps its name where the run has the alias too, or where only its own name is expected.
func useAliases(runs []*results.Run, isExpected map[string]bool, c *config.Config) {
	for _, run := range runs {
		for i, metric := range run.Metrics {
			alias, isRenamed := c.Aliases.Metric[metric]
			if isRenamed && !slices.Contains(run.Metrics, alias) && (isExpected[alias] || !isExpected[metric]) {
				value, _ := c.Rescale(run.Values[i], metric, alias) // the configuration was checked
				rename(run, i, alias, value)
			}
		}
	}
}

// rename gives a metric another name, and its value in that name's unit, unless the run states a unit of its own.
func rename(run *results.Run, i int, name string, value float64) {
	run.Metrics, run.Values = slices.Clone(run.Metrics), slices.Clone(run.Values) // runs share these lists
	run.Metrics[i] = name
	if run.Unit() == "" {
		run.Values[i] = value
	}
}

// bySpelling maps each metric that differs from an expected one only in case or punctuation to the first such.
func bySpelling(runs []*results.Run, expected []string, isExpected map[string]bool) map[string]string {
	byFold := map[string]string{}
	for _, metric := range slices.Backward(expected) {
		byFold[quantity.Fold(metric)] = metric
	}
	targets := map[string]string{}
	for metric := range metricsOf(runs) {
		if target := byFold[quantity.Fold(metric)]; target != "" && !isExpected[metric] {
			targets[metric] = target
		}
	}
	return targets
}

// bySize maps the metrics that differ only in a unit of size, as when a script that printed KB turns to MB, to the one
// that is expected, or else the earliest. Two that are both expected are two metrics.
func bySize(runs []*results.Run, isExpected map[string]bool) map[string]string {
	all := metricsOf(runs)
	maps.Copy(all, isExpected)
	withoutSize := func(metric string) string { return sizedNameOf(metric).rest }
	maps.DeleteFunc(all, func(metric string, _ bool) bool { return withoutSize(metric) == "" })
	targets := map[string]string{}
	for _, names := range model.GroupBy(sortedKeys(all), withoutSize) {
		if len(names) == 1 {
			continue
		}
		firstAt := map[string]int64{}
		for _, name := range names {
			firstAt[name] = math.MaxInt64
			for _, run := range runs {
				if slices.Contains(run.Metrics, name) {
					firstAt[name] = min(firstAt[name], run.At)
				}
			}
			if isExpected[name] {
				firstAt[name] = -1
			}
		}
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(firstAt[a], firstAt[b]) })
		for _, name := range names[1:] {
			if !isExpected[names[1]] {
				targets[name] = names[0]
			}
		}
	}
	return targets
}

// join renames metrics to their targets, but for those that would meet in one build, as chrF++ and chrF would.
// One build has no two names for one thing, so they are different metrics.
func join(runs []*results.Run, targets map[string]string) {
	if len(targets) == 0 {
		return
	}
	type inBuild struct {
		build  *model.Build
		target string
	}
	first := map[inBuild]string{}
	distinct := map[string]bool{}
	for _, run := range runs {
		for i, metric := range run.Metrics {
			if math.IsNaN(run.Values[i]) { // as in the old column of a table whose metric was renamed
				continue
			}
			key := inBuild{run.Build, cmp.Or(targets[metric], metric)}
			first[key] = cmp.Or(first[key], metric)
			if first[key] != metric {
				distinct[first[key]], distinct[metric] = true, true
			}
		}
	}
	for _, run := range runs {
		for i, metric := range run.Metrics {
			if target := targets[metric]; target != "" && !distinct[metric] {
				// Both names have a unit of size, or neither has.
				value, _ := quantity.Convert(run.Values[i], sizedNameOf(metric).size, sizedNameOf(target).size)
				rename(run, i, target, value)
			}
		}
	}
}

// sizedName is a metric's name with its unit of size cut out.
type sizedName struct {
	rest string
	size quantity.Unit
}

// sizedNames remembers quantity.CutSize, since thousands of runs share a few names.
var sizedNames sync.Map

func sizedNameOf(metric string) sizedName {
	if known, found := sizedNames.Load(metric); found {
		return known.(sizedName)
	}
	var name sizedName
	name.rest, name.size = quantity.CutSize(metric)
	sizedNames.Store(metric, name)
	return name
}

// metricsOf returns the set of the runs' metrics.
func metricsOf(runs []*results.Run) map[string]bool {
	metrics := map[string]bool{}
	var previous []string
	for _, run := range runs {
		if !slices.Equal(run.Metrics, previous) {
			previous = run.Metrics
			for _, metric := range run.Metrics {
				metrics[metric] = true
			}
		}
	}
	return metrics
}

func setOf[Name comparable](names []Name) map[Name]bool {
	set := map[Name]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}

func sortedKeys[V any](set map[string]V) []string { return slices.Sorted(maps.Keys(set)) }
