package model

import (
	"maps"
	"math"
	"slices"

	"plumbline/model/change"
	"plumbline/model/stats"
)

// sample is what a policy sees of one series.
type sample struct {
	history  []float64
	analysis change.Analysis
	from, to int // the window is history[from:to]
	mean     float64
}

func (r *Row) sampleIn(window Window) sample {
	series := r.Series()
	from, to := series.Span(window)
	return sample{history: series.Values, analysis: r.Analysis, from: from, to: to, mean: stats.Mean(series.In(window))}
}

// policies holds each policy's rounded candidate.
var policies = map[Policy]func(Rule, sample) float64{
	Ratchet: ratchetCandidate,
	Guard:   guardCandidate,
}

// Policies lists the policies by name.
func Policies() []Policy { return slices.Sorted(maps.Keys(policies)) }

func ratchetCandidate(rule Rule, s sample) float64 {
	return rule.Round(rule.Better.Shift(s.mean, rule.MarginPct))
}

// guardCandidate rounds towards the safe side, so that rounding never eats the headroom.
func guardCandidate(rule Rule, s sample) float64 {
	bound := change.Guard(s.history, s.analysis, s.from, s.to, rule.Better == Higher)
	isSafe := func(v float64) bool { return !rule.Better.Better(v, rule.Better.Shift(bound, roundingSlackPct)) }
	rounded := Round(bound, rule.Decimals)
	lastDigit := math.Pow10(-rule.Decimals)
	byDecimals := bound >= max(0.001, lastDigit)
	if byDecimals && !isSafe(rounded) {
		rounded = Round(rounded+math.Copysign(lastDigit, bound-rounded), rule.Decimals)
	}
	if rule.movesTooFar(bound, rounded) {
		rounded = fourDigits(bound)
		byDecimals = false
	}
	if byDecimals || isSafe(rounded) {
		return rounded
	}
	lastDigit = math.Pow10(int(math.Floor(math.Log10(bound))) - 3)
	return fourDigits(rounded + math.Copysign(lastDigit, bound-rounded))
}
