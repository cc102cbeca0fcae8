package change

import "math"

const minExcursion = 5 // a week of working days; a shorter stay is a burst

// removeBursts takes out the cuts around each short stay that ends near where
// it began, and returns the nights of those stays. A burst is an outage, not two
// steps; one step remains if the level after it is clearly not the one before.
func (s *series) removeBursts(cuts []int) (kept, nights []int) {
	for k := 0; k < len(cuts); k++ {
		if k+1 == len(cuts) || cuts[k+1]-cuts[k] >= minExcursion {
			kept = append(kept, cuts[k])
			continue
		}
		start, end := cuts[k], cuts[k+1]
		lo, _ := sides(cuts, k, len(s.clean), levelNights)
		_, hi := sides(cuts, k+1, len(s.clean), levelNights)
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
				nights = append(nights, i)
				s.clean[i] = after
			}
		}
		k++
	}
	return kept, nights
}
