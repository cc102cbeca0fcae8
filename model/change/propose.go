package change

import (
	"cmp"
	"slices"
)

const proposeSigmas = 3 // generous: pruning does the judging

// proposeCuts is seeded binary segmentation: it finds the best split of
// overlapping intervals of every scale, then takes the splits, best first,
// whose interval no better one has cut. Short intervals find the steps that
// larger ones nearby would hide.
func (s *series) proposeCuts() []int {
	type proposal struct {
		lo, cut, hi int
		gain        float64
	}
	var proposals []proposal
	n := len(s.clean)
	for width := min(n, reach); width >= minFirstRun+minRun; width /= 2 {
		for start := 0; start+width/2 < n; start += (width + 1) / 2 {
			lo := min(start, n-width)
			cut, gain := s.bestSplit(lo, lo+width)
			if gain > square(proposeSigmas*s.sigma(cut)) {
				proposals = append(proposals, proposal{lo, cut, lo + width, gain})
			}
		}
	}
	slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Compare(b.gain, a.gain) })

	var cuts []int
	for _, p := range proposals {
		k, _ := slices.BinarySearch(cuts, p.lo+1)
		if k == len(cuts) || cuts[k] >= p.hi {
			cuts = slices.Insert(cuts, k, p.cut)
		}
	}
	return cuts
}

// bestSplit returns the cut of [lo, hi) that removes the largest sum of
// squares, and that sum. The sum is 0 if no cut helps or fits.
func (s *series) bestSplit(lo, hi int) (cut int, gain float64) {
	level := mean(s.clean[lo:hi])
	last := min(hi-minFirstRun, len(s.clean)-minRun)
	cusum := s.clean[lo] - level
	for i := lo + minFirstRun; i <= last; i++ {
		cusum += s.clean[i-1] - level
		if g := cusum * cusum / (float64(i-lo) * float64(hi-i)); g > gain {
			cut, gain = i, g
		}
	}
	return cut, gain * float64(hi-lo)
}
