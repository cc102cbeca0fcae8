package change

import (
	"math"
	"slices"
)

// mean is exact for equal values, and does not overflow for those of one sign.
func mean(xs []float64) float64 {
	if len(xs) == 0 {
		return 0
	}
	shift, weight := 0.0, 1/float64(len(xs))
	for _, x := range xs {
		shift += (x - xs[0]) * weight
	}
	return xs[0] + shift
}

// median leaves xs, which must not be empty, as it is.
func median(xs []float64) float64 {
	var buffer [reach]float64
	sorted := append(buffer[:0], xs...)
	slices.Sort(sorted)
	return (sorted[(len(xs)-1)/2] + sorted[len(xs)/2]) / 2
}

func countWithin(xs []float64, centre, distance float64) int {
	count := 0
	for _, x := range xs {
		if math.Abs(x-centre) <= distance {
			count++
		}
	}
	return count
}

func square(x float64) float64 { return x * x }
