package series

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
func convertUnits(found []*results.Run, expected []Expected, c *config.Config) []model.Warning {
	byMetric := map[string][]*results.Run{}
	for _, run := range found {
		if run.Sparse && run.Failure == "" && !math.IsNaN(run.Values[0]) {
			byMetric[run.Metrics[0]] = append(byMetric[run.Metrics[0]], run)
		}
	}
	var warnings []model.Warning
	for metric, own := range byMetric {
		if !slices.ContainsFunc(own, func(run *results.Run) bool { return run.Unit() != "" }) {
			continue
		}
		convertMetric(own, metric, expected, c)
		failed := slices.DeleteFunc(own, func(run *results.Run) bool { return run.Failure == "" })
		if len(failed) > 0 {
			first := slices.MinFunc(failed, func(a, b *results.Run) int {
				return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Failure, b.Failure))
			})
			message := "skipped values: " + first.Failure
			warnings = append(warnings, model.Warning{File: first.File, Message: message, Skipped: true})
		}
	}
	return warnings
}

// convertMetric drops, each with its reason, the results that it cannot convert.
func convertMetric(own []*results.Run, metric string, expected []Expected, c *config.Config) {
	own = dropUnclear(own, metric, c)
	hasBaseline := slices.ContainsFunc(expected, func(one Expected) bool { return one.Metric == metric })
	target, known, err := targetUnit(own, metric, hasBaseline, c)
	err = cmp.Or(checkShares(own, metric, expected, c), err)
	for _, run := range own {
		fault := err
		if fault == nil && known {
			fault = convertOne(run, metric, target)
		}
		if fault != nil {
			run.Failure = fault.Error()
		}
	}
}

var sizeWords = []string{"memory", "mem", "rss", "heap", "alloc", "allocated", "binary", "file", "disk", "vram"}

// dropUnclear drops the results whose unit may multiply their number, and returns the others.
func dropUnclear(own []*results.Run, metric string, c *config.Config) []*results.Run {
	_, isSize := c.Unit(metric)
	for _, word := range quantity.Words(metric) {
		isSize = isSize || slices.Contains(sizeWords, word)
	}
	faults := map[string]error{"": nil}
	var rest []*results.Run
	for _, run := range own {
		unit := run.Unit()
		if _, seen := faults[unit]; !seen {
			faults[unit] = quantity.CheckScale(unit, metric)
			if strings.EqualFold(unit, "B") && !isSize {
				faults[unit] = fmt.Errorf(`%q could be bytes or billions; write "bytes", or the number in full`, unit)
			}
		}
		if faults[unit] == nil {
			rest = append(rest, run)
		} else {
			run.Failure = metric + ": " + faults[unit].Error()
		}
	}
	return rest
}

// targetUnit returns the unit to convert to. None is known, or needed, where all results are in the same one.
func targetUnit(own []*results.Run, metric string, hasBaseline bool, c *config.Config) (quantity.Unit, bool, error) {
	target, known := c.Unit(metric)
	if !known && slices.ContainsFunc(quantity.Words(metric), namesPercent) {
		return quantity.Percent, true, nil
	}
	spellings := map[string]bool{}
	for _, run := range own {
		unit, _ := quantity.ReadUnit(run.Unit())
		spellings[cmp.Or(unit.Name, quantity.Fold(run.Unit()), "no unit")] = true
	}
	if !known && len(spellings) <= 1 {
		return target, false, nil
	}
	if !known && !hasBaseline && !spellings["no unit"] {
		earliest := slices.MinFunc(own, func(a, b *results.Run) int {
			return cmp.Or(cmp.Compare(a.At, b.At), strings.Compare(a.Unit(), b.Unit()))
		})
		target, known = quantity.ReadUnit(earliest.Unit())
	}
	if !known {
		remedy := fmt.Sprintf(`write one unit, or add to plumbline.toml: [[metric]] match = %q, unit = "…"`, metric)
		units := strings.Join(sortedKeys(spellings), " and ")
		return target, false, fmt.Errorf("%s is given in %s, and its name has no unit; %s", metric, units, remedy)
	}
	return target, true, nil
}

func convertOne(run *results.Run, metric string, target quantity.Unit) error {
	from, isUnit := quantity.ReadUnit(run.Unit())
	if run.Unit() == "" || !isUnit && target.IsRate() && quantity.NamesCount(run.Unit(), metric) {
		return nil
	}
	value, err := quantity.Convert(run.Values[0], from, target)
	if err != nil {
		const message = "%s is in %s, to which %q cannot be converted; correct the unit"
		return fmt.Errorf(message, metric, target.Name, run.Unit())
	}
	run.Values = []float64{value}
	return nil
}
