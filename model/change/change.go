// Package change tells steps, lone outliers and slow drift from the noise of a benchmark series.
package change

import "gonum.org/v1/gonum/stat"

// Step is a lasting change of level.
type Step struct {
	Index  int     `json:"index"`  // first value at the new level
	Before float64 `json:"before"` // level just before (lone outliers left out)
	After  float64 `json:"after"`
}

// Analysis is what a series holds besides noise.
type Analysis struct {
	Steps    []Step  `json:"steps,omitempty"`    // ascending by Index
	Outliers []int   `json:"outliers,omitempty"` // lone values far from their neighbours' level
	Trend    float64 `json:"trend,omitzero"`     // slow drift as a signed fraction of the level
}

// Analyze takes non-negative values in time order.
func Analyze(values []float64) Analysis { return Analysis{} }

// Guard returns the tightest bound that about 99 healthy nights in 100 still meet.
func Guard(values []float64, a Analysis, from, to int, higherIsBetter bool) float64 {
	if from >= to {
		return 0
	}
	mean, margin := stat.Mean(values[from:to], nil), 0.02
	if to-from > 1 && mean > 0 {
		margin = max(margin, 3*stat.StdDev(values[from:to], nil)/mean)
	}
	if higherIsBetter {
		return mean * max(1-margin, 0.1)
	}
	return mean * (1 + margin)
}
