// Package change tells steps, lone outliers and slow drift from the noise of a
// benchmark series, and judges a suite's newest build. docs/steps.md describes
// the method and its limits.
package change

import (
	"math"
	"slices"
)

// Step is a lasting change of level.
type Step struct {
	Index  int     `json:"index"`  // first value at the new level
	Before float64 `json:"before"` // level just before (lone outliers left out)
	After  float64 `json:"after"`
}

// Analysis is what a series holds besides noise.
type Analysis struct {
	// Steps ascend by Index.
	Steps []Step `json:"steps,omitempty"`
	// Outliers are the ascending indexes of lone values far from their
	// neighbours' level, on either side, the newest value included. So are the
	// nights of a one-off burst too short to be a step, but not those of a
	// series that flaps between two levels.
	Outliers []int `json:"outliers,omitempty"`
	// Trend is the slow drift that steps do not explain, first value to last, as
	// a signed fraction of the level. It is 0 unless significant and material.
	Trend float64 `json:"trend,omitzero"`
}

// Analyze takes finite, non-negative values in time order, with missing nights
// left out. It is deterministic and does not modify values.
func Analyze(values []float64) Analysis {
	if len(values) < minValues {
		return Analysis{}
	}
	s := newSeries(logarithms(values))
	return s.describe(values, s.findCuts())
}

// describe finds what the series holds besides the steps at cuts.
func (s *series) describe(values []float64, cuts []int) Analysis {
	outliers := s.findOutliers(cuts)
	cuts, burstNights := s.removeBursts(cuts)
	outliers = append(outliers, burstNights...)
	slices.Sort(outliers)
	outliers = slices.Compact(outliers)
	// Where the nights that made a cut count as outliers, the levels on its two sides are one.
	for _, step := range describeSteps(values, cuts, outliers) {
		if math.Abs(step.After-step.Before) < minStepSize/2*step.Before {
			cuts = slices.DeleteFunc(slices.Clone(cuts), func(cut int) bool { return cut == step.Index })
		}
	}
	return Analysis{
		Steps:    describeSteps(values, cuts, outliers),
		Outliers: outliers,
		Trend:    s.trend(cuts),
	}
}
