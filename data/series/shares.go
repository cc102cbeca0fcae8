package series

import (
	"fmt"
	"math"
	"slices"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model/quantity"
	"plumbline/model/stats"
)

// checkShares refuses percentages beside numbers or a baseline which look like fractions, as 95% beside 0.95.
func checkShares(own []*results.Run, metric string, expected []Expected, c *config.Config) error {
	var percents, bare []float64
	for _, run := range own {
		if unit, _ := quantity.ReadUnit(run.Unit()); unit == quantity.Percent {
			percents = append(percents, run.Values[0])
		} else if run.Unit() == "" {
			bare = append(bare, run.Values[0])
		}
	}
	if _, isSettled := c.ConfiguredUnit(metric); isSettled || len(percents) == 0 {
		return nil
	}
	usual := stats.Mean(percents)
	// A tenth of the percentage is halfway, by ratio, between the two readings.
	isFraction := func(v float64) bool { return v > 0 && v <= 1.1 && v < math.Abs(usual)/10 }
	const message = `%s is given in percent, but %s looks like a fraction; write both in one way, ` +
		`or say which a number without %% is, in plumbline.toml: [[metric]] match = %q, unit = "fraction" (or "%%")`
	if slices.ContainsFunc(bare, isFraction) {
		return fmt.Errorf(message, metric, "a value without %", metric)
	}
	if slices.ContainsFunc(quantity.Words(metric), namesPercent) {
		return nil // so its baseline is in percent too
	}
	for _, one := range expected {
		if one.Metric == metric && isFraction(one.Value.Value) {
			return fmt.Errorf(message, metric, "its baseline "+one.Value.String(), metric)
		}
	}
	return nil
}

func namesPercent(word string) bool {
	return word == "pct" || word == "percent" || word == "percentage"
}
