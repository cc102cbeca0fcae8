package main

import (
	"fmt"
	"strings"
	"testing"
)

// commitsProject has ten commits of one day, of which the third is measured again the next day.
func commitsProject(t *testing.T) (p *project, hashes []string) {
	p = newProject(t)
	table := []string{"date,commit,model,config,latency_ms"}
	for i := range 10 {
		hashes = append(hashes, fmt.Sprintf("%xabcdef012", 15-i))
		table = append(table, fmt.Sprintf("2026-06-01,%s,chat,short,%d", hashes[i], 100+i))
	}
	table = append(table, "2026-06-02,"+hashes[2]+",chat,short,102")
	p.write("results/runs.csv", strings.Join(table, "\n"))
	p.write("baselines.json", `{"chat": {"short": {"latency_ms": 200}}}`)
	p.write("plumbline.toml", "baselines = 'baselines.json'\nresults = 'results'\n")
	return p, hashes
}

func TestASavedReviewKeepsItsOrderAndTakesCommitsForBuilds(t *testing.T) {
	t.Parallel()
	p, hashes := commitsProject(t)
	p.ok("start")
	p.ok("exclude", "--before", hashes[4][:7], "--reason", "an old driver")
	p.ok("exclude", hashes[9], "--reason", "a hot machine")
	contains(t, p.ok("status", "--format", "json"), `"n": 5`, `"mean": 106`)
}

func TestCompareTakesRangesOfCommits(t *testing.T) {
	t.Parallel()
	p, hashes := commitsProject(t)
	before, after := hashes[0]+".."+hashes[4], hashes[5][:7]+".."+hashes[9][:7]
	contains(t, p.ok("compare", "--before", before, "--after", after), "102", "107")
	contains(t, p.exits(exitUnusable, "compare", "--before", before, "--after", hashes[4]).stderr, "overlap")
}
