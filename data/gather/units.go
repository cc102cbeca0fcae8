package gather

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// foldName is equal for spellings of one metric that differ in case or punctuation.
func foldName(metric string) string { return strings.Join(quantity.Words(metric), "_") }

// prepare returns one series' runs in order, with each metric spelled as in gated and
// in that metric's unit. Where a baseline is at stake and the unit is unknown, it drops
// the runs and says so; otherwise it converts them to the earliest one's unit.
func prepare(found []*results.Result, gated []string, c *config.Config) (runs []*model.Run, warnings []model.Warning) {
	runs = make([]*model.Run, len(found))
	spelled := map[string]string{}
	withUnits := map[string][]*results.Result{}
	for i, result := range found {
		if result.Subject.Claim == nil {
			result = new(*result)
			result.Metrics = respell(result.Metrics, gated, spelled)
			if result.Unit != "" && result.Failure == "" {
				withUnits[result.Metrics[0]] = append(withUnits[result.Metrics[0]], result)
			}
		}
		runs[i] = &result.Run
	}
	for metric, own := range withUnits {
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

func unitNamed(text string) (quantity.Unit, bool) {
	if unit, known := quantity.UnitNamed(text); known {
		return unit, true
	}
	return quantity.UnitOf(text)
}

func convert(own []*results.Result, metric string, hasBaseline bool, c *config.Config) error {
	spellings := map[string]bool{}
	for _, result := range own {
		unit, _ := unitNamed(result.Unit)
		spellings[cmp.Or(unit.Name, foldName(result.Unit))] = true
	}
	target, known := c.Unit(metric)
	if !known && len(spellings) == 1 {
		return nil
	}
	if !known && !hasBaseline {
		earliest := slices.MinFunc(own, func(a, b *results.Result) int {
			return cmp.Or(cmp.Compare(a.At, b.At), strings.Compare(a.Unit, b.Unit))
		})
		target, known = unitNamed(earliest.Unit)
	}
	var fault error
	for _, result := range own {
		var err error
		if from, isUnit := unitNamed(result.Unit); !known {
			err = fmt.Errorf("%s is given in %s, and its name has no unit; write one unit, or add to plumbline.toml: [[metric]] match = %q, unit = \"…\"",
				metric, strings.Join(sortedKeys(spellings), " and "), metric)
		} else if value, mismatch := quantity.Convert(result.Values[0], from, target); !isUnit || mismatch != nil {
			err = fmt.Errorf("%s is in %s, to which %q cannot be converted; correct the unit", metric, target.Name, result.Unit)
		} else {
			result.Values = []float64{value}
		}
		if err != nil {
			if result.Failure = err.Error(); fault == nil || err.Error() < fault.Error() {
				fault = err
			}
		}
	}
	return fault
}
