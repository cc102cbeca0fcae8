package change

import (
	"math"
	"slices"

	"plumbline/model/stats"
)

const (
	minRun      = 3  // builds that establish the newest level
	minFirstRun = 2  // the oldest level may be cut short by the start of the history
	levelBuilds = 14 // builds that give the level beside a step

	// The first round only clears the way: the second charges the full price.
	firstRoundShare = 0.6
)

// findCuts returns the first build of each new level.
func (s *series) findCuts() []int {
	price := s.price()
	cuts := s.prune(s.proposeCuts(), firstRoundShare*price, s.evidence)
	if len(cuts) == 0 {
		return nil
	}
	for k := range cuts {
		s.settle(cuts, k)
	}
	// From here on flapping counts as noise, and a step must stand out from it.
	cuts = s.withoutFlaps(cuts)
	s.restoreAllBut(s.findOutliers(cuts), cuts)
	// Two builds are too few to rank: unless the step is huge, the third must bear it out.
	if len(cuts) > 0 && cuts[0] < minRun && !s.huge(cuts, 0) {
		if _, hi := sides(cuts, 0, len(s.logs), reach); hi < 2*minRun {
			cuts = cuts[1:]
		} else {
			cuts[0] = minRun
		}
	}
	return s.prune(cuts, price, s.rankedEvidence)
}

// price is the evidence that a cut needs. A longer series has more places at which chance could make one.
func (s *series) price() float64 { return stepPrice + 2*math.Log(float64(len(s.logs))) }

// restoreAllBut undoes the spike filter, which also hides flapping and so
// understates the noise. Only the outliers stay out, at their segment's level.
func (s *series) restoreAllBut(outliers, cuts []int) {
	restored := slices.Clone(s.logs)
	for _, i := range outliers {
		for start, end := range segments(cuts, max(i-levelBuilds, 0), min(i+levelBuilds, len(s.logs))) {
			if start <= i && i < end {
				restored[i] = stats.Median(s.clean[start:end])
			}
		}
	}
	s.clean = restored
}

// settle makes the last adjustment to cuts[k] on the unfiltered values, since
// the running median shifts an edge that has a spike beside it. The loss is
// capped, so that a value far from both levels has no vote.
func (s *series) settle(cuts []int, k int) {
	n, cut := len(s.logs), cuts[k]
	lo, hi := sides(cuts, k, n, levelBuilds)
	before, after := stats.Median(s.clean[lo:cut]), stats.Median(s.clean[cut:hi])
	limit := square(after - before)
	preference := func(i int) float64 { // of build i for the old level
		return math.Min(square(s.logs[i]-after), limit) - math.Min(square(s.logs[i]-before), limit)
	}
	best, gain := 0.0, 0.0
	for i := cut; i < min(cut+medianWidth/2, hi-minRun); i++ {
		if gain += preference(i); gain > best {
			best, cuts[k] = gain, i+1
		}
	}
	gain = 0
	for i := cut - 1; i >= max(cut-medianWidth/2, lo+minFirstRun); i-- {
		if gain -= preference(i); gain > best {
			best, cuts[k] = gain, i
		}
	}
}
