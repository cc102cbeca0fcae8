package change

import (
	"math"

	"plumbline/model/stats"
)

const (
	guardCoverage = 0.99
	minMargin     = 0.02
	blindMargin   = 0.10 // when no two builds share a level
	spreadBuilds  = 30   // a shorter window borrows its spread from earlier builds
)

// Guard returns the tightest bound that about 99 healthy builds in 100 still
// meet. The window is values[from:to], and a is their analysis.
//
// The bound is at least 2% on the safe side of the mean of the window's healthy
// runs: those after its last step, without outliers. It is positive if that mean
// is, and is not rounded. An empty window gives 0. Nothing from values[to:] is read.
func Guard(values []float64, a Analysis, from, to int, higherIsBetter bool) float64 {
	from, to = max(from, 0), min(to, len(values))
	if from >= to {
		return 0
	}
	cuts := a.cuts()
	var runs []float64
	for start, end := range segments(cuts, from, to) {
		if kept := healthy(nil, values, a.Outliers, start, end); len(kept) > 0 {
			runs = kept
		}
	}
	if len(runs) == 0 {
		runs = values[from:to]
	}

	margin := blindMargin
	if cv, freedom := pooledCV(values[:to], cuts, a.Outliers, max(min(from, to-spreadBuilds), 0)); freedom > 0 {
		t := stats.StudentsT(int(freedom), 2*guardCoverage-1) // the guard has one side
		margin = max(t*cv*math.Sqrt(1+1/float64(len(runs))), minMargin)
	}
	return widen(mean(runs), margin, higherIsBetter)
}

// pooledCV is the relative spread of values[from:] about each segment's own
// mean, so that steps add nothing to it.
func pooledCV(values []float64, cuts, outliers []int, from int) (cv, freedom float64) {
	squares := 0.0
	var runs []float64
	for start, end := range segments(cuts, from, len(values)) {
		runs = healthy(runs[:0], values, outliers, start, end)
		level := mean(runs)
		if level <= 0 {
			continue
		}
		for _, v := range runs {
			squares += square(v/level - 1)
		}
		freedom += float64(len(runs) - 1)
	}
	return math.Sqrt(squares / max(freedom, 1)), freedom
}

// widen moves level to its safe side by a fraction, staying finite and positive.
func widen(level, margin float64, higherIsBetter bool) float64 {
	switch {
	case !higherIsBetter:
		return min(level*(1+margin), math.MaxFloat64)
	case margin <= 0.5:
		return level * (1 - margin)
	default: // continues the line smoothly, but never reaches zero
		return max(level/(4*margin), min(level, math.SmallestNonzeroFloat64))
	}
}
