package gather

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// convertUnits puts each metric whose runs state a unit into one unit. Where a baseline is at stake and
// its unit is unknown, it drops the runs and says so; without one it takes the earliest run's unit.
func convertUnits(found []*results.Result, withBaseline []string, c *config.Config) []model.Warning {
	byMetric := map[string][]*results.Result{}
	for _, result := range found {
		if result.Sparse && result.Failure == "" && !math.IsNaN(result.Values[0]) {
			byMetric[result.Metrics[0]] = append(byMetric[result.Metrics[0]], result)
		}
	}
	var warnings []model.Warning
	for metric, own := range byMetric {
		if !slices.ContainsFunc(own, func(result *results.Result) bool { return result.Unit() != "" }) {
			continue
		}
		if err := convertMetric(own, metric, slices.Contains(withBaseline, metric), c); err != nil {
			first := slices.MinFunc(own, func(a, b *results.Result) int { return strings.Compare(a.File, b.File) })
			message := "skipped values: " + err.Error()
			warnings = append(warnings, model.Warning{File: first.File, Message: message, Skipped: true})
		}
	}
	return warnings
}

// convertMetric drops the results that it cannot convert, and returns why.
func convertMetric(own []*results.Result, metric string, hasBaseline bool, c *config.Config) error {
	target, known := c.Unit(metric)
	spellings := map[string]bool{}
	for _, result := range own {
		unit, _ := quantity.ReadUnit(result.Unit())
		spellings[cmp.Or(unit.Name, foldName(result.Unit()), "no unit")] = true
	}
	if !known && len(spellings) == 1 {
		return nil
	}
	if !known && !hasBaseline && !spellings["no unit"] {
		earliest := slices.MinFunc(own, func(a, b *results.Result) int {
			return cmp.Or(cmp.Compare(a.At, b.At), strings.Compare(a.Unit(), b.Unit()))
		})
		target, known = quantity.ReadUnit(earliest.Unit())
	}
	if !known {
		remedy := fmt.Sprintf(`write one unit, or add to plumbline.toml: [[metric]] match = %q, unit = "…"`, metric)
		units := strings.Join(sortedKeys(spellings), " and ")
		err := fmt.Errorf("%s is given in %s, and its name has no unit; %s", metric, units, remedy)
		for _, result := range own {
			result.Failure = err.Error()
		}
		return err
	}
	var fault error // the first by its text, so that the order of reading does not matter
	for _, result := range own {
		err := convertOne(result, metric, target)
		if err == nil {
			continue
		}
		result.Failure = err.Error()
		if fault == nil || err.Error() < fault.Error() {
			fault = err
		}
	}
	return fault
}

func convertOne(result *results.Result, metric string, target quantity.Unit) error {
	from, isUnit := quantity.ReadUnit(result.Unit())
	if result.Unit() == "" || !isUnit && target.IsRate() {
		return nil // a word such as "tokens" names what is counted
	}
	value, err := quantity.Convert(result.Values[0], from, target)
	if err != nil {
		const message = "%s is in %s, to which %q cannot be converted; correct the unit"
		return fmt.Errorf(message, metric, target.Name, result.Unit())
	}
	result.Values = []float64{value}
	return nil
}
