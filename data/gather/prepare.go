package gather

import (
	"math"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// foldName is equal for spellings of one metric that differ in case or punctuation.
func foldName(metric string) string { return strings.Join(quantity.Words(metric), "_") }

// prepare returns one series' runs in order, changed to have each metric spelled as in gated and
// in that metric's unit. Where a baseline is at stake and the unit is unknown, it drops
// the runs and says so; otherwise it converts them to the earliest one's unit.
func prepare(found []*results.Result, gated []string, c *config.Config) (runs []*model.Run, warnings []model.Warning) {
	runs = make([]*model.Run, len(found))
	spelled := map[string]string{}
	byMetric := map[string][]*results.Result{}
	for i, result := range found {
		if !result.Subject.ExactMetrics {
			result.Metrics = respell(result.Metrics, gated, spelled)
			if result.Sparse && result.Failure == "" && !math.IsNaN(result.Values[0]) {
				byMetric[result.Metrics[0]] = append(byMetric[result.Metrics[0]], result)
			}
		}
		runs[i] = &result.Run
	}
	for metric, own := range byMetric {
		if !slices.ContainsFunc(own, func(result *results.Result) bool { return result.Unit() != "" }) {
			continue
		}
		if err := convert(own, metric, slices.Contains(gated, metric), c); err != nil {
			file := slices.MinFunc(own, func(a, b *results.Result) int { return strings.Compare(a.File, b.File) }).File
			warnings = append(warnings, model.Warning{File: file, Message: "skipped values: " + err.Error(), Skipped: true})
		}
	}
	return model.InOrder(runs), warnings
}

func respell(metrics, gated []string, spelled map[string]string) []string {
	respelled := metrics
	for i, metric := range metrics {
		name, known := spelled[metric]
		if !known {
			name = metric
			if at := slices.IndexFunc(gated, func(g string) bool { return foldName(g) == foldName(metric) }); at >= 0 && !slices.Contains(gated, metric) {
				name = gated[at]
			}
			spelled[metric] = name
		}
		if name != metric {
			respelled = slices.Clone(respelled)
			respelled[i] = name
		}
	}
	return respelled
}
