package match

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// prepare returns one case's runs in order, changed to have each metric in one unit
// and spelled as it is among those that have a baseline.
func prepare(found []*results.Run, numbers []*baseline.Number, c *config.Config) ([]*model.Run, []model.Warning) {
	var withBaseline []string
	for _, number := range numbers {
		withBaseline = append(withBaseline, number.Metric)
	}
	runs := make([]*model.Run, len(found))
	var freelySpelled []*results.Run
	for i, run := range found {
		if len(c.Aliases.Metric) > 0 {
			renameMetrics(run, withBaseline, c)
		}
		if !run.Subject.ExactMetrics && len(withBaseline) > 0 {
			freelySpelled = append(freelySpelled, run)
		}
		runs[i] = &run.Run
	}
	respellMetrics(freelySpelled, withBaseline)
	joinSizes(found, withBaseline)
	warnings := convertUnits(found, numbers, c)
	return model.InOrder(runs), warnings
}

// foldName is equal for spellings of one metric that differ in case or punctuation.
func foldName(metric string) string { return strings.Join(quantity.Words(metric), "_") }

// respellMetrics gives metrics the spelling that a baseline file has for them.
func respellMetrics(runs []*results.Run, wanted []string) {
	spellings := map[string]string{}
	differs := false
	for _, run := range runs {
		for _, metric := range run.Metrics {
			if _, known := spellings[metric]; !known {
				spellings[metric] = spellingAmong(wanted, metric)
				differs = differs || spellings[metric] != metric
			}
		}
	}
	if !differs {
		return
	}
	for _, metric := range rivals(runs, spellings) {
		spellings[metric] = metric
	}
	for _, run := range runs {
		for i, metric := range run.Metrics {
			if spellings[metric] != metric {
				run.Metrics = slices.Clone(run.Metrics) // runs share these lists
				run.Metrics[i] = spellings[metric]
			}
		}
	}
}

// rivals returns the metrics that would be spelled as another of the same build, like chrF++ beside chrF.
// One build has no two spellings for one thing, so they are different metrics.
func rivals(runs []*results.Run, spellings map[string]string) []string {
	type inBuild struct {
		date         model.Date
		id, spelling string
	}
	first := map[inBuild]string{}
	var found []string
	for _, run := range runs {
		for i, metric := range run.Metrics {
			if math.IsNaN(run.Values[i]) { // as in the old column of a table whose metric was renamed
				continue
			}
			key := inBuild{run.Build.Date, run.Build.ID, spellings[metric]}
			first[key] = cmp.Or(first[key], metric)
			if first[key] != metric {
				found = append(found, first[key], metric)
			}
		}
	}
	return found
}

func spellingAmong(wanted []string, metric string) string {
	if slices.Contains(wanted, metric) {
		return metric
	}
	for _, name := range wanted {
		if foldName(name) == foldName(metric) {
			return name
		}
	}
	return metric
}
