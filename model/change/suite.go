package change

import (
	"cmp"
	"math"
	"slices"
)

// Direction says which way a series is better.
type Direction int

// The directions. A change times its direction is positive if it is for the worse.
const (
	HigherIsBetter Direction = -1
	Unknown        Direction = 0
	LowerIsBetter  Direction = 1
)

// Series is one measurement over builds. A suite is the series that each build
// measures on the same machine.
type Series struct {
	Builds []int     // each value's build, as its place in time from 0; strictly ascending
	Values []float64 // finite and non-negative
	Better Direction
}

const (
	minSuite        = 3  // of two series, neither can say which one moved
	minSharedNights = 12 // fewer do not show that series move together
	// The values as measured must show this share of a move against the suite.
	// Otherwise it was the other series that moved.
	minAgreement = 1.0 / 3
)

// A member is a series of a suite, with the cuts found in it so far.
type member struct {
	Series
	*series
	place int // in the caller's suite
	cuts  []int
}

// AnalyzeSuite analyses each series of a suite. Where one moves with the others
// from build to build, its steps are sought with that movement taken out; a
// lasting move of the whole suite stays in. Any other series gets what Analyze
// gives it. Levels, outliers and trends always describe the values as measured.
// The order of the series does not matter.
func AnalyzeSuite(suite []Series) []Analysis {
	var members []*member
	for place, s := range suite {
		if len(s.Values) >= minValues {
			m := &member{Series: s, series: newSeries(logarithms(s.Values)), place: place}
			m.cuts = m.findCuts()
			members = append(members, m)
		}
	}
	// A sum depends on the order of its terms, in the last digit.
	slices.SortFunc(members, func(a, b *member) int {
		return cmp.Or(slices.Compare(a.Values, b.Values), slices.Compare(a.Builds, b.Builds), int(a.Better-b.Better))
	})
	// Better cuts give a better measure of the suite's noise, and that better cuts.
	if recut(members) {
		recut(members)
	}
	analyses := make([]Analysis, len(suite))
	for _, m := range members {
		analyses[m.place] = m.describe(m.Values, m.cuts)
	}
	return analyses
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
			m.series = newSeries(m.logs) // forgets what the old cuts took for outliers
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
	cuts := newSeries(steady).findCuts()
	var kept []int
	for k, cut := range cuts {
		lo, hi := sides(cuts, k, len(steady), sideNights)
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
