package change

import (
	"cmp"
	"math"
	"slices"

	"plumbline/model/stats"
)

const (
	longestRun    = 10 // builds that may confirm a shift together
	confirmSigmas = 3.8
	leastSigmas   = 0.6  // no run whose first or last build is nearer than this can confirm a shift
	wanderShare   = 0.05 // of the variance, that no number of builds averages away
	startSlack    = 8.0  // in deviance: a first build that fits this much worse is still likely
)

// A shift is a change of a series' level. Its builds are indexes into the series.
type shift struct {
	watch     *watch
	start     int
	confirmed int
	returned  int     // the first value that is back at the old level
	recovered int     // the value that made the return sure; 0 while the shift lasts
	size      float64 // positive if for the worse
	view      view
	strength  float64 // its evidence, where 1 confirms it
	back      float64 // log-likelihood ratio that the series has come back
}

func (s *shift) build() int { return s.watch.Builds[s.start] }

// strongestShift is the run that ends with the newest build and best shows a new level.
func (w *watch) strongestShift() shift {
	var best shift
	newest := len(w.readings) - 1
	e := &w.expected[newest-1]
	for v := asMeasured; v <= withoutSuite; v++ {
		if math.Abs(e.distance(w.readings[newest], v)) < max(w.minStep, e.sigma(v))/2 {
			continue // as on most builds
		}
		for start := max(w.from, len(w.readings)-longestRun); start < newest; start++ {
			if s := w.shiftFrom(start, v); s.strength > best.strength {
				best = s
			}
		}
	}
	return best
}

// shiftFrom weighs the builds from start on against what was expected before
// them. The farthest has no say, so a spike confirms nothing.
func (w *watch) shiftFrom(start int, v view) shift {
	e, run := &w.expected[start], w.readings[start:]
	if v == withoutSuite && !e.follows() {
		return shift{}
	}
	first, last, sigma := e.distance(run[0], v), e.distance(run[len(run)-1], v), e.sigma(v)
	if first*last <= 0 || last < 0 && len(run) < minRun || min(math.Abs(first), math.Abs(last)) < leastSigmas*sigma {
		return shift{}
	}
	sign := math.Copysign(1, last)
	var sum, farthest, measured float64
	for _, r := range run {
		distance := sign * e.distance(r, v)
		sum += distance
		farthest = max(farthest, distance)
		measured += sign * e.distance(r, asMeasured)
	}
	count := float64(len(run) - 1)
	size := (sum - farthest) / count
	if size < w.minStep || measured < minAgreement*sum || min(sign*first, sign*last) < size/2 {
		return shift{}
	}
	if sign*last > size+max(size, clearSigmas*sigma) {
		return shift{} // the newest build is news of its own
	}
	doubt := sigma * math.Sqrt(1/count+1/e.levelBuilds+wanderShare)
	needed := confirmSigmas * (1 + 1/e.builds) // as Student's t does, allow for a noise that few builds gave
	if size/doubt/needed <= joinStrength || w.wasDrifting(start, v, sign*size) {
		return shift{}
	}
	return shift{watch: w, start: start, size: sign * size, view: v, strength: size / doubt / needed}
}

// wasDrifting reports whether the builds just before start had already gone a third of the way, as in a slow creep.
func (w *watch) wasDrifting(start int, v view, size float64) bool {
	shares := make([]float64, 0, nearBuilds)
	for _, r := range w.readings[max(start-nearBuilds, 0):start] {
		shares = append(shares, w.expected[start].distance(r, v)/size)
	}
	return stats.Median(shares) > 1.0/3
}

// likelyStarts lists the builds at which s may have started, the likeliest first.
// One a little later will do too, since the bad ones before it proved nothing by themselves.
func (s *shift) likelyStarts() []int {
	w := s.watch
	e := &w.expected[s.start]
	gains := map[int]float64{}
	var starts []int
	gain := 0.0
	for i := len(w.readings) - 2; i >= max(w.from, s.start-nearBuilds); i-- {
		// Capped, so that a build far from both levels has one vote like any other.
		preference := clamp(s.size*(2*e.distance(w.readings[i], s.view)-s.size), square(s.size))
		gain += preference / square(e.sigma(s.view))
		gains[i] = gain
		starts = append(starts, i)
	}
	slices.SortStableFunc(starts, func(a, b int) int { return cmp.Compare(gains[b], gains[a]) })
	best := starts[0]
	return slices.DeleteFunc(starts, func(i int) bool {
		return gains[i] < gains[best]-startSlack && (i < best || i > best+minRun)
	})
}

// undoneBy adds a build to the evidence that the series is back at its old
// level, and reports whether it is. One build undoes a clear shift.
func (s *shift) undoneBy(r reading) bool {
	const odds = 6 // a log-likelihood ratio
	old := &s.watch.expected[s.start]
	if s.back == 0 {
		s.returned = len(s.watch.readings) - 1
	}
	distance, sigma := old.distance(r, s.view), old.sigma(s.view)
	s.back = max(s.back+min(s.size*(s.size/2-distance), square(s.size)/2)/square(sigma), 0)
	isStillFar := s.size > 0 && distance > max(math.Log(1.25), clearSigmas*sigma)
	return s.back > odds && !isStillFar && distance/s.size < max(0.25, sigma/math.Abs(s.size))
}

// suspect reports whether the newest build alone is far off for the worse.
func (w *watch) suspect(caution float64) bool {
	newest := len(w.readings) - 1
	if newest < w.from {
		return false
	}
	e, r := &w.expected[newest], w.readings[newest]
	far := func(v view) bool {
		return e.distance(r, v) > max(w.minStep, caution*clearSigmas*e.sigma(v)*math.Sqrt(1+1/e.levelBuilds))
	}
	agrees := e.distance(r, asMeasured) > minAgreement*e.distance(r, withoutSuite)
	return far(asMeasured) || e.follows() && far(withoutSuite) && agrees
}
