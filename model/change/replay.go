package change

import (
	"cmp"
	"math"
	"slices"
)

const (
	joinStrength = 0.8 // a series needs less evidence to join a finding than to open one
	manySeries   = 40  // more give chance more tries, so the evidence needed grows
	cautionRate  = 0.1 // by this share, for each factor of e
)

// A replay goes through the builds in order, as their mornings did.
type replay struct {
	suites  [][]*watch
	groups  []*group
	caution float64 // the strength that opened a group in the latest build
	votes   []float64
}

// A group is the shifts that started at one build, in one direction.
type group struct {
	build     int
	confirmed int // the build that opened it
	worse     bool
	shifts    []*shift
}

func newReplay(suites [][]Series, newest int) *replay {
	r := &replay{suites: make([][]*watch, len(suites))}
	for k, suite := range suites {
		for place, s := range suite {
			if s.Better != Unknown {
				w := newWatch(s, newest)
				w.suite, w.place = k, place
				r.suites[k] = append(r.suites[k], w)
			}
		}
	}
	return r
}

// observe gives a build to the series that ran in it, and groups what it confirms.
func (r *replay) observe(build int) {
	var shifts []shift
	ran := 0.0
	for _, suite := range r.suites {
		level := r.suiteLevel(suite, build)
		for _, w := range suite {
			if !w.due(build) {
				continue
			}
			ran++
			if s := w.observe(level); s.strength > joinStrength {
				shifts = append(shifts, s)
			}
		}
	}
	r.caution = 1 + cautionRate*math.Log(max(ran/manySeries, 1))
	// The start that most shifts agree on dates their group, and the strongest opens it.
	agreeing := map[int]int{}
	for _, s := range shifts {
		agreeing[s.build()]++
	}
	slices.SortFunc(shifts, func(a, b shift) int {
		return cmp.Or(agreeing[b.build()]-agreeing[a.build()], cmp.Compare(b.strength, a.strength))
	})
	for _, s := range shifts {
		r.place(&s, build)
	}
}

// suiteLevel is the median of what the series say of the machine in a build, or NaN.
func (r *replay) suiteLevel(suite []*watch, build int) float64 {
	r.votes = r.votes[:0]
	for _, w := range suite {
		if !w.due(build) {
			continue
		}
		if level, ok := w.vote(); ok {
			r.votes = append(r.votes, level)
		}
	}
	if len(r.votes) < minSuite {
		return math.NaN()
	}
	return median(r.votes)
}

// place confirms a shift as part of a group, if it fits one or is strong enough to open one.
func (r *replay) place(s *shift, build int) {
	strong := s.strength > r.caution
	starts := s.likelyStarts()
	g, start := r.groupFor(s, starts, build)
	if !strong && (g == nil || !g.lasts()) {
		return
	}
	if g == nil {
		start = starts[0]
		g = &group{build: s.watch.Builds[start], confirmed: build, worse: s.size > 0}
		r.groups = append(r.groups, g)
	}
	s.start = start
	g.shifts = append(g.shifts, s)
	s.watch.confirm(s)
}

// groupFor finds the group that a shift may have started with, and its night
// then: that of the group's build or, if the series missed it, the next.
func (r *replay) groupFor(s *shift, starts []int, build int) (*group, int) {
	builds := s.watch.Builds
	for rank, start := range starts {
		for _, g := range slices.Backward(r.groups) {
			if g.worse != (s.size > 0) || g.build <= builds[start-1] || g.build > builds[start] {
				continue
			}
			if g.build < builds[start] && !g.mayTakeLatecomer(s, build) {
				continue
			}
			// A group that is over is joined only where a new one would take its build.
			if g.lasts() || rank == 0 && g.build == builds[start] {
				return g, start
			}
		}
	}
	return nil, 0
}

// mayTakeLatecomer decides on a series that did not run in the group's build. Once the group has been announced,
// joining it is joining in silence, so the series must be of one of its suites and not much further off than its own.
func (g *group) mayTakeLatecomer(s *shift, build int) bool {
	return g.confirmed == build || slices.ContainsFunc(g.shifts, func(own *shift) bool {
		return own.watch.suite == s.watch.suite && math.Abs(s.size) <= 2*math.Abs(own.size)
	})
}

func (g *group) lasts() bool {
	return slices.ContainsFunc(g.shifts, func(s *shift) bool { return s.recovered == 0 })
}
