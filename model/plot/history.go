package plot

import (
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
)

// Fractions of a series' level.
const (
	noisyFrom   = 0.035 // a larger scatter is drawn, and a smaller one is not
	leastMove   = 0.02  // a level that moves by less is drawn as it was
	leastFarOff = 0.03  // a night that is nearer to its level is drawn at it
)

// history decides what one cell shows of several nights. A mean would hide both a spike and noise. So a cell shows
// its level, unless one of its nights is far off; and in a noisy series it always shows a night.
type history struct {
	row     *model.Row
	values  []float64
	scatter float64 // the usual distance of a night from its level, as a fraction; steps and spikes do not widen it
}

// sample is the nights of one cell, and what is drawn for them.
type sample struct {
	cell         int
	day          model.Date // its last
	from, to     int
	level, shown float64
}

func newHistory(row *model.Row) history {
	// The median difference of two normal values, in standard deviations.
	const medianDifference = 0.954
	h := history{row: row, values: row.Series().Values}
	var differences []float64
	for i := 1; i < len(h.values); i++ {
		if middle := h.values[i]/2 + h.values[i-1]/2; middle > 0 {
			differences = append(differences, math.Abs(h.values[i]-h.values[i-1])/middle)
		}
	}
	if len(differences) > 0 {
		h.scatter = stats.Median(differences) / medianDifference
	}
	return h
}

func (h history) isNoisy() bool { return h.scatter > noisyFrom }

// fill sets each sample's level, and the value to show.
func (h history) fill(samples []sample) {
	const farOffScatters, moveScatters = 4, 1.5
	for i := range samples {
		one := &samples[i]
		nights, level := h.sinceLastStep(one.from, one.to)
		one.level = level
		previous := sample{level: level, shown: level}
		if i > 0 {
			previous = samples[i-1]
		}
		if h.isNoisy() {
			one.shown = furthest(nights, previous.shown)
			continue
		}
		if math.Abs(level-previous.level) < level*max(leastMove, moveScatters*h.scatter) {
			one.level = previous.level
		}
		one.shown = one.level
		if night := furthest(nights, level); math.Abs(night-level) > level*max(leastFarOff, farOffScatters*h.scatter) {
			one.shown = night
		}
	}
}

// sinceLastStep returns those of the values from..to that follow their last step, and the level around them.
func (h history) sinceLastStep(from, to int) (nights []float64, level float64) {
	const neighbours = 4
	start, end := 0, len(h.values)
	for _, step := range h.row.Analysis.Steps {
		if step.Index < to {
			start = step.Index
		} else {
			end = min(end, step.Index)
		}
	}
	around := h.values[max(start, from-neighbours):min(end, to+neighbours)]
	return h.values[max(start, from):to], stats.Median(around)
}

func furthest(values []float64, from float64) float64 {
	low, high := slices.Min(values), slices.Max(values)
	if from-low > high-from {
		return low
	}
	return high
}
