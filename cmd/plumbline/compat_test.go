package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// These tests keep the promise that a saved review opens, whole, in every later release.
// Each testdata/review-vN is synthetic, was saved by the first release with that format, and is never regenerated.

func savedProject(t *testing.T, version int) *project {
	t.Parallel()
	p := newProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS(fmt.Sprint("testdata/review-v", version))))
	return p
}

// holdsItsAnswers checks a saved review's decisions and sign-offs.
func (p *project) holdsItsAnswers(wantSignoffs string) {
	p.Helper()
	status := p.json("status")
	var decisions, signoffs []string
	for _, r := range status.Rows {
		if r.Decision != nil {
			decisions = append(decisions, r.ID+" "+*r.Decision)
		}
	}
	for _, m := range status.Models {
		signoffs = append(signoffs, m.Name+" "+m.Signoff)
	}
	equal(p, "decisions", strings.Join(decisions, "\n")+"\n", p.read("decisions.txt"))
	equal(p, "sign-offs", strings.Join(signoffs, ", "), wantSignoffs)
}

// appliesAsItDid needs the journal: a saved review's baselines were applied, and a decision changed afterwards.
func (p *project) appliesAsItDid() {
	p.Helper()
	p.exits(exitFinding, "check")
	p.ok("apply")
	p.ok("check")
	for name, want := range p.snapshot("applied") {
		equal(p, name, p.read("baselines/"+name), want)
	}
}

const (
	version1Review   = ".plumbline/2026-06-16"
	version1Signoffs = "chat signed, draw skipped, speak signed"
)

func TestAReviewOfVersion1Opens(t *testing.T) {
	p := savedProject(t, 1)
	p.holdsItsAnswers(version1Signoffs)
	contains(t, p.ok("report"), "a slower tokenizer", "(https://example.com/1)", "a hot runner",
		"gate it", "unused", "next month", "The previous review")
	contains(t, p.ok("triage"), "step")
	p.appliesAsItDid()
	contains(t, p.read(version1Review+"/review.json"), `"plumbline_review": 1`)
}

func TestAReviewOfVersion2Opens(t *testing.T) {
	p := savedProject(t, 2)
	p.holdsItsAnswers("chat signed, draw skipped, speak signed")
	status := p.json("status")
	unchanged := status.row(p, "plain.json#/chat/short/tokens_per_s")
	equal(t, "the status", unchanged.Status, "unmet")
	equal(t, "the reference", unchanged.Reference.Date, "2026-07-08")
	equal(t, "the link", status.row(p, "plain.json#/draw/short/latency_ms").Known.Link, "https://example.com/3")
	contains(t, p.ok("report"), "a slower tokenizer", "(https://example.com/2)", "longer prompts", "a hot runner",
		"218 (only the runs that were dropped)", "Replace the tokenizer")
	p.appliesAsItDid()
}

func TestAReviewOfVersion3Opens(t *testing.T) {
	p := savedProject(t, 3)
	p.holdsItsAnswers("chat signed, draw signed, speak no-runs")
	status := p.json("status")
	stepped := status.row(p, "plain.json#/chat/long/latency_ms")
	equal(t, "the level", stepped.Level.Mean, 400.25)
	equal(t, "the reference", stepped.Reference.Date, "2026-06-08")
	equal(t, "the link", stepped.Known.Link, "https://example.com/4")
	contains(t, p.ok("report"), "a slower tokenizer", "a hot runner", "room to grow", "--results own", "in 6 builds")
	p.appliesAsItDid()
}

func TestARefreshTakesAnOlderReviewToVersion3WithItsAnswers(t *testing.T) {
	p := savedProject(t, 2)
	p.write("results/chat.csv", longHeader+"2026-07-22,222,chat,short,latency_ms,100\n")
	p.ok("start", "--refresh", "--model", "chat")
	manifest := p.read(".plumbline/2026-07-22/review.json")
	contains(t, unwrapped(manifest), `"plumbline_review": 3`, `"models": [ "chat", "draw", "speak" ]`)
	for _, m := range p.json("status").Models[1:] {
		equal(t, m.Name, m.Signoff, map[string]string{"draw": "skipped", "speak": "signed"}[m.Name])
	}
	contains(t, p.ok("report"), "Replace the tokenizer", "218 (only the runs that were dropped)")
}

// julyLines spells eight level nights of one series of the model chat.
func julyLines(config, metric string, value float64) string {
	return strings.ReplaceAll(nightlyLines("chat", config, metric, steady(value)...), "2026-06", "2026-07")
}

func TestAReviewOfVersion1IsRemembered(t *testing.T) {
	p := savedProject(t, 1)
	// This is how that release saved a regression that was kept with a link.
	p.replace(version1Review+"/decisions/chat-31e06f.json", `"verb":"accept","value":300,`,
		`"verb":"accept","value":300,"link":"https://example.com/9",`)
	p.ok("apply")
	p.write("results/july.csv", longHeader+julyLines("short", "ttft_ms", 20.05)+julyLines("long", "latency_ms", 366))

	plan := p.json("plan")
	added := plan.row(p, "plain.json#/chat/short/ttft_ms")
	equal(t, "the status of a row that is as it was", added.Status, "unmet")
	equal(t, "its reference's runs", added.Reference.N, 7)
	equal(t, "the link", plan.row(p, "plain.json#/chat/long/latency_ms").Known.Link, "https://example.com/9")

	p.ok("start")
	p.must(os.RemoveAll(p.path(version1Review)))
	contains(t, p.ok("track", "--list"), "https://example.com/9")
}

func TestAReviewOfVersion1IsUpgradedOnlyWhenItMustBe(t *testing.T) {
	p := savedProject(t, 1)
	p.ok("acknowledge", "--model", "speak", "--as", "@ana")
	contains(t, p.read(version1Review+"/review.json"), `"plumbline_review": 2`)
	p.ok("sign", "--model", "speak", "--as", "@ana")
	p.holdsItsAnswers(version1Signoffs)
	p.appliesAsItDid()
}
