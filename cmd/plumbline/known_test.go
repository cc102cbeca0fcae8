package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"testing"
)

const issueLink = "https://example.com/issues/7"

// steppedProject has 12 nights. From the 5th, build 105, both of chat's latencies are 30% worse.
func steppedProject(t *testing.T) *project {
	p := smallProject(t)
	p.write("baselines.json", `{"chat": {"short": {"latency_ms": 105}, "long": {"latency_ms": 105}},
		"draw": {"short": {"latency_ms": 1200}}}`)
	p.nightsOfChat(slices.Repeat([]float64{130}, 8)...)
	return p
}

// nightsOfChat gives chat four healthy nights and then these, with a little noise.
func (p *project) nightsOfChat(later ...float64) {
	values := append([]float64{100, 100, 100, 100}, later...)
	for i := range values {
		values[i] += float64(i%3-1) / 4
	}
	p.write("results/chat.csv", longHeader+
		nightlyLines("chat", "short", "latency_ms", values...)+
		nightlyLines("chat", "long", "latency_ms", values...))
	p.write("results/draw.csv",
		longHeader+nightlyLines("draw", "short", "latency_ms", slices.Repeat([]float64{1000}, len(values))...))
}

func (p *project) knownLink(command string) string {
	p.Helper()
	if known := p.json(command).row(p, shortLatency).Known; known != nil {
		return known.Link
	}
	return ""
}

func TestTrackingNeedsNoReviewAndFollowsTheRegression(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	contains(t, p.exits(exitUnusable, "track", "105").stderr, "--link or --reason")
	contains(t, p.exits(exitUnusable, "track", "999", "--reason", "x").stderr, "no incident or row")
	contains(t, p.exits(exitUnusable, "track", drawLatency, "--reason", "x").stderr, "has not got worse")
	contains(t, p.ok("track", "105", "--link", issueLink), "Tracking 105, 2 series of chat since Jun 5")
	contains(t, p.ok("track", "105", "--link", issueLink), "Already tracking")
	p.only(".plumbline/known/105-*.toml")
	p.ok("track", "105", "--reason", "a new scheduler")

	want := knownRegression{ID: "105", Link: issueLink, Reason: "a new scheduler", Owner: "@ana", Since: "2026-06-05"}
	equal(t, "the row's", *p.json("plan").row(t, shortLatency).Known, want)
	equal(t, "the incident's", *p.json("triage").Incidents[0].Known, want)
	contains(t, p.ok("triage", "--incident", "105", "--format", "markdown"), issueLink, "a new scheduler", "@ana")
	p.ok("start")
	contains(t, p.ok("report"), issueLink, "a new scheduler")

	contains(t, p.ok("decide", "accept", "--all", "--plain"), "Left 2")
	p.ok("decide", "accept", "--known")
	kept := p.json("status").row(t, longLatency)
	equal(t, "kept again", *kept.Decision+" "+kept.Reason+" "+kept.Link, "accept a new scheduler "+issueLink)

	equal(t, "listed", len(p.json("track", "--list").Known), 1)
	p.ok("untrack", "105")
	equal(t, "the link after untrack", p.knownLink("plan"), "")
	contains(t, p.exits(exitUnusable, "untrack", "105").stderr, "track --list")
}

func TestWhatEndsAKnownRegression(t *testing.T) {
	t.Parallel()
	level := func(value float64, nights int) []float64 { return slices.Repeat([]float64{value}, nights) }
	for name, c := range map[string]struct {
		later    []float64
		baseline string
		state    string
	}{
		"nothing":              {later: level(131, 8), state: "known"},
		"a little better":      {later: level(120, 8), state: "known"},
		"recovery":             {later: level(101, 8), state: "recovered"},
		"recovery and relapse": {later: slices.Concat(level(100, 8), level(130, 8)), state: "recovered"},
		"a further step":       {later: level(150, 8), state: "worse since"},
		"two far worse nights": {later: slices.Concat(level(130, 6), level(260, 2)), state: "worse since"},
		"a relaxed baseline":   {later: level(130, 8), baseline: "123.5", state: "baseline relaxed"},
		"its date":             {later: level(130, 18), state: "expired"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := steppedProject(t)
			p.ok("track", shortLatency, "--link", issueLink, "--until", "2026-06-29")
			p.nightsOfChat(slices.Concat(level(130, 8), c.later)...)
			p.replace("baselines.json", "105", cmp.Or(c.baseline, "105"))
			equal(t, "state", p.json("track", "--list").Known[0].State, c.state)
			equal(t, "known", p.knownLink("plan") == issueLink, c.state == "known")
		})
	}
}

func TestKeepingOrSkippingMakesARegressionKnown(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.ok("start")
	p.ok("decide", "accept", shortLatency)
	equal(t, "known without a reason", len(p.json("track", "--list").Known), 0)
	p.ok("decide", "accept", shortLatency, "--link", issueLink)
	equal(t, "after keeping", p.knownLink("plan"), issueLink)
	p.ok("decide", "reset", shortLatency)
	equal(t, "after taking that back", p.knownLink("plan"), "")

	p.ok("decide", "keep", "--incident", "105", "--reason", "bisecting", "--link", issueLink)
	p.ok("sign", "--model", "chat", "--skip", "--reason", "next month")
	contains(t, p.ok("report"), issueLink)

	// It outlives a month in which nobody decides, and the review that it came from.
	p.must(os.RemoveAll(p.path(".plumbline/2026-06-12")))
	for _, nights := range []int{16, 24} {
		p.nightsOfChat(slices.Repeat([]float64{130}, nights)...)
		p.ok("start")
		equal(t, "a later review's", p.knownLink("status"), issueLink)
	}
	p.ok("untrack", "105")
	p.ok("sign", "--model", "chat", "--skip", "--reason", "still bisecting")
	equal(t, "a skip's reason", p.json("plan").row(t, longLatency).Known.Reason, "still bisecting")
}

func TestTwoBranchesThatTrackOneRegressionMerge(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.git("init", "-q")
	p.write(".git/info/exclude", "*.toml\n")
	p.ok("start")
	p.commit("start")
	p.git("switch", "-qc", "ana")
	p.ok("decide", "keep", "--incident", "105", "--reason", "bisecting", "--as", "@ana")
	p.commit("keep")
	p.git("switch", "-q", "main")
	p.ok("track", "105", "--link", issueLink)
	p.commit("track")
	p.git("merge", "-q", "ana")
	known := p.json("track", "--list").Known
	equal(t, "known", fmt.Sprint(len(known), " ", known[0].Reason, " ", known[0].Link), "1 bisecting "+issueLink)
}

func TestADamagedKnownFileCostsOnlyItself(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.ok("track", "105", "--link", issueLink)
	whole := p.read(p.only(".plumbline/known/105-*"))
	for name, content := range map[string]string{
		"cut.toml":   whole[:len(whole)/2],
		"empty.toml": "",
		"merge.toml": "<<<<<<< HEAD\n" + whole,
		"other.txt":  "\x00{",
	} {
		p.write(".plumbline/known/"+name, content)
		contains(t, p.exits(exitDone, "plan", "--strict").stderr, ".plumbline/known/"+name, "left out")
	}
	equal(t, "the whole one", p.knownLink("plan"), issueLink)
}

func TestACrashedNightIsAcknowledgedOnce(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.replace("results/draw.csv", "103,draw,short,latency_ms,1000", "103,draw,short,latency_ms,0")
	p.ok("start")
	contains(t, p.ok("decide", "accept", "--model", "draw", "--plain"), "Left 1")
	contains(t, p.ok("status", "--summary"), "draw, Jun 3 (build 103): 1 row lost a run")
	contains(t, p.exits(exitUnusable, "acknowledge", "104").stderr, "lost no run")
	contains(t, p.ok("acknowledge", "103", "--model", "draw"), "1 more row plain")
	p.ok("decide", "accept", "--model", "draw", "--plain")
	equal(t, "decision", p.decision(drawLatency), "accept")
	equal(t, "runs", p.json("status").row(t, drawLatency).N, 7)
}

func TestSeveralRowsAreOverriddenWithOneReason(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	contains(t, p.exits(exitUnusable, "decide", "override", shortLatency, shortTokens, "5").stderr, "cannot share")
	p.ok("decide", "override", shortLatency, longLatency, "mean", "--reason", "as measured")
	status := p.json("status")
	equal(t, "finals", fmt.Sprint(*status.row(t, shortLatency).Final, *status.row(t, longLatency).Final), "100 400")
}
