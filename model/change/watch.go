package change

import (
	"math"
	"slices"
)

// A watch follows one series build by build, and never looks ahead.
type watch struct {
	*member
	costs    []float64  // the logarithms, signed so that more is worse
	readings []reading  // so far
	expected []estimate // of each build, before it came
	now      estimate
	from     int      // the earliest build at which another shift can start
	open     []*shift // oldest first
	undone   []*shift // by the newest build
}

func newWatch(m *member) *watch {
	n := len(m.Values)
	return &watch{
		member:   m,
		costs:    signedLogs(m.Series),
		readings: make([]reading, 0, n),
		expected: make([]estimate, 0, n),
		from:     seedBuilds,
	}
}

// signedLogs makes more worse. A zero counts as a tenth of the least value so far.
func signedLogs(s Series) []float64 {
	least := 0.0
	if first := slices.IndexFunc(s.Values, func(v float64) bool { return v > 0 }); first >= 0 {
		least = math.Log(s.Values[first])
	}
	logs := make([]float64, len(s.Values))
	for i, v := range s.Values {
		x := least - math.Ln10
		if v > 0 {
			x = math.Log(v)
			least = min(least, x)
		}
		logs[i] = x * float64(s.Better)
	}
	return logs
}

// vote is the suite's level by the next build. A value that repeats exactly does not feel the machine.
func (w *watch) vote() (level float64, ok bool) {
	next := len(w.readings)
	if next < seedBuilds || w.costs[next] == w.costs[next-1] {
		return 0, false
	}
	return w.now.vote(w.costs[next]), true
}

// observe takes the next build, and returns the strongest shift that ends with it.
func (w *watch) observe(suiteLevel float64) shift {
	r := reading{w.costs[len(w.readings)], suiteLevel}
	w.readings = append(w.readings, r)
	w.expected = append(w.expected, w.now)
	if len(w.readings) <= seedBuilds {
		w.now = firstEstimate(w.readings)
		return shift{}
	}
	if !w.reopen() {
		w.closeUndone()
	}
	w.now.learn(r)
	return w.strongestShift()
}

// closeUndone ends the shifts that the newest build undoes, and returns to the
// level before them. A stay of under a week was a visit, and counts as noise.
func (w *watch) closeUndone() {
	newest := len(w.readings) - 1
	// To lose a settled improvement is a regression.
	w.open = slices.DeleteFunc(w.open, func(s *shift) bool { return s.size < 0 && newest-s.start >= week })
	for k, s := range w.open {
		if !s.undoneBy(w.readings[newest]) {
			continue
		}
		w.undone = slices.Clone(w.open[k:])
		for _, undone := range w.undone {
			undone.recovered, undone.returned = newest, max(s.returned, w.open[len(w.open)-1].start+1)
		}
		w.open = w.open[:k]
		w.now = w.expected[s.start]
		if newest-s.start < week {
			for _, r := range w.readings[s.start:newest] {
				w.now.learn(r)
			}
		}
		w.from = len(w.readings)
		return
	}
}

// reopen takes back the last build's recovery if the newest build is as bad as before it.
// One good build in a lasting regression must not make that regression new again.
func (w *watch) reopen() bool {
	undone, newest := w.undone, len(w.readings)-1
	w.undone = nil
	if len(undone) == 0 || undone[0].size < 0 {
		return false
	}
	first := undone[0]
	if w.expected[first.start].distance(w.readings[newest], first.view) < first.size/2 {
		return false
	}
	for _, s := range undone {
		s.recovered, s.back = 0, 0
	}
	w.open = append(w.open, undone...)
	w.now = w.expected[newest-1]
	w.now.learn(w.readings[newest-1])
	w.expected[newest] = w.now
	return true
}

// confirm moves the series to the level of s.
func (w *watch) confirm(s *shift) {
	w.now = w.expected[s.start]
	w.now.moveTo(w.readings[s.start:])
	w.open = append(slices.DeleteFunc(w.open, func(s *shift) bool { return s.size < 0 }), s)
	s.confirmed = len(w.readings) - 1
	w.shifts = append(w.shifts, s)
	w.from = len(w.readings)
}
