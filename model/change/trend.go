package change

import "math"

const (
	minTrendBuilds = 10
	minTrend       = 0.03
	trendSigmas    = 4.5
	maxLogTrend    = 700 // its exponential is still finite
)

// trend is the slope that the segments share, over the whole series.
func (s *series) trend(cuts []int) float64 {
	n := len(s.clean)
	slope, leverage := commonSlope(s.clean, cuts)
	total := math.Expm1(min(slope*float64(n-1), maxLogTrend))
	if n < minTrendBuilds || math.Abs(total) < minTrend {
		return 0
	}
	// Wander makes builds less than independent, and a short series understates it.
	r := fit(s.clean, cuts, slope, 0)
	phi := r.correlation()
	phi += (2 + 4*phi) / r.n
	if slope*slope*leverage*(1-phi) <= square(trendSigmas)*r.variance()*(1+phi) {
		return 0
	}
	return total
}
