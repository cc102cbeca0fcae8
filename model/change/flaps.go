package change

import "math"

const (
	week        = 7  // a shorter stay at a level is a visit
	flapNights  = 2  // nights on visits that make a series a flapping one
	visitFactor = 4  // a step lasts this many times as long as the visits together
	settledRun  = 21 // a stay this long is a step, whatever came before
)

// withoutFlaps drops the cuts between two levels that the series also visits
// briefly nearby, unless it settles for much longer than those visits.
func (s *series) withoutFlaps(cuts []int) []int {
	var kept []int
	n := len(s.logs)
	for k, cut := range cuts {
		lo, hi := sides(cuts, k, n, settledRun)
		before, after := median(s.logs[lo:cut]), median(s.logs[cut:hi])
		visits := s.visitNights(cut-1, -1, before, after) + s.visitNights(cut, 1, after, before)
		if visits < flapNights || min(cut-lo, hi-cut) >= min(visitFactor*visits, settledRun) {
			kept = append(kept, cut)
		}
	}
	return kept
}

// visitNights counts the nights in short stays at either level, walking away
// from the stay at level here, from night i in the given direction.
func (s *series) visitNights(i, direction int, here, there float64) int {
	gap, sigma := math.Abs(there-here), s.sigma(i)
	near := min(max(gap/4, spikeSigmas*sigma), gap/3)
	nights, stay, switched := 0, 0, false
	for end := i + direction*reach; i != end && i >= 0 && i < len(s.logs); i += direction {
		if x := s.logs[i]; math.Abs(x-there) < near && math.Abs(x-here) > clearSigmas*sigma {
			if switched && stay < week {
				nights += stay
			}
			here, there, stay, switched = there, here, 0, true
		}
		stay++
	}
	// An unfinished stay may yet last, so it counts only beside other visits.
	if nights > 0 && stay < week {
		nights += stay
	}
	return nights
}
