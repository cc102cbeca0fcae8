package change

import (
	"math"

	"plumbline/model/stats"
)

const (
	week        = 7   // a shorter stay at a level is a visit
	flapBuilds  = 2   // builds on visits that make a series a flapping one
	leastStay   = 10  // builds that a step lasts in such a series
	visitFactor = 2.5 // and so many times as long as the visits to its level together
	settledRun  = 21  // a stay this long is a step, whatever came before
)

// withoutFlaps drops the cuts to a level that the series also visits briefly
// nearby, unless it stays there for much longer than on those visits.
func (s *series) withoutFlaps(cuts []int) []int {
	var kept []int
	for k, cut := range cuts {
		lo, hi := sides(cuts, k, len(s.logs), settledRun)
		before, after := stats.Median(s.logs[lo:cut]), stats.Median(s.logs[cut:hi])
		earlierBefore, earlierAfter := s.visitBuilds(cut-1, -1, before, after)
		laterAfter, laterBefore := s.visitBuilds(cut, 1, after, before)
		stay, visits := hi-cut, earlierAfter+laterAfter
		if cut-lo < stay {
			stay, visits = cut-lo, earlierBefore+laterBefore
		}
		flaps := earlierBefore+earlierAfter+laterBefore+laterAfter >= flapBuilds
		lasts := stay >= settledRun || float64(stay) >= max(leastStay, visitFactor*float64(visits))
		if len(s.logs) < 2*week { // so few values cannot show that one on the other level is rare
			near := math.Abs(after-before) / 4
			flaps = flaps || countWithin(s.logs[lo:cut], after, near)+countWithin(s.logs[cut:hi], before, near) > 0
		}
		if !flaps || lasts || s.stark(cuts, k) {
			kept = append(kept, cut)
		}
	}
	return kept
}

// visitBuilds counts the builds in short stays at each of two levels. It walks
// away from the stay at home, from build i in the given direction.
func (s *series) visitBuilds(i, direction int, home, away float64) (atHome, atAway int) {
	levels := [2]float64{home, away}
	gap, far := math.Abs(away-home), clearSigmas*s.sigma(i)
	near := min(max(gap/4, spikeSigmas*s.sigma(i)), gap/3)
	var builds [2]int
	here, stay, switched := 0, 0, false
	for end := i + direction*reach; i != end && i >= 0 && i < len(s.logs); i += direction {
		x, there := s.logs[i], 1-here
		if math.Abs(x-levels[there]) < near && math.Abs(x-levels[here]) > far {
			if switched && stay < week {
				builds[here] += stay
			}
			here, stay, switched = there, 0, true
		}
		stay++
	}
	// An unfinished stay may yet last, so it counts only beside other visits.
	if builds != [2]int{} && stay < week {
		builds[here] += stay
	}
	return builds[0], builds[1]
}
