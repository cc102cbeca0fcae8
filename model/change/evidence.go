package change

import (
	"cmp"
	"math"

	"plumbline/model/stats"
)

// Prices are in units of deviance: twice the log-likelihood.
const (
	stepPrice      = 5.5 // plus 2 ln n
	slopePrice     = 4.0 // and as much again for a bend
	wanderPrice    = 4.0
	secondTryPrice = 3.0
	// A curve explains most of any step, so a step between flat levels need not beat it by the full price.
	curveHandicap = 6.0
)

// Only the builds near a cut bear on it, so that later ones do not take it back.
const (
	sideBuilds    = 40
	contextBuilds = 10 // a shorter side borrows its noise from the segments beyond it
)

// A step is worth a look from the series' least step, if it is also minStepSigmas or largeStep.
const (
	minStepSigmas = 2.0
	largeStep     = 0.10
)

// The builds on the two sides of a step must rank apart by rankSigmas.
const (
	rankSigmas  = 3.5
	rankOverlap = 0.035
	hugeSigmas  = 8 // so large a step needs no ranks, and stands even with an outlier on each side
)

// evidence is a likelihood ratio: how much better the builds around cuts[k] are
// explained with that step than by a level, a ramp, a curve or wander alone. It
// is -Inf for a step too small to matter, and +Inf for one that is plain to see.
func (s *series) evidence(cuts []int, k int) float64 {
	if s.plain(cuts, k) {
		return math.Inf(1)
	}
	nearby := s.likelihood(cuts, k, contextBuilds)
	if len(cuts) == 1 || nearby > certain {
		return nearby
	}
	// The noise is measured twice: nearby, in case it has changed, and far around, which is surer where it has not.
	return max(nearby, s.likelihood(cuts, k, reach)-secondTryPrice)
}

// likelihood is the evidence for cuts[k], with the noise of so many builds around it.
func (s *series) likelihood(cuts []int, k, around int) float64 {
	lo, hi := sides(cuts, k, len(s.clean), sideBuilds)
	context, levels := s.context(cuts, k, around)
	freedom := context.n + float64(hi-lo-levels-2)
	deviance := func(r residuals) float64 { return r.plus(context).deviance(freedom) }

	xs, split := s.clean[lo:hi], []int{cuts[k] - lo}
	slope, _ := commonSlope(xs, split)
	sloped := fit(xs, split, slope, 0)
	sigma := math.Sqrt(sloped.plus(context).variance())
	if s.stepSize(cuts, k) < max(s.minStep, min(minStepSigmas*sigma, largeStep)) {
		return math.Inf(-1)
	}

	slope, _ = commonSlope(xs, nil)
	level := deviance(fit(xs, nil, 0, 0))
	curve := min(
		deviance(fit(xs, nil, slope, 0))+slopePrice,
		deviance(fit(xs, nil, slope, curvature(xs)))+2*slopePrice,
	)
	return max(
		min(level, curve+curveHandicap)-deviance(fit(xs, split, 0, 0)),
		min(level, curve)-deviance(sloped)-slopePrice,
	)
}

// context fits the segments near cuts[k] other than its two sides, and counts
// them. They say nothing about this step, but much about the noise.
func (s *series) context(cuts []int, k, around int) (r residuals, levels int) {
	n, cut := len(s.clean), cuts[k]
	first := max(min(cut-around, n-2*around), 0)
	for start, end := range segments(cuts, first, min(first+2*around, n)) {
		if start != cut && end != cut {
			r = r.plus(fit(s.clean[start:end], nil, 0, 0))
			levels++
		}
	}
	return r, levels
}

func (s *series) stepSize(cuts []int, k int) float64 {
	lo, hi := sides(cuts, k, len(s.clean), levelBuilds)
	return math.Abs(mean(s.clean[cuts[k]:hi]) - mean(s.clean[lo:cuts[k]]))
}

// plain reports whether both sides of cuts[k] are long, and nine builds in ten
// lie within a quarter of the step from their level. Such a step may take a few
// builds to complete, and would then pass for wander.
func (s *series) plain(cuts []int, k int) bool {
	cut := cuts[k]
	lo, hi := sides(cuts, k, len(s.clean), settledRun)
	if min(cut-lo, hi-cut) < levelBuilds {
		return false
	}
	before, after := stats.Median(s.clean[lo:cut]), stats.Median(s.clean[cut:hi])
	size := math.Abs(after - before)
	near := countWithin(s.clean[lo:cut], before, size/4) + countWithin(s.clean[cut:hi], after, size/4)
	return size > s.minStep && 10*near >= 9*(hi-lo)
}

// rankedEvidence is evidence, but 0 where chance could have ordered the builds
// so. Real noise has heavy tails, which a likelihood takes for short steps.
func (s *series) rankedEvidence(cuts []int, k int) float64 {
	if s.stark(cuts, k) {
		return math.Inf(1)
	}
	lo, hi := sides(cuts, k, len(s.clean), sideBuilds)
	if !s.huge(cuts, k) && !apart(s.logs[lo:cuts[k]], s.logs[cuts[k]:hi], rankSigmas, rankOverlap) {
		return 0
	}
	return s.evidence(cuts, k)
}

func (s *series) huge(cuts []int, k int) bool {
	lo, hi := sides(cuts, k, len(s.clean), sideBuilds)
	sigma := math.Sqrt(fit(s.clean[lo:hi], []int{cuts[k] - lo}, 0, 0).variance())
	return s.stepSize(cuts, k) >= hugeSigmas*sigma
}

// apart is a Mann-Whitney test. Sides too short to pass it may instead have
// at most the share overlap of their pairs of builds in the wrong order.
func apart(before, after []float64, sigmas, overlap float64) bool {
	if min(len(before), len(after)) < minRun {
		return false
	}
	balance := 0
	for _, b := range before {
		for _, a := range after {
			balance += cmp.Compare(a, b)
		}
	}
	lead, pairs := math.Abs(float64(balance)), float64(len(before)*len(after))
	deviation := math.Sqrt(pairs * float64(len(before)+len(after)+1) / 3)
	return lead >= min(sigmas*deviation, (1-2*overlap)*pairs)
}
