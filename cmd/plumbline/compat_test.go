package main

import (
	"os"
	"strings"
	"testing"
)

// TestAReviewOfVersion1Opens keeps the promise that a saved review opens, whole, in every later
// release. testdata/review-v1 is synthetic, was saved by the first release, and is never regenerated.
func TestAReviewOfVersion1Opens(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/review-v1")))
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
	equal(t, "decisions", strings.Join(decisions, "\n")+"\n", p.read("decisions.txt"))
	equal(t, "sign-offs", strings.Join(signoffs, ", "), "chat signed, draw skipped, speak signed")
	contains(t, p.ok("report"), "a slower tokenizer", "(https://example.com/1)", "a hot runner",
		"gate it", "unused", "next month", "The previous review")
	contains(t, p.ok("triage"), "step")

	// Its baselines were applied, and a decision changed afterwards: that needs the journal.
	p.exits(exitFinding, "check")
	p.ok("apply")
	p.ok("check")
	for name, want := range p.snapshot("applied") {
		equal(t, name, p.read("baselines/"+name), want)
	}
}
