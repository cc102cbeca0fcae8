package main

import (
	"slices"
	"strings"
	"testing"
)

// monthOfChat replaces the results with eight nights of another month, at one level.
func (p *project) monthOfChat(month string, level float64) {
	for name, value := range map[string]float64{"chat": level, "draw": 1000} {
		lines := nightlyLines(name, "short", "latency_ms", steady(value)...)
		p.write("results/"+name+".csv", longHeader+strings.ReplaceAll(lines, "2026-06", month))
	}
}

func TestAnOverrideSettlesARegressionOnlyIfItReachesTheNewLevel(t *testing.T) {
	t.Parallel()
	for value, want := range map[string]string{"106": "regression " + issueLink, "candidate": "unmet "} {
		p := steppedProject(t)
		p.ok("start")
		p.ok("decide", "override", shortLatency, value, "--reason", "for now", "--link", issueLink)
		p.ok("apply")
		p.monthOfChat("2026-07", 130)
		equal(t, "a month after "+value, p.json("plan").row(t, shortLatency).Status+" "+p.knownLink("plan"), want)
	}
}

func TestKeepingATrackedRegressionKeepsItsOwnerAndItsEnd(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.ok("track", "105", "--link", issueLink, "--until", "2026-06-30", "--owner", "@bo")
	p.ok("start")
	p.ok("decide", "accept", shortLatency, "--reason", "still there")
	want := knownRegression{ID: "105", Link: issueLink, Reason: "still there", Owner: "@bo", Since: "2026-06-05"}
	equal(t, "in June", *p.json("plan").row(t, shortLatency).Known, want)
	p.monthOfChat("2026-07", 130)
	equal(t, "the link in July", p.knownLink("plan"), "")
}

func TestARelapseIsNewsAfterTheRecoveryHasLeftTheHistory(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.ok("track", "105", "--link", issueLink)
	p.nightsOfChat(slices.Concat(steady(130), steady(100))...)
	p.ok("start")
	p.monthOfChat("2026-11", 130)
	equal(t, "the link in November", p.knownLink("plan"), "")
}
