package model

import (
	"math"
	"slices"

	"plumbline/model/change"
	"plumbline/model/stats"
)

// Level is where a series stands over some builds: after their last step, and without their outliers.
type Level struct {
	Since  Date    `json:"since"` // the day of the first of those builds
	N      int     `json:"n"`
	Mean   float64 `json:"mean"`
	StdDev float64 `json:"std"` // 0 for a single run
}

// Summary is the level as a sample.
func (l Level) Summary() stats.Summary { return stats.Summary{N: l.N, Mean: l.Mean, StdDev: l.StdDev} }

// LevelIn is the level at which the row's series ends a window. Its N is 0 if the window has no run.
func (r *Row) LevelIn(window Window) Level { return r.LevelOf(r.Series().Span(window)) }

// LevelOf is LevelIn for the values from..to.
func (r *Row) LevelOf(from, to int) Level {
	if from >= to {
		return Level{}
	}
	shape := r.shapeOf(from, to)
	if len(shape.Steps) > 0 {
		from = shape.Steps[len(shape.Steps)-1].Index
	}
	var usual []float64
	for i := from; i < to; i++ {
		if !slices.Contains(shape.Outliers, i) {
			usual = append(usual, r.Series().Values[i])
		}
	}
	if len(usual) == 0 {
		usual = r.Series().Values[from:to]
	}
	summary := stats.Summarize(usual)
	level := Level{Since: r.Series().Builds[from].Day(), N: summary.N, Mean: summary.Mean}
	if summary.N > 1 {
		level.StdDev = summary.StdDev
	}
	return level
}

// Alternates reports whether the window's builds go back and forth between two levels, each far from their mean,
// as in 30 90 30 90 30 90.
func (r *Row) Alternates() bool {
	if r.Level != nil || r.Rule.OffLevelPct == 0 || !r.Mean.Known || len(r.StepsInWindow()) > 0 {
		return false
	}
	values, mean := slices.Sorted(slices.Values(r.Series().In(r.Window))), r.Mean.Value
	split, _ := slices.BinarySearch(values, mean)
	low, high := values[:split], values[split:]
	if min(len(low), len(high)) < FewestBuildsAtLevel {
		return false
	}
	nearest := min(mean-low[len(low)-1], high[0]-mean)
	widest := max(low[len(low)-1]-low[0], high[len(high)-1]-high[0])
	return nearest > max(widest, mean*r.Rule.OffLevelPct/100)
}

// JudgedGap is the distance in percent from the baseline to what gave the row its status. That is the JudgedMean, but
// for a regression whose level meets the baseline: there a far worse newest build has made the plain mean miss it.
func (r *Row) JudgedGap() Number {
	if r.Status == Regression && !r.Rule.Better.Worse(r.JudgedMean().Value, r.Baseline.Value) {
		return r.Gap()
	}
	return ChangePct(r.Baseline, r.JudgedMean())
}

// StepsInWindow returns the steps that have runs of the window on both sides.
func (r *Row) StepsInWindow() []change.Step { return r.shapeOf(r.Series().Span(r.Window)).Steps }

// OutliersInWindow returns the indexes of the window's outliers.
func (r *Row) OutliersInWindow() []int { return r.shapeOf(r.Series().Span(r.Window)).Outliers }

// LikeliestBadBuild is the one to leave out first: the window's newest outlier, or else its newest build.
// It is nil if the window has no build, or has a step and no outlier.
func (r *Row) LikeliestBadBuild() *Build {
	from, to := r.Series().Span(r.Window)
	for at := to - 1; at >= from; at-- {
		if slices.Contains(r.Analysis.Outliers, at) {
			return r.Series().Builds[at]
		}
	}
	if from == to || r.Has(Shift) {
		return nil
	}
	return r.Series().Builds[to-1]
}

// shapeOf returns the steps and outliers among the values from..to.
//
// The detector wants more proof than a few builds give, so the values that lie far from the rest are added to what it
// found. One is an outlier, even if it is the newest. Two or more at the end are a step, as in 40 40 40 40 80 80.
func (r *Row) shapeOf(from, to int) change.Analysis {
	var shape change.Analysis
	start := from
	for _, step := range r.Analysis.Steps {
		if step.Index > from && step.Index < to {
			shape.Steps = append(shape.Steps, step)
			start = step.Index
		}
	}
	values := r.Series().Values
	usual := usualRangeOf(values[start:to])
	last := to
	for last > start && usual.side(values[last-1]) != 0 && usual.side(values[last-1]) == usual.side(values[to-1]) {
		last--
	}
	isStep := to-last >= 2
	if isStep {
		step := change.Step{Index: last, Before: usual.median, After: stats.Median(values[last:to])}
		shape.Steps = append(shape.Steps, step)
		start = last
		usual = usualRangeOf(values[start:to])
	}
	far := usual.farAmong(values, start, to)
	for i := from; i < to; i++ {
		isDetected := slices.Contains(r.Analysis.Outliers, i) && (!isStep || i < start)
		if isDetected || slices.Contains(far, i) {
			shape.Outliers = append(shape.Outliers, i)
		}
	}
	return shape
}

// analysisUpTo is the detector's analysis of the values before from, followed by the shape of those from..to.
func (r *Row) analysisUpTo(from, to int) change.Analysis {
	shape := r.shapeOf(from, to)
	steps := Without(r.Analysis.Steps, func(step change.Step) bool { return step.Index > from })
	outliers := Without(r.Analysis.Outliers, func(i int) bool { return i >= from })
	return change.Analysis{Steps: append(steps, shape.Steps...), Outliers: append(outliers, shape.Outliers...)}
}

// usualRange holds the values that are within 12% of a median, or within six median deviations. However noisy a few
// builds are, it reaches no further than half the median and twice it.
type usualRange struct{ low, median, high float64 }

func usualRangeOf(values []float64) usualRange {
	const deviations = 6
	fraction := 0.12
	if len(values) <= FewestBuildsAtLevel {
		fraction = 0.3 // three values say nothing of their spread, and at this distance one moves their mean by 10%
	}
	if len(values) == 0 {
		return usualRange{}
	}
	median := stats.Median(values)
	distances := make([]float64, len(values))
	for i, value := range values {
		distances[i] = math.Abs(value - median)
	}
	reach := max(deviations*stats.Median(distances), fraction*median)
	return usualRange{low: max(median-reach, median/2), median: median, high: min(median+reach, 2*median)}
}

// side is -1 for a value below the range, 1 for one above it, and otherwise 0.
func (u usualRange) side(value float64) int {
	switch {
	case value < u.low:
		return -1
	case value > u.high:
		return 1
	}
	return 0
}

// farAmong returns the indexes from..to whose values are outside the range, if they are rare: two, or up to a tenth.
// What happens more often than that is part of the spread, and only the newest value can then stand out.
func (u usualRange) farAmong(values []float64, from, to int) []int {
	var far []int
	for i := from; i < to; i++ {
		if u.side(values[i]) != 0 {
			far = append(far, i)
		}
	}
	if len(far) > max(2, (to-from)/10) {
		return slices.DeleteFunc(far, func(i int) bool { return i != to-1 })
	}
	return far
}

// NewestFarOff returns the mean of the last one to four values before to, if they are far from the others since from.
// It sees a smaller move than shapeOf does, since it has every build since a reference to compare with.
func (r *Row) NewestFarOff(from, to int) (mean float64, farOff bool) {
	const mostBuilds, fewestOthers, confidence, leastFraction = 4, 3, 0.999, 0.05
	values := r.Series().Values
	for builds := 1; builds <= min(mostBuilds, to-from-fewestOthers); builds++ {
		others := r.LevelOf(from, to-builds)
		if others.N < fewestOthers {
			continue
		}
		newest := stats.Mean(values[to-builds : to])
		standardError := others.StdDev * math.Sqrt(1/float64(builds)+1/float64(others.N))
		limit := max(stats.StudentsT(others.N-1, confidence)*standardError, leastFraction*others.Mean)
		// The very newest must be off too, or a spike that is over would count.
		offset := newest - others.Mean
		if math.Abs(offset) > limit && (values[to-1]-others.Mean)/offset > 0.5 {
			return newest, true
		}
	}
	return 0, false
}
