package main

import (
	"slices"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

func TestVerifyFindsTheJuneSlips(t *testing.T) {
	t.Parallel()
	p := juneProject(t)
	var overrides []string
	for _, decision := range fixture.CSV(t, "june/decisions.csv") {
		if decision["decision"] == "override" {
			overrides = append(overrides, decision["row"])
		}
	}
	slices.Sort(overrides)
	for side, wantSlips := range map[string]int{"june/merged": 33, "june/corrected": 0} {
		var slips, unchecked int
		var others []string
		for _, change := range p.audit(append(juneWindow, "before", fixture.Path(t, side), "--verify")...).Changes {
			switch {
			case change.Agrees == nil:
				unchecked++
				equal(t, "what has no runs", change.Kind, "removed")
			case *change.Agrees:
			case strings.HasPrefix(change.Message, "7/8 of the candidate, as if the crashed night of Jun 3"):
				slips++
			default:
				others = append(others, change.File+"#"+change.Pointer)
			}
		}
		slices.Sort(others)
		equal(t, side+": slips", slips, wantSlips)
		equal(t, side+": unchecked", unchecked, 1)
		equal(t, side+": other disagreements", strings.Join(others, " "), strings.Join(overrides, " "))
	}
}

func TestVerifyChecksMovedAndAddedNumbersInEveryFormat(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	runs := "date,model,config,latency_ms\n"
	for _, day := range "12345678" {
		runs += "2026-06-0" + string(day) + ",chat,short,40\n2026-06-0" + string(day) + ",draw,short,20\n"
	}
	p.write("runs.csv", runs)
	p.write("old/a.json", latencyOf("chat", 50))
	p.write("new/renamed.json", latencyOf("chat", 38))
	p.write("new/added.json", latencyOf("draw", 21))
	verify := []string{"audit", "old", "new", "--verify", "--results", "runs.csv", "--fail-on", "disagree"}
	for format, want := range map[string]string{
		"table":    "1 agree with the rule, 1 disagree, 0 could not be checked",
		"markdown": "| 21 | 19 | as if the 5% margin had been applied the wrong way |",
		"csv":      ",19,false,as if the 5% margin",
		"json":     `"agrees": false`,
	} {
		result := p.exits(exitFinding, append(verify, "--format", format)...)
		contains(t, result.stdout, want)
		lacks(t, result.stderr, "ignores")
	}
	p.write("new/added.json", latencyOf("draw", 19))
	p.ok(verify...)
	contains(t, p.exits(exitDone, append(verify, "--min-runs", "9")...).stderr, "no change could be verified")
	contains(t, p.exits(exitUnusable, "audit", "old", "new", "--fail-on", "disagree").stderr, "--verify")
	lacks(t, p.ok("audit", "old", "new", "--format", "json"), "expected")
}

func TestVerifySaysSoWhenTheChangeAltersTheRule(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.git("init", "-qb", "main")
	p.commit("before")
	p.replace("baselines.json", "300", "400")
	lacks(t, p.exits(exitDone, "audit", "HEAD", ".", "--verify").stderr, "alters the rule")
	p.write("plumbline.toml", p.read("plumbline.toml")+"rule = { margin_pct = 0 }\n")
	contains(t, p.exits(exitDone, "audit", "HEAD", ".", "--verify").stderr, "alters the rule")
}
