package change

import (
	"math"

	"plumbline/model/stats"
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

// spread is the standard deviation about level of a Gaussian that has as many
// values within the same distance as xs: four in five.
func spread(xs []float64, level float64) float64 {
	const fourFifthsSigmas = 1.28
	var buffer [2 * reach]float64
	distances := buffer[:0]
	for _, x := range xs {
		distances = append(distances, math.Abs(x-level))
	}
	return max(stats.Nth(distances, (len(xs)-1)*4/5)/fourFifthsSigmas, noiseFloor)
}

// centre is a mean on which spikes have little hold. Unlike a median, it does
// not jump between the speeds of a pool of machines.
func centre(xs []float64) float64 {
	middle := stats.Median(xs)
	limit := 2 * spread(xs, middle)
	sum := 0.0
	for _, x := range xs {
		sum += clamp(x-middle, limit)
	}
	return middle + sum/float64(len(xs))
}

func clamp(x, limit float64) float64 { return min(max(x, -limit), limit) }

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
