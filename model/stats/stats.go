// Package stats summarises a sample. What a sample is too small for comes out as NaN.
package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Summary is a sample's size, mean and sample standard deviation.
type Summary struct {
	N      int
	Mean   float64
	StdDev float64
}

// Mean averages with a compensated sum. Equal values give exactly that value.
func Mean(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	mean := floats.SumCompensated(values) / float64(len(values))
	return min(max(mean, floats.Min(values)), floats.Max(values))
}

// Summarize describes values.
func Summarize(values []float64) Summary {
	summary := Summary{N: len(values), Mean: Mean(values), StdDev: math.NaN()}
	if summary.N > 1 {
		var squares float64
		for _, v := range values {
			// The conversion forbids a fused multiply-add, so every processor gets the same digits.
			squares += float64((v - summary.Mean) * (v - summary.Mean))
		}
		summary.StdDev = math.Sqrt(squares / float64(summary.N-1))
	}
	return summary
}

// CVPct is the standard deviation as a percentage of the mean.
func (s Summary) CVPct() float64 { return 100 * s.StdDev / s.Mean }

// CI95 is the half-width of the mean's 95% t interval.
func (s Summary) CI95() float64 {
	if s.N < 2 {
		return math.NaN()
	}
	return tCritical(s.N-1) * s.StdDev / math.Sqrt(float64(s.N))
}

// RunsFor returns the fewest runs whose 95% interval would be within ±pct of the
// mean at this spread, or 0 if the spread is unknown.
func (s Summary) RunsFor(pct float64) int {
	ratio := s.CVPct() / pct
	if math.IsNaN(ratio) || math.IsInf(ratio, 0) {
		return 0
	}
	// The normal approximation is a lower bound, a few runs short at most.
	z := distuv.UnitNormal.Quantile(0.975)
	runs := max(2, int(z*z*ratio*ratio))
	for tCritical(runs-1)*ratio > math.Sqrt(float64(runs)) {
		runs++
	}
	return runs
}

// criticals remembers quantiles, which cost microseconds and repeat on every row.
var criticals = struct {
	sync.Mutex
	byDegrees map[int]float64
}{byDegrees: map[int]float64{}}

func tCritical(degrees int) float64 {
	criticals.Lock()
	defer criticals.Unlock()
	t, known := criticals.byDegrees[degrees]
	if !known {
		t = distuv.StudentsT{Sigma: 1, Nu: float64(degrees)}.Quantile(0.975)
		criticals.byDegrees[degrees] = t
	}
	return t
}

// Percentile interpolates linearly between the ranks of sorted, which must not be empty.
func Percentile(sorted []float64, pct float64) float64 {
	rank := pct / 100 * float64(len(sorted)-1)
	below := int(rank)
	above := min(below+1, len(sorted)-1)
	return sorted[below] + float64((rank-float64(below))*(sorted[above]-sorted[below]))
}

// RatioCI95 is the 95% interval of a.Mean / b.Mean, by the delta method on the
// logarithm with Welch's degrees of freedom. Both samples need two values.
func RatioCI95(a, b Summary) (low, high float64) {
	relativeVariance := func(s Summary) float64 { return (s.StdDev / s.Mean) * (s.StdDev / s.Mean) / float64(s.N) }
	va, vb := relativeVariance(a), relativeVariance(b)
	ratio := a.Mean / b.Mean
	switch {
	case math.IsNaN(va + vb):
		return math.NaN(), math.NaN()
	case va+vb == 0:
		return ratio, ratio
	}
	degrees := (va + vb) * (va + vb) / (va*va/float64(a.N-1) + vb*vb/float64(b.N-1))
	factor := math.Exp(tCritical(max(1, int(degrees+1e-9))) * math.Sqrt(va+vb))
	return ratio / factor, ratio * factor
}
