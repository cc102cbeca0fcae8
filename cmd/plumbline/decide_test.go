package main

import (
	"slices"
	"strings"
	"testing"
)

func TestBulkDecisionsLeaveDecidedRowsAlone(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	p.ok("decide", "reject", shortTokens, "--reason", "not yet")
	contains(t, p.ok("decide", "accept", "--model", "chat", "--plain"), "120 → 95", "Left 1")
	equal(t, "the regression", p.decision(longLatency), "none")
	equal(t, "the other model", p.decision(drawLatency), "none")
	p.ok("decide", "accept", "--all")
	equal(t, "the rejected row", p.decision(shortTokens), "reject")
	equal(t, "an accepted regression's final value", *p.json("status").row(t, longLatency).Final, 300)
	p.ok("decide", "reset", "--model", "chat")
	equal(t, "decided", p.json("status").decided(), 1)
}

func TestDecisionsThatAreRefused(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	for want, arguments := range map[string][]string{
		"needs a reason":           {"override", longLatency, "mean"},
		"removing a metric":        {"remove", shortLatency, "--reason", "  "},
		"adding a metric":          {"add", shortLatency, "ttft_ms"},
		"they have: ttft_ms":       {"add", shortLatency, "tpot_ms", "--reason", "r"},
		"override it instead":      {"add", shortLatency, "tokens_per_s", "--reason", "r"},
		"type 1.234 or 1234":       {"override", shortLatency, "1,234"},
		`"NaN" is not a number`:    {"override", shortLatency, "NaN"},
		"zero_is_valid":            {"override", shortLatency, "0"},
		"cannot be converted":      {"override", shortLatency, "5 MB"},
		"no row is called":         {"accept", shortLatency, "nowhere"},
		"say which rows":           {"accept"},
		"not a web address":        {"accept", "--all", "--link", "javascript:alert(1)"},
		"the models are: chat":     {"accept", "--model", "chta"},
		"there is no incident":     {"accept", "--incident", "7"},
		"say what to decide":       {"approve"},
		"wrong number of argument": {"remove"},
	} {
		contains(t, p.exits(exitUnusable, append([]string{"decide"}, arguments...)...).stderr, want)
	}
	equal(t, "decided", p.json("status").decided(), 0)
	contains(t, p.ok("decide", "override", shortLatency, "0,1 s"), "120 → 100")
}

func TestSignOff(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	signoff := func() string { return p.json("status").signoff("chat") }
	contains(t, p.exits(exitUnusable, "sign", "--model", "chat").stderr, "3 rows still undecided")
	p.ok("decide", "accept", "--model", "chat")
	p.ok("decide", "override", shortLatency, "130", "--reason", "a slower tokenizer")
	signed := p.ok("sign", "--model", "chat", "--note", "fine")
	contains(t, signed, "120 → 130, loosens by 8.3%", "keeps 300", "signed by lead on behalf of @ana (fine)")
	contains(t, p.ok("report"), "- 🆗 chat lead on behalf of @ana (fine)", "- ⏳ draw pending")

	p.ok("decide", "override", shortLatency, "130", "--reason", "another reason")
	equal(t, "after a new reason", signoff(), "stale")
	contains(t, p.exits(exitFinding, "check").stdout, "stale-signoff: chat")
	p.ok("sign", "--model", "chat", "--as", "ANA")
	equal(t, "signed again", signoff(), "signed")
	equal(t, "on behalf", p.json("status").Models[0].OnBehalf, false)

	p.exits(exitUnusable, "sign", "--model", "chat", "--skip")
	p.ok("sign", "--model", "chat", "--skip", "--reason", "next month")
	p.ok("apply")
	equal(t, "a skipped model's file", p.read("baselines.json"), smallBaselines)
	contains(t, p.ok("report"), "- NA chat (next month)")
	p.ok("sign", "--model", "chat", "--undo")
	equal(t, "withdrawn", signoff(), "pending")
}

func TestWhoSigns(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	p.git("init", "-q")
	p.ok("decide", "accept", "--all")
	contains(t, p.ok("sign", "--model", "draw"), "signed by lead")
	p.git("config", "user.name", "name")
	contains(t, p.ok("sign", "--model", "draw"), "signed by name")
	p.git("config", "plumbline.handle", "@handle")
	contains(t, p.ok("sign", "--model", "draw"), "signed by @handle")
	contains(t, p.ok("sign", "--model", "draw", "--as", "@flag"), "signed by @flag")
}

func TestLeavingNightsOut(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	spiked := nightlyLines("draw", "short", "latency_ms", 1000, 1010, 990, 5000, 1000, 1005, 995, 1000)
	p.write("results/draw.csv", longHeader+spiked)
	p.ok("start")
	draw := func() row { return p.json("status").row(t, drawLatency) }
	contains(t, strings.Join(draw().Flags, " "), "outlier")
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "draw")

	p.exits(exitUnusable, "exclude", "104", "--model", "draw")
	contains(t, p.exits(exitUnusable, "exclude", "999", "--reason", "r").stderr, "builds 101–108")
	excluded := p.ok("exclude", "104", "--model", "draw", "--reason", "a hot runner")
	contains(t, excluded, "1 row judged again, 1 decision reopened")
	equal(t, "n", draw().N, 7)
	equal(t, "proposed", *draw().Proposed, 950)
	equal(t, "still an outlier", slices.Contains(draw().Flags, "outlier"), false)
	equal(t, "its decision", p.decision(drawLatency), "none")
	equal(t, "another model's", p.decision(shortLatency), "accept")
	equal(t, "the sign-off", p.json("status").signoff("draw"), "stale")
	contains(t, p.ok("report"), "## Builds left out", "| draw | every row | 104 | a hot runner | lead |")

	p.ok("decide", "override", shortLatency, "110")
	p.ok("exclude", "101", "--row", shortLatency, "--reason", "r")
	contains(t, p.ok("status"), "reopened, was overridden with 110")
	p.ok("exclude", "101", "--row", shortLatency, "--undo")
	p.ok("decide", "accept", shortLatency)

	p.ok("exclude", "104", "--model", "draw", "--undo")
	equal(t, "the sign-off after undoing", p.json("status").signoff("draw"), "signed")

	// A regression's proposal stays the baseline, and its decision must reopen all the same.
	p.ok("exclude", "--before", "2026-06-03", "--row", longLatency, "--reason", "old kernel")
	equal(t, "the regression's decision", p.decision(longLatency), "none")
	equal(t, "its neighbour's", p.decision(shortLatency), "accept")
	equal(t, "its n", p.json("status").row(t, longLatency).N, 6)

	// Leaving out so much that nothing is left to decide must not do away with the sign-off.
	p.ok("exclude", "--before", "108", "--model", "chat", "--reason", "hide it")
	equal(t, "the starved model", p.json("status").signoff("chat"), "pending")
}

func TestDecidingAnIncident(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	stepped := nightlyLines("draw", "short", "latency_ms", 1900, 1910, 1890, 2800, 2810, 2790, 2805, 2795)
	p.write("results/draw.csv", longHeader+stepped)
	p.ok("start")
	bugReport := p.ok("triage", "--incident", "104", "--format", "markdown")
	contains(t, bugReport, "# Performance regression in draw at Jun 4 (build 104)", "| 1900 | 2800 | +47.4% worse |")
	p.exits(exitUnusable, "decide", "keep", "--incident", "104")
	p.ok("decide", "keep", "--incident", "104", "--reason", "being fixed", "--link", "https://example.com/7")
	contains(t, p.ok("report"), "**Known:** being fixed · [tracking](https://example.com/7)")
	p.ok("decide", "reset", "--incident", "104")
	p.ok("decide", "override", "--incident", "104", "guard", "--reason", "intended")
	if final := *p.json("status").row(t, drawLatency).Final; final < 2800*1.02 || final > 2800*1.05 {
		t.Errorf("relaxed to %v, which is not just above the new level", final)
	}
	equal(t, "decided", p.json("status").decided(), 1)
}
