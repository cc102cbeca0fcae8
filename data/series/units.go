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
	"plumbline/model/stats"
)

// conversion puts the values of one metric into one unit. Where a baseline is at stake and its unit is unknown, it
// drops the runs; without one it takes the earliest run's unit.
type conversion struct {
	config   *config.Config
	metric   string
	expected []Expected       // of this metric
	byUnit   [][]*results.Run // by the unit that they state, if any; the earliest first
}

// convertUnits converts the values of one metric's runs, and drops, each with its reason, those that it cannot.
// It returns the unit that the earliest of the rest states, if any does.
func (p *Pool) convertUnits(metric string, runs []*results.Run, expected []Expected) (unit string) {
	runs = model.Without(runs, func(run *results.Run) bool {
		return run.Failure != "" || math.IsNaN(run.Values[0])
	})
	if !slices.ContainsFunc(runs, func(run *results.Run) bool { return run.Unit() != "" }) {
		return ""
	}
	slices.SortFunc(runs, func(a, b *results.Run) int {
		return cmp.Or(cmp.Compare(a.At, b.At), strings.Compare(a.Unit(), b.Unit()), strings.Compare(a.File, b.File))
	})
	c := conversion{config: p.config, metric: metric}
	c.expected = model.Where(expected, func(one Expected) bool { return one.Metric == metric })
	for _, alike := range model.GroupBy(runs, (*results.Run).Unit) {
		if err := c.checkUnit(alike[0].Unit()); err != nil {
			drop(alike, err)
		} else {
			c.byUnit = append(c.byUnit, alike)
		}
	}
	target, err := c.target()
	err = cmp.Or(c.checkShares(), err)
	for _, alike := range c.byUnit {
		conversionErr := c.convert(alike, target)
		if cause := cmp.Or(err, conversionErr); cause != nil {
			drop(alike, cause)
		} else {
			unit = cmp.Or(unit, alike[0].Unit())
		}
	}
	if at := slices.IndexFunc(runs, func(run *results.Run) bool { return run.Failure != "" }); at >= 0 {
		message := "skipped values: " + runs[at].Failure
		p.Warnings = append(p.Warnings, model.Warning{File: runs[at].File, Message: message, Skipped: true})
	}
	return unit
}

// drop fails some runs.
func drop(runs []*results.Run, cause error) {
	for _, run := range runs {
		run.Failure = cause.Error()
	}
}

// nameHas reports whether a metric's name has one of some words.
func nameHas(metric string, words ...string) bool {
	return slices.ContainsFunc(quantity.Words(metric), func(word string) bool { return slices.Contains(words, word) })
}

var (
	sizeWords    = []string{"memory", "mem", "rss", "heap", "alloc", "allocated", "binary", "file", "disk", "vram"}
	percentWords = []string{"pct", "percent", "percentage"}
)

// checkUnit refuses a unit that may multiply its number.
func (c conversion) checkUnit(unit string) error {
	_, hasUnit := c.config.Unit(c.metric)
	if strings.EqualFold(unit, "B") && !hasUnit && !nameHas(c.metric, sizeWords...) {
		return fmt.Errorf(`%s: %q could be bytes or billions; write "bytes", or the number in full`, c.metric, unit)
	}
	if err := quantity.CheckScale(unit, c.metric); err != nil && unit != "" {
		return fmt.Errorf("%s: %w", c.metric, err)
	}
	return nil
}

// target returns the unit to convert to. None is needed where the name has none, and all runs are in the same one.
func (c conversion) target() (quantity.Unit, error) {
	if target, known := c.config.Unit(c.metric); known {
		return target, nil
	}
	if nameHas(c.metric, percentWords...) {
		return quantity.Percent, nil
	}
	spellings := map[string]bool{}
	for _, alike := range c.byUnit {
		unit, _ := quantity.ReadUnit(alike[0].Unit())
		spellings[cmp.Or(unit.Name, quantity.Fold(alike[0].Unit()), "no unit")] = true
	}
	if len(spellings) <= 1 {
		return quantity.Unit{}, nil
	}
	earliest, known := quantity.ReadUnit(c.byUnit[0][0].Unit())
	if known && len(c.expected) == 0 && !spellings["no unit"] {
		return earliest, nil
	}
	const several = `%s is given in %s, and its name has no unit; ` +
		`write one unit, or add to plumbline.toml: [[metric]] match = %[1]q, unit = "…"`
	return quantity.Unit{}, fmt.Errorf(several, c.metric, strings.Join(sortedKeys(spellings), " and "))
}

// convert takes runs that state the same unit.
func (c conversion) convert(alike []*results.Run, target quantity.Unit) error {
	stated := alike[0].Unit()
	from, isUnit := quantity.ReadUnit(stated)
	if stated == "" || target.Name == "" || !isUnit && target.IsRate() && quantity.NamesCount(stated, c.metric) {
		return nil
	}
	for _, run := range alike {
		value, err := quantity.Convert(run.Values[0], from, target)
		if err != nil {
			const message = "%s is in %s, to which %q cannot be converted; correct the unit"
			return fmt.Errorf(message, c.metric, target.Name, stated)
		}
		run.Values = []float64{value}
	}
	return nil
}

// checkShares refuses percentages beside numbers or a baseline which look like fractions, as 95% beside 0.95.
func (c conversion) checkShares() error {
	var percents, bare []float64
	for _, alike := range c.byUnit {
		unit, _ := quantity.ReadUnit(alike[0].Unit())
		for _, run := range alike {
			if unit == quantity.Percent {
				percents = append(percents, run.Values[0])
			} else if run.Unit() == "" {
				bare = append(bare, run.Values[0])
			}
		}
	}
	if _, isSettled := c.config.ConfiguredUnit(c.metric); isSettled || len(percents) == 0 {
		return nil
	}
	usual := stats.Mean(percents)
	// A tenth of the percentage is halfway, by ratio, between the two readings.
	isFraction := func(v float64) bool { return v > 0 && v <= 1.1 && v < math.Abs(usual)/10 }
	const message = `%s is given in percent, but %s looks like a fraction; write both in one way, ` +
		`or say which a number without %% is, in plumbline.toml: [[metric]] match = %[1]q, unit = "fraction" (or "%%")`
	if slices.ContainsFunc(bare, isFraction) {
		return fmt.Errorf(message, c.metric, "a value without %")
	}
	for _, one := range c.expected {
		if isFraction(one.Value.Value) && !nameHas(c.metric, percentWords...) { // or else it is in percent too
			return fmt.Errorf(message, c.metric, "its baseline "+one.Value.String())
		}
	}
	return nil
}
