package change

import (
	"math"
	"slices"
)

const (
	minSuite        = 3  // of two series, neither can say which one moved
	minSharedBuilds = 12 // fewer do not show that series move together
	// The values as measured must show this share of a move against the suite.
	// Otherwise it was the other series that moved.
	minAgreement = 1.0 / 3
)

// A member is a series of a suite, with the cuts found in it so far.
type member struct {
	Series
	*series
	place     int // in the caller's suite
	cuts      []int
	steady    []float64 // the logarithms, less the series' share of the suite's noise
	shifts    []*shift  // what the replay confirmed
	isSuspect bool      // its newest value alone is far off, for the worse
}

// segment finds each member's cuts. Where one moves with the others from build to build, they are sought with that
// movement taken out; a lasting move of the whole suite stays in.
func segment(members []*member) {
	for _, m := range members {
		m.series = newSeries(logarithms(m.Values), m.MinStep)
		m.steady = m.logs
		m.cuts = m.findCuts()
	}
	// Better cuts give a better measure of the suite's noise, and that gives better cuts.
	if recut(members) {
		recut(members)
	}
}

// recut seeks the steps of the members that follow the suite, without its
// noise. It reports whether that changed any.
func recut(members []*member) (changed bool) {
	shared := sharedNoise(members)
	var followers []*member
	for k, m := range members {
		if shared[k] != nil {
			followers = append(followers, m)
		}
	}
	near := crowdOf(followers)
	for k, m := range members {
		if shared[k] == nil {
			continue
		}
		if cuts := m.cutsWithout(shared[k], near); !slices.Equal(cuts, m.cuts) {
			m.series = newSeries(m.logs, m.MinStep) // forgets what the old cuts took for outliers
			m.cuts = cuts
			changed = true
		}
	}
	near = crowdOf(followers)
	for _, m := range followers {
		near.align(m)
	}
	return changed
}

// cutsWithout finds the cuts of the member less its share of the suite's noise.
// It keeps those at which it was the member that moved, and not the rest.
func (m *member) cutsWithout(shared []float64, others crowd) []int {
	steady := make([]float64, len(shared))
	for i, x := range m.logs {
		steady[i] = x - shared[i]
	}
	m.steady = steady
	cuts := newSeries(steady, m.MinStep).findCuts()
	var kept []int
	for k, cut := range cuts {
		lo, hi := sides(cuts, k, len(steady), sideBuilds)
		before, after := m.logs[lo:cut], m.logs[cut:hi]
		measured := centre(after) - centre(before)
		relative := centre(steady[cut:hi]) - centre(steady[lo:cut])
		if measured/relative > minAgreement && (!others.stepsNear(m, cut) || differ(before, after)) {
			kept = append(kept, cut)
		}
	}
	return kept
}

// differ reports whether two sides lie at different levels for all their noise.
// It is the test where many series step at once, which leaves no firm reference.
func differ(before, after []float64) bool {
	const sigmas, overlap = 3, 0.01
	if apart(before, after, sigmas, overlap) {
		return true
	}
	old, recent := centre(before), centre(after)
	return math.Abs(recent-old) > hugeSigmas*max(spread(before, old), spread(after, recent))
}
