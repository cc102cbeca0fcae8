package change

import "slices"

// A cut that once weighs this much, and twice the price, is not weighed again. What a weaker
// one leaves unexplained when it goes would otherwise take its neighbours with it.
const certain = 30

// prune removes the weakest cut until every one left weighs more than price.
// It reuses the memory of cuts.
func (s *series) prune(cuts []int, price float64, weigh func(cuts []int, k int) float64) []int {
	weights := make([]float64, len(cuts))
	for k := range cuts {
		weights[k] = weigh(cuts, k)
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
			near := j == k-1 || j == k || max(cut-removed, removed-cut) < reach
			if near && weights[j] < max(certain, 2*price) {
				weights[j] = weigh(cuts, j)
			}
		}
	}
	return cuts
}

// recentre moves cuts[k] to the best place nearby, now that it has more room.
func (s *series) recentre(cuts []int, k int) {
	if cut, gain := s.bestSplit(sides(cuts, k, len(s.clean), levelBuilds)); gain > 0 {
		cuts[k] = cut
	}
}
