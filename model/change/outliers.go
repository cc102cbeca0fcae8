package change

import (
	"math"
	"slices"

	"plumbline/model/stats"
)

const (
	outlierReach   = 20 // builds on each side
	minOutlierSize = 0.02
	outlierSigmas  = 4.0
	grossSize      = 0.2 // so far off that a rough estimate of the noise will do
	buildsPerPeer  = 15  // beyond the first; more peers than that is flapping
)

// findOutliers returns the spikes that are both far out and rare.
func (s *series) findOutliers(cuts []int) []int {
	var outliers []int
	for _, i := range s.spikes {
		if s.isOutlier(cuts, i) {
			outliers = append(outliers, i)
		}
	}
	return outliers
}

// isOutlier compares build i's distance from its segment's median with that of
// the builds around it. Those at least half as far out are its peers: they
// count against its rarity, and the rest give the noise.
func (s *series) isOutlier(cuts []int, i int) bool {
	var buffer [2*outlierReach + 1]float64
	distances := buffer[:0]
	lo := max(min(i-outlierReach, len(s.logs)-len(buffer)), 0)
	for start, end := range segments(cuts, lo, min(lo+len(buffer), len(s.logs))) {
		level := stats.Median(s.clean[start:end])
		for _, x := range s.logs[start:end] {
			distances = append(distances, x-level)
		}
	}
	own, builds := distances[i-lo], len(distances)
	if math.Abs(own) < max(minOutlierSize, s.minStep) {
		return false
	}
	usual := slices.DeleteFunc(distances, func(d float64) bool { return math.Abs(d) >= math.Abs(own)/2 })
	peers := builds - len(usual) - 1
	if peers > 1+builds/buildsPerPeer || len(usual) < minRun {
		return false
	}

	count := float64(len(usual))
	sigma := math.Sqrt(fit(usual, nil, 0, 0).variance() * count / (count - 1))
	distance, limit := math.Abs(own-mean(usual)), outlierSigmas
	if distance < grossSize {
		limit += 20 / (count - 1) // as Student's t does, allow for a noise that few builds gave
	}
	return distance > limit*sigma
}
