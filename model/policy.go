package model

import (
	"maps"
	"math"
	"slices"

	"plumbline/model/change"
)

// sample is what a policy sees of one series.
type sample struct {
	history  []float64
	analysis change.Analysis
	from, to int // the window is history[from:to]
	mean     float64
}

// policies holds each policy's rounded candidate.
var policies = map[Policy]func(Rule, sample) float64{
	Ratchet: ratchetCandidate,
	Guard:   guardCandidate,
}

// Policies lists the policies by name.
func Policies() []Policy { return slices.Sorted(maps.Keys(policies)) }

func ratchetCandidate(rule Rule, s sample) float64 {
	return Round(rule.Better.Shift(s.mean, rule.MarginPct), rule.Decimals)
}

// guardCandidate rounds towards the safe side, so that rounding never eats the headroom.
func guardCandidate(rule Rule, s sample) float64 {
	bound := change.Guard(s.history, s.analysis, s.from, s.to, rule.Better == Higher)
	rounded := Round(bound, rule.Decimals)
	if !rule.Better.Better(rounded, rule.Better.Shift(bound, roundingSlackPct)) {
		return rounded
	}
	lastDigit := math.Pow10(-rule.Decimals)
	if bound < max(0.001, lastDigit) {
		lastDigit = math.Pow10(int(math.Floor(math.Log10(bound))) - 3)
		return reread(rounded+math.Copysign(lastDigit, bound-rounded), 'e', 3)
	}
	return Round(rounded+math.Copysign(lastDigit, bound-rounded), rule.Decimals)
}
