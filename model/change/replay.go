package change

import (
	"cmp"
	"math"
	"slices"

	"plumbline/model/stats"
)

const (
	joinStrength = 0.8 // a series needs less evidence for a step at a build where another has one
	manySeries   = 40  // more give chance more tries, so the evidence needed grows
	cautionRate  = 0.1 // by this share, for each factor of e
)

// An onset is a build at which series moved, and the way that they went.
type onset struct {
	build int
	worse bool
}

// onsets holds a suite's shifts by where they began.
type onsets map[onset][]*shift

// others reports whether a lasting shift of another series than m began at one of m's values, and went the same way.
func (o onsets) others(m *member, start int, way float64) bool {
	return slices.ContainsFunc(o[onset{m.Builds[start], way > 0}], func(s *shift) bool {
		return s.recovered == 0 && s.watch.member != m
	})
}

// proven is others, for a shift that the segmentation has found too.
func (o onsets) proven(m *member, start int, way float64) bool {
	return slices.ContainsFunc(o[onset{m.Builds[start], way > 0}], func(s *shift) bool {
		return s.recovered == 0 && s.watch.member != m && slices.Contains(s.watch.cuts, s.start)
	})
}

// replay goes through the builds in order, as their mornings did, and notes on each member the shifts that it confirms.
func replay(members []*member) onsets {
	var byBuild [][]*watch
	for _, m := range members {
		if m.Better == Unknown {
			continue
		}
		w := newWatch(m)
		for _, build := range m.Builds {
			for len(byBuild) <= build {
				byBuild = append(byBuild, nil)
			}
			byBuild[build] = append(byBuild[build], w)
		}
	}
	confirmed := onsets{}
	for _, ran := range byBuild {
		caution := 1 + cautionRate*math.Log(max(float64(len(ran))/manySeries, 1))
		for _, s := range observe(ran) {
			if s.join(confirmed) || s.strength > caution {
				s.watch.confirm(s)
				at := onset{s.build(), s.size > 0}
				confirmed[at] = append(confirmed[at], s)
			}
		}
		for _, w := range ran {
			w.isSuspect = len(w.readings) == len(w.Values) && w.suspect(caution)
		}
	}
	return confirmed
}

// observe gives a build to the series that ran in it, and returns the shifts that are worth a look.
// Those whose start most others share come first, since the first to be confirmed dates the rest.
func observe(ran []*watch) []*shift {
	var shifts []*shift
	agreeing := map[int]int{}
	level := suiteLevel(ran)
	for _, w := range ran {
		if s := w.observe(level); s.strength > joinStrength {
			shifts = append(shifts, new(s))
			agreeing[s.build()]++
		}
	}
	slices.SortStableFunc(shifts, func(a, b *shift) int {
		return cmp.Or(agreeing[b.build()]-agreeing[a.build()], cmp.Compare(b.strength, a.strength))
	})
	return shifts
}

// suiteLevel is the median of what the series say of the machine in their next build, or NaN.
func suiteLevel(ran []*watch) float64 {
	votes := make([]float64, 0, len(ran))
	for _, w := range ran {
		if level, ok := w.vote(); ok {
			votes = append(votes, level)
		}
	}
	if len(votes) < minSuite {
		return math.NaN()
	}
	return stats.Median(votes)
}

// join moves the shift to its likeliest start, preferring one at which a lasting shift of another series began.
// It reports whether there is such a one.
func (s *shift) join(confirmed onsets) bool {
	starts := s.likelyStarts()
	at := slices.IndexFunc(starts, func(start int) bool { return confirmed.others(s.watch.member, start, s.size) })
	s.start = starts[max(at, 0)]
	return at >= 0
}
