package change

import (
	"cmp"
	"math"
	"slices"
)

const (
	longestRun    = 10 // nights that may confirm a shift together
	confirmSigmas = 3.8
	leastSigmas   = 0.6  // no run whose first or last night is nearer than this can confirm a shift
	wanderShare   = 0.05 // of the variance, that no number of nights averages away
	startSlack    = 8.0  // in deviance: a first night that fits this much worse is still likely
)

// A shift is a change of a series' level. Its nights are indexes into the series.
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

// strongestShift is the run that ends with the newest night and best shows a new level.
func (w *watch) strongestShift() shift {
	var best shift
	newest := len(w.nights) - 1
	e := &w.expected[newest-1]
	for v := asMeasured; v <= withoutSuite; v++ {
		if math.Abs(e.distance(w.nights[newest], v)) < max(w.minStep, e.sigma(v))/2 {
			continue // as on most nights
		}
		for start := max(w.from, len(w.nights)-longestRun); start < newest; start++ {
			if s := w.shiftFrom(start, v); s.strength > best.strength {
				best = s
			}
		}
	}
	return best
}

// shiftFrom weighs the nights from start on against what was expected before
// them. The farthest has no say, so a spike confirms nothing.
func (w *watch) shiftFrom(start int, v view) shift {
	e, run := &w.expected[start], w.nights[start:]
	if v == withoutSuite && !e.follows() {
		return shift{}
	}
	first, last, sigma := e.distance(run[0], v), e.distance(run[len(run)-1], v), e.sigma(v)
	if first*last <= 0 || last < 0 && len(run) < minRun || min(math.Abs(first), math.Abs(last)) < leastSigmas*sigma {
		return shift{}
	}
	sign := math.Copysign(1, last)
	var sum, farthest, measured float64
	for _, n := range run {
		distance := sign * e.distance(n, v)
		sum += distance
		farthest = max(farthest, distance)
		measured += sign * e.distance(n, asMeasured)
	}
	count := float64(len(run) - 1)
	size := (sum - farthest) / count
	if size < w.minStep || measured < minAgreement*sum || min(sign*first, sign*last) < size/2 {
		return shift{}
	}
	if sign*last > size+max(size, clearSigmas*sigma) {
		return shift{} // the newest night is news of its own
	}
	doubt := sigma * math.Sqrt(1/count+1/e.levelNights+wanderShare)
	needed := confirmSigmas * (1 + 1/e.nights) // as Student's t does, allow for a noise that few nights gave
	if size/doubt/needed <= joinStrength || w.wasDrifting(start, v, sign*size) {
		return shift{}
	}
	return shift{watch: w, start: start, size: sign * size, view: v, strength: size / doubt / needed}
}

// wasDrifting reports whether the builds just before start had already gone a third of the way, as in a slow creep.
func (w *watch) wasDrifting(start int, v view, size float64) bool {
	shares := make([]float64, 0, nearNights)
	for _, n := range w.nights[max(start-nearNights, 0):start] {
		shares = append(shares, w.expected[start].distance(n, v)/size)
	}
	return median(shares) > 1.0/3
}

// likelyStarts lists the nights at which s may have started, the likeliest first.
// One a little later will do too, since the bad ones before it proved nothing by themselves.
func (s *shift) likelyStarts() []int {
	w := s.watch
	e := &w.expected[s.start]
	gains := map[int]float64{}
	var starts []int
	gain := 0.0
	for i := len(w.nights) - 2; i >= max(w.from, s.start-nearNights); i-- {
		// Capped, so that a night far from both levels has one vote like any other.
		preference := clamp(s.size*(2*e.distance(w.nights[i], s.view)-s.size), square(s.size))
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

// undoneBy adds a night to the evidence that the series is back at its old
// level, and reports whether it is. One night undoes a clear shift.
func (s *shift) undoneBy(n night) bool {
	const odds = 6 // a log-likelihood ratio
	old := &s.watch.expected[s.start]
	if s.back == 0 {
		s.returned = len(s.watch.nights) - 1
	}
	distance, sigma := old.distance(n, s.view), old.sigma(s.view)
	s.back = max(s.back+min(s.size*(s.size/2-distance), square(s.size)/2)/square(sigma), 0)
	return s.back > odds && distance/s.size < max(0.25, sigma/math.Abs(s.size))
}

// suspect reports whether the newest night alone is far off for the worse.
func (w *watch) suspect(caution float64) bool {
	newest := len(w.nights) - 1
	if newest < w.from {
		return false
	}
	e, n := &w.expected[newest], w.nights[newest]
	far := func(v view) bool {
		return e.distance(n, v) > max(w.minStep, caution*clearSigmas*e.sigma(v)*math.Sqrt(1+1/e.levelNights))
	}
	agrees := e.distance(n, asMeasured) > minAgreement*e.distance(n, withoutSuite)
	return far(asMeasured) || e.follows() && far(withoutSuite) && agrees
}
