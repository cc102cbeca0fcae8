package change

import (
	"math"
	"slices"
)

// Prices are in units of deviance: twice the log-likelihood.
const (
	stepPrice   = 5.5 // plus 2 ln n
	slopePrice  = 4.0 // and as much again for a bend
	wanderPrice = 4.0
)

// A step smaller than either of these is not worth a look, however certain.
const (
	minStepSize   = 0.01
	minStepSigmas = 2.0
)

// prune removes the weakest cut until every one left has more evidence than
// price. It reuses the memory of cuts.
func (s *series) prune(cuts []int, price float64) []int {
	weights := make([]float64, len(cuts))
	for k := range cuts {
		weights[k] = s.evidence(cuts, k)
	}
	for len(cuts) > 0 {
		k := slices.Index(weights, slices.Min(weights))
		if weights[k] > price {
			break
		}
		removed := cuts[k]
		cuts, weights = slices.Delete(cuts, k, k+1), slices.Delete(weights, k, k+1)
		for j := max(k-1, 0); j < min(k+1, len(cuts)); j++ {
			s.recentre(cuts, j)
		}
		for j, cut := range cuts {
			if j == k-1 || j == k || max(cut-removed, removed-cut) < reach {
				weights[j] = s.evidence(cuts, j)
			}
		}
	}
	return cuts
}

// recentre moves cuts[k] to the best place nearby, now that it has more room.
func (s *series) recentre(cuts []int, k int) {
	if cut, gain := s.bestSplit(sides(cuts, k, len(s.clean), levelNights)); gain > 0 {
		cuts[k] = cut
	}
}

// evidence is a likelihood ratio: how much better the nights around cuts[k] are
// explained with that step than by a level, a ramp, a curve or wander alone. It
// is -Inf for a step too small to matter.
func (s *series) evidence(cuts []int, k int) float64 {
	n, cut := len(s.clean), cuts[k]
	first := max(min(cut-reach, n-2*reach), 0)

	// Segments further out say nothing about this step, but much about the noise.
	var context residuals
	lo, hi, levels := cut, cut, 0
	for start, end := range segments(cuts, first, min(first+2*reach, n)) {
		levels++
		switch cut {
		case end:
			lo = start
		case start:
			hi = end
		default:
			context = context.plus(fit(s.clean[start:end], nil, 0, 0))
		}
	}
	freedom := context.n + float64(hi-lo-levels)
	deviance := func(r residuals) float64 { return r.plus(context).deviance(freedom) }

	xs, split := s.clean[lo:hi], []int{cut - lo}
	slope, _ := commonSlope(xs, nil)
	without := min(
		deviance(fit(xs, nil, 0, 0)),
		deviance(fit(xs, nil, slope, 0))+slopePrice,
		deviance(fit(xs, nil, slope, curvature(xs)))+2*slopePrice,
	)
	slope, _ = commonSlope(xs, split)
	sloped := fit(xs, split, slope, 0)
	with := min(deviance(fit(xs, split, 0, 0)), deviance(sloped)+slopePrice)

	lo, hi = sides(cuts, k, n, levelNights)
	size := math.Abs(mean(s.clean[cut:hi]) - mean(s.clean[lo:cut]))
	if size < max(minStepSize, minStepSigmas*math.Sqrt(sloped.plus(context).variance())) {
		return math.Inf(-1)
	}
	return without - with
}
