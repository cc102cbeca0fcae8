package main

import (
	"fmt"
	"slices"
	"testing"
)

func TestARunWithFailedRequestsCountsFlaggedAndAReviewRemembersThat(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	table := "date,model,config,requests,failed,latency_ms\n"
	for day, failed := range []int{0, 0, 2, 0, 5, 0, 0, 0} {
		table += fmt.Sprintf("2026-06-0%d,chat,short,200,%d,100\n", day+1, failed)
	}
	p.write("runs.csv", table)
	p.write("perf.json", `{"chat": {"short": {"latency_ms": 120}}}`)
	p.write("plumbline.toml", "baselines = \"perf.json\"\nresults = \"runs.csv\"\n")
	outcome := func(arguments ...string) string {
		row := p.json(arguments...).Rows[0]
		return fmt.Sprint(row.N, slices.Contains(row.Flags, "partial"))
	}
	equal(t, "by default", outcome("plan"), "6 false")
	equal(t, "up to 1%", outcome("plan", "--max-failed", "1%"), "7 true")
	contains(t, p.exits(exitUnusable, "plan", "--max-failed", "101").stderr, "--max-failed is 101")

	spread := p.json("variance", "--max-failed", "2.5", "--metric", "latency_ms")
	latency := spread.Series[0]
	equal(t, "variance", fmt.Sprintln(latency.N, latency.Partial, latency.Better, latency.Unit), "8 2 lower ms\n")
	contains(t, spread.Warnings[0].Message, "up to 2.5% of their requests failed, in runs.csv")

	p.ok("start", "--max-failed", "1")
	p.ok("start", "--refresh")
	equal(t, "after a refresh", outcome("status"), "7 true")
	p.ok("exclude", "2026-06-03", "--model", "chat", "--reason", "a bad night")
	equal(t, "without that night", outcome("status"), "6 false")

	p.write("plumbline.toml", p.read("plumbline.toml")+"[read]\nmax_failed_pct = 3\n")
	equal(t, "configured", outcome("plan"), "8 true")
	equal(t, "the flag wins", outcome("plan", "--max-failed", "0"), "6 false")
}
