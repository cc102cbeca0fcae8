package change

import (
	"math"

	"plumbline/model/stats"
)

// stark reports whether cuts[k] is a large step that only a few lone spikes blur. Too many to pass for outliers,
// they would spoil its ranks and its likelihood, and one that lands on the other level would look like flapping.
func (s *series) stark(cuts []int, k int) bool {
	const leastSide, leastBuilds, buildsPerSpike, mostCrossings = 5, 18, 8, 2
	cut := cuts[k]
	lo, hi := sides(cuts, k, len(s.logs), settledRun)
	if min(cut-lo, hi-cut) < leastSide || hi-lo < leastBuilds {
		return false
	}
	before, after := stats.Median(s.logs[lo:cut]), stats.Median(s.logs[cut:hi])
	size := math.Abs(after - before)
	spikesBefore, loneBefore := spikesIn(s.logs[lo:cut], before, size/5)
	spikesAfter, loneAfter := spikesIn(s.logs[cut:hi], after, size/5)
	if size < largeStep || !loneBefore || !loneAfter || spikesBefore+spikesAfter > (hi-lo)/buildsPerSpike {
		return false
	}
	earlier := s.logs[max(cut-reach, 0):cut]
	later := s.logs[cut:min(cut+reach, len(s.logs))]
	return countWithin(earlier, after, size/3)+countWithin(later, before, size/3) <= mostCrossings
}

// spikesIn counts the builds that are further than limit from a level, and says whether none follows another.
func spikesIn(logs []float64, level, limit float64) (count int, areLone bool) {
	areLone = true
	wasOff := false
	for _, x := range logs {
		isOff := math.Abs(x-level) > limit
		if isOff {
			count++
			areLone = areLone && !wasOff
		}
		wasOff = isOff
	}
	return count, areLone
}
