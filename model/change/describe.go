package change

import (
	"math"
	"slices"

	"plumbline/model/stats"
)

const (
	nearBuilds = 5 // cuts this close may be one step that noise has misplaced
	// For its first week a shift needs only this much evidence, since the replay has tested it too.
	youngPrice = 8
	// A step that only the segmentation finds counts as confirmed by a build if it shows this soon.
	promptBuilds = 5
)

// describe makes one list of steps from the segmentation's cuts and the replay's shifts.
func (m *member) describe(suite onsets) Analysis {
	outliers := m.findOutliers(m.cuts)
	cuts, burstBuilds := m.removeBursts(m.cuts)
	a := Analysis{Outliers: slices.Compact(slices.Sorted(slices.Values(append(outliers, burstBuilds...))))}
	for _, cut := range cuts {
		a.Steps = append(a.Steps, Step{Index: cut})
	}
	m.keepReal(&a)
	for _, s := range m.shifts {
		m.include(&a, s, suite)
	}
	for k, step := range a.Steps {
		if step.Confirmed == 0 {
			a.Steps[k].Confirmed = m.firstShown(step.Index)
			a.Steps[k].Index = m.sharedStart(a.cuts(), step, suite)
		}
	}
	m.settleNewest(&a)
	m.keepReal(&a)
	a.measure(m.Values)
	a.Trend = m.trend(a.cuts())
	return a
}

// keepReal measures the steps, and drops those whose levels hardly differ, as when the values that made one
// count as outliers. A return from a regression goes too if the series is no better for it.
func (m *member) keepReal(a *Analysis) {
	a.measure(m.Values)
	a.Steps = slices.DeleteFunc(a.Steps, func(step Step) bool {
		isReturn := slices.ContainsFunc(m.shifts, func(s *shift) bool {
			return s.size > 0 && s.recovered > 0 && s.returned == step.Index && s.recovered == step.Confirmed
		})
		isWorse := float64(m.Better)*(step.After-step.Before) > 0
		return isReturn && isWorse || math.Abs(step.After-step.Before) < m.MinStep/2*step.Before
	})
}

// include adds a shift to the analysis. Where the segmentation has the same step, the shift says when it began.
func (m *member) include(a *Analysis, s *shift, suite onsets) {
	isWorse, lasts := s.size > 0, s.recovered == 0
	step := m.unclaimed(a, s.start, s.size)
	if step != nil && step.Index > s.confirmed {
		step = nil // a later step, of which this shift saw nothing
	}
	switch {
	case step == nil && isWorse && !lasts:
		m.includeBurst(a, s)
	case step == nil && isWorse && m.bearsOut(s, a.cuts(), suite):
		a.add(s.start, s.confirmed)
	case step != nil:
		if m.couldStartAt(a.cuts(), step.Index, s.start) {
			step.Index = s.start
		}
		step.Confirmed = s.confirmed
		if !lasts {
			m.includeReturn(a, step, s, suite)
		}
	}
}

// includeBurst adds a shift that came and went, if it shows in the values as measured since the last step.
func (m *member) includeBurst(a *Analysis, s *shift) {
	from := max(0, s.start-levelBuilds)
	for _, cut := range a.cuts() {
		if cut < s.start {
			from = max(from, cut)
		}
	}
	size := float64(m.Better) * (stats.Median(m.logs[s.start:s.confirmed+1]) - stats.Median(m.logs[from:s.start]))
	if size < minAgreement*s.size {
		return
	}
	a.Bursts = append(a.Bursts, Step{
		Index:     s.start,
		Before:    stats.Median(m.Values[from:s.start]),
		After:     stats.Median(m.Values[s.start : s.confirmed+1]),
		Confirmed: s.confirmed,
		Undone:    s.recovered,
	})
}

// includeReturn ends a step that the replay saw undone, unless the segmentation has had a week to agree and does not.
// A relapse hides the return from the segmentation, which then has no say.
func (m *member) includeReturn(a *Analysis, step *Step, s *shift, suite onsets) {
	withReturn := slices.Compact(slices.Sorted(slices.Values(append(a.cuts(), s.returned))))
	isRelapse := func(later *shift) bool {
		return later.recovered == 0 && m.relapseOf(later) == s && m.bearsOut(later, withReturn, suite)
	}
	switch back := m.unclaimed(a, s.returned, -s.size); {
	case back != nil:
		step.Undone, back.Confirmed = s.recovered, s.recovered
	case len(m.Values)-s.recovered > week && !slices.ContainsFunc(m.shifts, isRelapse):
	case s.size > 0:
		step.Undone = s.recovered
		a.add(s.returned, s.recovered)
	default:
		// A few good builds were no improvement, and their end is no regression.
		start := step.Index
		a.Steps = slices.DeleteFunc(a.Steps, func(other Step) bool { return other.Index == start })
		a.startLevel(s.returned, s.recovered)
		for i := start; i < s.returned; i++ {
			a.Outliers = append(a.Outliers, i)
		}
		a.Outliers = slices.Compact(slices.Sorted(slices.Values(a.Outliers)))
	}
}

// unclaimed returns the step nearest to a value that goes the given way, and that no shift has dated; or nil.
func (m *member) unclaimed(a *Analysis, at int, way float64) *Step {
	var nearest *Step
	least := nearBuilds + 1
	for k, step := range a.Steps {
		distance := max(step.Index-at, at-step.Index)
		if step.Confirmed == 0 && (step.After-step.Before)*float64(m.Better)*way > 0 && distance < least {
			nearest, least = &a.Steps[k], distance
		}
	}
	return nearest
}

// bearsOut reports whether a shift that the segmentation did not find is a step all the same, and no creep or wander.
// If it is huge, or another series clearly moved with it, it need only have lasted.
func (m *member) bearsOut(s *shift, cuts []int, suite onsets) bool {
	k, isTaken := slices.BinarySearch(cuts, s.start)
	if isTaken {
		return false
	}
	cuts = slices.Insert(cuts, k, s.start)
	logs := m.logs
	if s.view == withoutSuite {
		logs = m.steady
	}
	if first := m.relapseOf(s); first != nil && len(m.Values)-s.start > week {
		logs = withoutStay(logs, first)
	}
	isHuge := s.size >= hugeSigmas*s.watch.expected[s.start].sigma(asMeasured)
	if isHuge || suite.proven(m, s.start, s.size) {
		lo, hi := sides(cuts, k, len(m.Values), sideBuilds)
		return float64(m.Better)*(stats.Median(logs[s.start:hi])-stats.Median(logs[lo:s.start])) > s.size/2
	}
	seen := newSeries(logs, m.MinStep)
	// Its first values are too few for the spike filter to spare.
	copy(seen.clean[s.start:], seen.logs[s.start:s.confirmed+1])
	isOwn := func(i int) bool { return i >= s.start && i <= s.confirmed }
	seen.restoreAllBut(slices.DeleteFunc(seen.findOutliers(cuts), isOwn), cuts)
	if len(m.Values)-s.start <= week {
		return seen.evidence(cuts, k) > youngPrice
	}
	return seen.rankedEvidence(cuts, k) > seen.price() && slices.Contains(seen.withoutFlaps(cuts), s.start)
}

// sharedStart moves a step that only the segmentation found to a build nearby where others began, if its values allow.
func (m *member) sharedStart(cuts []int, step Step, suite onsets) int {
	way := (step.After - step.Before) * float64(m.Better)
	hadBegun := (m.Values[step.Index-1]-step.Before)/(step.After-step.Before) > 0.25
	for _, off := range []int{0, -1, 1, -2, 2} {
		at := step.Index + off
		if at < 1 || at >= len(m.Values) || !suite.proven(m, at, way) {
			continue
		}
		if off == -1 && hadBegun || m.couldStartAt(cuts, step.Index, at) {
			return at
		}
	}
	return step.Index
}

// settleNewest lets the replay say whether the newest value is an outlier for the worse, since that makes a suspect.
func (m *member) settleNewest(a *Analysis) {
	newest := len(m.Values) - 1
	isWorse := float64(m.Better)*(m.logs[newest]-stats.Median(m.logs[max(0, newest-medianWidth):newest])) > 0
	if isWorse || m.isSuspect {
		a.Outliers = slices.DeleteFunc(a.Outliers, func(i int) bool { return i == newest })
	}
	if m.isSuspect {
		a.Outliers = append(a.Outliers, newest)
	}
}

// firstShown returns the first value with which the segmentation has a cut near this one, if that is prompt; or else 0.
func (m *member) firstShown(cut int) int {
	first := max(0, cut-reach)
	isNear := func(other int) bool { return max(first+other-cut, cut-first-other) <= nearBuilds }
	for end := cut + minRun; end <= min(len(m.logs), cut+promptBuilds); end++ {
		if slices.ContainsFunc(newSeries(m.logs[first:end], m.MinStep).findCuts(), isNear) {
			return end - 1
		}
	}
	return 0
}

// add puts in a step.
func (a *Analysis) add(index, confirmed int) {
	a.Steps = append(a.Steps, Step{Index: index, Confirmed: confirmed})
	a.startLevel(index, confirmed)
}

// startLevel takes the first values of a level off the outliers, where they were while too few to make a step.
func (a *Analysis) startLevel(index, confirmed int) {
	a.Outliers = slices.DeleteFunc(a.Outliers, func(i int) bool { return i >= index && i <= max(confirmed, index+1) })
}

func (a *Analysis) cuts() []int {
	cuts := make([]int, len(a.Steps))
	for k, step := range a.Steps {
		cuts[k] = step.Index
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

// measure puts the steps in order, and sets the levels on either side of each.
func (a *Analysis) measure(values []float64) {
	slices.SortStableFunc(a.Steps, func(a, b Step) int { return a.Index - b.Index })
	a.Steps = slices.CompactFunc(a.Steps, func(a, b Step) bool { return a.Index == b.Index })
	leftOut := slices.Clone(a.Outliers)
	for _, burst := range a.Bursts {
		for i := burst.Index; i < burst.Undone; i++ {
			leftOut = append(leftOut, i)
		}
	}
	slices.Sort(leftOut)
	level := func(lo, hi int) float64 {
		runs := healthy(nil, values, leftOut, lo, hi)
		switch {
		case len(runs) == 0:
			return mean(values[lo:hi])
		case hi == len(values) && len(runs) < medianWidth:
			return stats.Median(runs[1-len(runs)%2:]) // too few to have shown an outlier, as in 2000, 140
		}
		return mean(runs)
	}
	cuts := a.cuts()
	for k, cut := range cuts {
		lo, hi := sides(cuts, k, len(values), levelBuilds)
		a.Steps[k].Before, a.Steps[k].After = level(lo, cut), level(cut, hi)
	}
}
