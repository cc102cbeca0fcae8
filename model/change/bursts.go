package change

import (
	"math"
	"slices"

	"plumbline/model/stats"
)

const minExcursion = 5 // a week of working days; a shorter stay is a burst

// removeBursts takes out the cuts around each short stay that ends near where
// it began, and returns the builds of those stays. A burst is an outage, not two
// steps; one step remains if the level after it is clearly not the one before.
func (s *series) removeBursts(cuts []int) (kept, builds []int) {
	for k := 0; k < len(cuts); k++ {
		if k+1 == len(cuts) || cuts[k+1]-cuts[k] >= minExcursion {
			kept = append(kept, cuts[k])
			continue
		}
		start, end := cuts[k], cuts[k+1]
		lo, _ := sides(cuts, k, len(s.clean), levelBuilds)
		_, hi := sides(cuts, k+1, len(s.clean), levelBuilds)
		before, during, after := mean(s.clean[lo:start]), mean(s.clean[start:end]), mean(s.clean[end:hi])
		net := math.Abs(after - before)
		if net >= math.Abs(during-before)/2 {
			kept = append(kept, start)
			continue
		}
		if net > max(s.minStep, spikeSigmas*s.sigma(start)) {
			kept = append(kept, start)
		}
		for i := start; i < end; i++ {
			if math.Abs(s.logs[i]-after) > max(minOutlierSize, spikeSigmas*s.sigma(i)) {
				builds = append(builds, i)
				s.clean[i] = after
			}
		}
		k++
	}
	return kept, builds
}

// relapseOf returns the clear regression that came and went before another, if the series had long been
// settled until then; or nil. Once is no habit, and must not make the relapse pass for flapping.
func (m *member) relapseOf(s *shift) *shift {
	earlier := slices.DeleteFunc(slices.Clone(m.shifts), func(other *shift) bool {
		return other.recovered == 0 || other.returned > s.start || other.returned < s.start-reach
	})
	if len(earlier) != 1 || earlier[0].start < levelBuilds {
		return nil
	}
	if min(s.size, earlier[0].size) < hugeSigmas*m.sigma(s.start) {
		return nil
	}
	return earlier[0]
}

// withoutStay returns the logs with those of an undone shift moved to the level before it.
func withoutStay(logs []float64, s *shift) []float64 {
	mended := slices.Clone(logs)
	size := stats.Median(logs[s.start:s.returned]) - stats.Median(logs[max(0, s.start-levelBuilds):s.start])
	for i := s.start; i < s.returned; i++ {
		mended[i] -= size
	}
	return mended
}
