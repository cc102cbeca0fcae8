package main

import (
	"slices"
	"testing"
)

func stay(value float64, builds int) []float64 { return slices.Repeat([]float64{value}, builds) }

func TestARegressionIsOverOnlyWhenItIsBackWithinAQuarter(t *testing.T) {
	t.Parallel()
	for level, cause := range map[float64]string{190: "step", 140: "step", 115: "none"} {
		p := steppedProject(t)
		p.write("baselines.json", `{"chat": {"short": {"latency_ms": 300}}}`)
		p.nightsOfChat(slices.Concat(stay(200, 10), stay(level, 10))...)
		equal(t, "the cause", p.json("triage").Series[0].Cause, cause)
	}
}

func TestAKnownRegressionIsNewsOnceItIsFivePercentWorse(t *testing.T) {
	t.Parallel()
	for level, state := range map[float64]string{134: "known", 139: "worse since"} {
		p := steppedProject(t)
		p.ok("track", shortLatency, "--link", issueLink)
		p.nightsOfChat(slices.Concat(stay(130, 8), stay(level, 8))...)
		equal(t, "the state", p.json("track", "--list").Known[0].State, state)
	}
}
