package model

import (
	"math"
	"slices"

	"plumbline/model/stats"
)

// Level is where a series stood over some nights, apart from its steps and outliers.
type Level struct {
	Since  Date    `json:"since"` // the first of those nights
	N      int     `json:"n"`
	Mean   float64 `json:"mean"`
	StdDev float64 `json:"std"` // 0 for a single run
}

// Summary is the level as a sample.
func (l Level) Summary() stats.Summary { return stats.Summary{N: l.N, Mean: l.Mean, StdDev: l.StdDev} }

// LevelIn is the level at which the row's series ends the window: that of the window's runs
// after its last step, without outliers. Its N is 0 if the window has no run.
func (r *Row) LevelIn(window Window) Level {
	from, to := r.Series().Span(window)
	return r.LevelOf(from, to)
}

// LevelOf is LevelIn for the values from..to.
func (r *Row) LevelOf(from, to int) Level {
	if from >= to {
		return Level{}
	}
	for _, step := range r.Analysis.Steps {
		if step.Index > from && step.Index < to {
			from = step.Index
		}
	}
	values := r.usualValues(from, to)
	if len(values) == 0 {
		values = r.Series().Values[from:to]
	}
	summary := stats.Summarize(withoutFarValues(values))
	level := Level{Since: r.Series().Builds[from].Date, N: summary.N, Mean: summary.Mean}
	if summary.N > 1 {
		level.StdDev = summary.StdDev
	}
	return level
}

// usualValues returns the values from..to that are not outliers.
func (r *Row) usualValues(from, to int) []float64 {
	var values []float64
	for i := from; i < to; i++ {
		if !slices.Contains(r.Analysis.Outliers, i) {
			values = append(values, r.Series().Values[i])
		}
	}
	return values
}

// withoutFarValues leaves out a value or two that lie far from the rest, by spread and by size.
// With few nights the detector lets such a value pass, and it would widen a spread enough to hide a step.
func withoutFarValues(values []float64) []float64 {
	const madsAway, fractionAway, mostLeftOut = 6, 0.12, 2
	median := stats.Median(values)
	distances := make([]float64, len(values))
	for i, value := range values {
		distances[i] = math.Abs(value - median)
	}
	limit := max(madsAway*stats.Median(distances), fractionAway*median)
	rest := slices.DeleteFunc(slices.Clone(values), func(value float64) bool { return math.Abs(value-median) > limit })
	if len(values)-len(rest) > mostLeftOut {
		return values // what keeps happening is part of the spread
	}
	return rest
}

// NewestFarOff returns the mean of the last few values before to, if they are far from the others
// since from. They may be too few to count as a step, and too few to move a window's mean.
func (r *Row) NewestFarOff(from, to int) (mean float64, farOff bool) {
	const mostNights, fewestOthers, confidence, leastFraction = 4, 3, 0.999, 0.05
	values := r.Series().Values
	for nights := 1; nights <= min(mostNights, to-from-fewestOthers); nights++ {
		usual := r.usualValues(from, to-nights)
		if len(usual) < fewestOthers {
			continue
		}
		others := stats.Summarize(withoutFarValues(usual))
		if others.N < fewestOthers {
			continue
		}
		newest := values[to-nights : to]
		standardError := others.StdDev * math.Sqrt(1/float64(nights)+1/float64(others.N))
		limit := max(stats.StudentsT(others.N-1, confidence)*standardError, leastFraction*others.Mean)
		// The very newest must be off too, or a spike that is over would count.
		offset := stats.Mean(newest) - others.Mean
		if math.Abs(offset) > limit && (values[to-1]-others.Mean)/offset > 0.5 {
			return stats.Mean(newest), true
		}
	}
	return 0, false
}
