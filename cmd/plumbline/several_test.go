package main

import (
	"os"
	"testing"
)

func TestCommandsActOnTheReviewThatWasStartedLast(t *testing.T) {
	t.Parallel()
	const earlier = ".plumbline/2026-06-07"
	p := startedSmall(t)
	lacks(t, p.exits(exitDone, "decide", "reject", shortLatency).stderr, "Using")

	p.ok("start", "--to", "2026-06-07")
	contains(t, p.exits(exitDone, "decide", "accept", "--all").stderr, "Using the review in "+earlier+", one of 2")
	equal(t, "decided in the earlier one", p.json("status", "--review", earlier).decided(), 4)
	equal(t, "decided in the newest", p.json("status", "--review", smallReview).decided(), 1)
	equal(t, "decided in the one that --to names", p.json("status", "--to", "2026-06-08").decided(), 1)

	// A newer review that arrives by git takes over.
	p.ok("start", "--to", "2026-06-09", "--review", "elsewhere")
	contains(t, p.exits(exitDone, "status").stderr, earlier)
	p.must(os.Rename(p.path("elsewhere"), p.path(".plumbline/2026-06-09")))
	contains(t, p.exits(exitDone, "status").stderr, ".plumbline/2026-06-09, one of 3")
}

func TestStartSaysWhenItsReviewMustBeNamed(t *testing.T) {
	t.Parallel()
	contains(t, startedSmall(t).ok("start", "--review", "trial"), "`plumbline --review trial status`")
}
