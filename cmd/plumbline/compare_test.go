package main

import (
	"fmt"
	"testing"
)

func comparedProject(t *testing.T) *project {
	p := newProject(t)
	p.write("r.csv", longHeader+
		nightlyLines("chat", "tp=2", "latency_ms", 99, 101, 100, 100, 79, 81, 80, 80)+
		nightlyLines("chat", "tp=16", "latency_ms", 49, 51, 50, 52, 51, 49, 52, 50)+
		"2026-06-08,108,chat,tp=2,latency_ms,82\n")
	return p
}

func TestCompareBeforeAndAfter(t *testing.T) {
	t.Parallel()
	p := comparedProject(t)
	for _, ranges := range [][]string{{"101..104", "105..107"}, {"2026-06-01..2026-06-04", "2026-06-05..2026-06-07"}} {
		cells := p.json("compare", "--results", "r.csv", "--before", ranges[0], "--after", ranges[1]).Cells
		equal(t, "cells", len(cells), 4)
		fixed, unmoved := cells[1], cells[3]
		equal(t, "the fixed one", fixed.Config+" "+fixed.Variant+" "+fixed.Verdict, "tp=2 after better")
		equal(t, "its ratio", *fixed.Ratio, 0.8)
		// By the delta method with Welch's 3 degrees of freedom: 0.8 / exp(3.1824 × 0.0082916).
		equal(t, "its interval's low end", fmt.Sprintf("%.4f", *fixed.RatioLow), "0.7792")
		equal(t, "the other", unmoved.Verdict, "unclear")
	}
	for want, ranges := range map[string][]string{
		"overlap":          {"101..105", "105..108"},
		"both be builds":   {"101..104", "2026-06-05"},
		"range of --after": {"101..104", "200..300"},
		"is not a range":   {"104..101", "105"},
	} {
		result := p.exits(exitUnusable, "compare", "--results", "r.csv", "--before", ranges[0], "--after", ranges[1])
		contains(t, result.stderr, want)
	}
}

func TestCompareByBuildAndByConfig(t *testing.T) {
	t.Parallel()
	p := comparedProject(t)
	builds := p.json("compare", "--results", "r.csv", "--by", "build", "--builds", "104..108").Cells
	equal(t, "the first", builds[0].Variant, "104")
	last := builds[4]
	equal(t, "the last, with its repeat", fmt.Sprint(last.Variant, " ", last.N, *last.Ratio), "108 2 0.81")

	configs := p.json("compare", "--results", "r.csv", "--by", "config", "--to", "2026-06-04").Cells
	equal(t, "configs", fmt.Sprint(configs[0].Variant, " ", configs[1].Variant), "tp=2 tp=16")
	equal(t, "the faster", fmt.Sprint(*configs[1].Ratio, configs[1].Best), "0.505 true")
}

func TestVarianceFailsOnNoise(t *testing.T) {
	t.Parallel()
	p := comparedProject(t)
	contains(t, p.exits(exitFinding, "variance", "--results", "r.csv", "--fail-on", "noisy").stderr, "1 noisy series")
	p.ok("variance", "--results", "r.csv", "--fail-on", "noisy", "--to", "2026-06-04")
	p.ok("variance", "--results", "r.csv")
}
