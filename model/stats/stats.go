// Package stats summarises a sample. What a sample is too small for comes out as NaN.
package stats

import (
	"math"
	"slices"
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
	return StudentsT(s.N-1, 0.95) * s.StdDev / math.Sqrt(float64(s.N))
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
	for StudentsT(runs-1, 0.95)*ratio > math.Sqrt(float64(runs)) {
		runs++
	}
	return runs
}

type quantileKey struct {
	degrees    int
	confidence float64
}

// quantiles remembers values of t, which cost microseconds and repeat on every row.
var quantiles = struct {
	sync.Mutex
	known map[quantileKey]float64
}{known: map[quantileKey]float64{}}

// StudentsT is how many standard errors a two-sided interval reaches, at a confidence such as 0.95.
func StudentsT(degrees int, confidence float64) float64 {
	quantiles.Lock()
	defer quantiles.Unlock()
	key := quantileKey{degrees, confidence}
	t, known := quantiles.known[key]
	if !known {
		t = distuv.StudentsT{Sigma: 1, Nu: float64(degrees)}.Quantile((1 + confidence) / 2)
		quantiles.known[key] = t
	}
	return t
}

// welchDegrees is the degrees of freedom of a sum of two squared standard errors.
func welchDegrees(varianceA float64, nA int, varianceB float64, nB int) int {
	sum := varianceA + varianceB
	degrees := sum * sum / (varianceA*varianceA/float64(nA-1) + varianceB*varianceB/float64(nB-1))
	return max(1, int(degrees+1e-9))
}

// DifferenceCI is the half-width of Welch's interval for a.Mean - b.Mean. It is 0 where a sample
// is too small to have a spread, so that such a difference never passes for noise.
func DifferenceCI(a, b Summary, confidence float64) float64 {
	varianceA := a.StdDev * a.StdDev / float64(a.N)
	varianceB := b.StdDev * b.StdDev / float64(b.N)
	if a.N < 2 || b.N < 2 || varianceA+varianceB == 0 {
		return 0
	}
	return StudentsT(welchDegrees(varianceA, a.N, varianceB, b.N), confidence) * math.Sqrt(varianceA+varianceB)
}

// Median leaves xs, which must not be empty, as it is.
func Median(xs []float64) float64 {
	var buffer [120]float64 // enough for most series, which then need no allocation
	parted := append(buffer[:0], xs...)
	upper := Nth(parted, len(xs)/2)
	if len(xs)%2 == 1 {
		return upper
	}
	lower := slices.Max(parted[:len(xs)/2])
	return lower + (upper-lower)/2
}

// Nth returns what xs[n] would be after a sort, but sooner. It
// moves the smaller values before that place, and the larger ones after it.
func Nth(xs []float64, n int) float64 {
	for lo, hi := 0, len(xs)-1; lo < hi; {
		pivot, i, j := xs[n], lo, hi
		for i <= j {
			for xs[i] < pivot {
				i++
			}
			for xs[j] > pivot {
				j--
			}
			if i <= j {
				xs[i], xs[j] = xs[j], xs[i]
				i++
				j--
			}
		}
		if j < n {
			lo = i
		}
		if n < i {
			hi = j
		}
	}
	return xs[n]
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
	factor := math.Exp(StudentsT(welchDegrees(va, a.N, vb, b.N), 0.95) * math.Sqrt(va+vb))
	return ratio / factor, ratio * factor
}
