package gather

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model/quantity"
)

// convert puts one metric's results, some of which state a unit, into one unit. It drops
// those that it cannot convert, and returns why.
func convert(own []*results.Result, metric string, hasBaseline bool, c *config.Config) error {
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
	var fault error
	for _, result := range own {
		var err error
		if known {
			err = convertOne(result, metric, target)
		} else {
			err = fmt.Errorf("%s is given in %s, and its name has no unit; write one unit, or add to plumbline.toml: [[metric]] match = %q, unit = \"…\"",
				metric, strings.Join(sortedKeys(spellings), " and "), metric)
		}
		if err != nil {
			if result.Failure = err.Error(); fault == nil || err.Error() < fault.Error() {
				fault = err
			}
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
		return fmt.Errorf("%s is in %s, to which %q cannot be converted; correct the unit", metric, target.Name, result.Unit())
	}
	result.Values = []float64{value}
	return nil
}
