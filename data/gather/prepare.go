package gather

import (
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
	speller := metricSpeller{wanted: withBaseline, known: map[string]string{}}
	for i, run := range found {
		if len(c.Aliases.Metric) > 0 {
			renameMetrics(run, withBaseline, c)
		}
		if !run.Subject.ExactMetrics {
			run.Metrics = speller.respell(run.Metrics)
		}
		runs[i] = &run.Run
	}
	warnings := convertUnits(found, numbers, c)
	return model.InOrder(runs), warnings
}

// foldName is equal for spellings of one metric that differ in case or punctuation.
func foldName(metric string) string { return strings.Join(quantity.Words(metric), "_") }

// metricSpeller gives metrics the spelling that a baseline file has for them.
type metricSpeller struct {
	wanted []string
	known  map[string]string
}

// respell leaves its argument alone, since runs share their lists of metrics.
func (s metricSpeller) respell(metrics []string) []string {
	respelled := metrics
	for i, metric := range metrics {
		name, known := s.known[metric]
		if !known {
			name = s.find(metric)
			s.known[metric] = name
		}
		if name != metric {
			respelled = slices.Clone(respelled)
			respelled[i] = name
		}
	}
	return respelled
}

func (s metricSpeller) find(metric string) string {
	if slices.Contains(s.wanted, metric) {
		return metric
	}
	for _, wanted := range s.wanted {
		if foldName(wanted) == foldName(metric) {
			return wanted
		}
	}
	return metric
}
