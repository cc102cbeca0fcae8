package main

import (
	"strings"
	"testing"
	"time"

	"plumbline/data/buildkite/buildkitetest"
	"plumbline/data/github/githubtest"
)

// syntheticNights serves eight builds of three models, each of which has become faster than its baseline.
func syntheticNights(t *testing.T) *buildkitetest.Server {
	server := buildkitetest.New(t)
	const table = "model,config,latency_ms\nchat,short,100\nchat,long,200\ndraw,short,1000\nspeak,short,50\n"
	for day := 1; day <= 8; day++ {
		server.AddBuild(buildkitetest.Build{
			Number:  int64(100 + day),
			Created: time.Date(2026, 6, day, 18, 0, 0, 0, time.UTC),
			Jobs:    []buildkitetest.Job{{Name: "perf", Files: map[string]string{"out/perf.csv": table}}},
		})
	}
	return server
}

func TestAWholeMonthNeedsNoGitCommand(t *testing.T) {
	t.Parallel()
	lead := newProject(t)
	lead.write("plumbline.toml", `baselines = "baselines.json"
results = "results"
git.signoff = true
fetch = [{buildkite = "acme/engine", artifacts = "**/*.csv"}]
model = [{name = "chat", owners = "@ana"}, {name = "draw", owners = "@bo"}, {name = "speak", owners = "@cy"}]
`)
	lead.write("baselines.json", `{"chat": {"short": {"latency_ms": 120}, "long": {"latency_ms": 240}},
		"draw": {"short": {"latency_ms": 1200}}, "speak": {"short": {"latency_ms": 60}}}`)
	m := newTeam(t, lead)
	lead.variables = append(lead.variables, syntheticNights(t).Variables()...)
	ana, bo := m.clone("ana"), m.clone("bo")
	m.github.Join(githubtest.Account{Login: "cy"}) // who installs nothing
	main := m.bare.git("rev-parse", "main")
	const speak = "baselines.json#/speak/short/latency_ms"

	// The lead opens the pull request.
	contains(t, lead.ok("fetch", "--from", "2026-06-01"), "filed 8 builds")
	lead.ok("start")
	lead.ok("decide", "accept", speak)
	contains(t, lead.ok("pr"), "Wrote 1 number", "Opened a pull request into main of acme/engine: https://",
		"Asked for a review: @ana, @bo, @cy")
	equal(t, "who is asked", strings.Join(m.pull().Asked, " "), "ana bo cy")
	m.github.Edit(1, func(pull *githubtest.Issue) { pull.Body = "For June.\r\n" + pull.Body + "\r\nThanks!" })

	// Two owners decide, and sync at once.
	for owner, name := range map[*project]string{ana: "chat", bo: "draw"} {
		contains(t, owner.ok("sync"), "Took in 1 commit")
		owner.ok("decide", "accept", "--all", "--model", name)
		owner.ok("sign", "--model", name)
	}
	anas, bos := ana.command(binary, "sync"), bo.command(binary, "sync")
	lead.must(anas.Start())
	lead.must(bos.Run())
	lead.must(anas.Wait())

	// The third only approves.
	m.github.Review(1, "cy", "APPROVED")
	said := lead.ok("pr")
	contains(t, said, "speak: signed by @cy's approval.", "Wrote 3 numbers", "Updated the pull request")
	lacks(t, said, "awaited", "Asked")
	contains(t, m.pull().Body, "🆗 chat @ana", "🆗 draw @bo", "🆗 speak @cy (approved on GitHub)")
	contains(t, m.pull().Comments[0].Body, "3 numbers changed since the last push", "| 1200 | 950 |")
	lead.ok("check")

	// A later change makes that approval stale, and no other sign-off.
	lead.ok("decide", "override", speak, "55", "--reason", "room for the new decoder")
	contains(t, lead.ok("pr"), "speak: @cy's approval signs nothing, because its evidence or decisions have changed",
		"Asked for a review: @cy", "Sign-off awaited from: @cy (speak).")
	contains(t, m.pull().Body, "the sign-off by `@cy` is stale")
	equal(t, "comments", len(m.pull().Comments), 1)
	contains(t, m.pull().Comments[0].Body, "1 number changed since the last push", "| 47.5 | 55 |")
	lead.exits(exitFinding, "check")

	// Any clone may record the next approval.
	m.github.Review(1, "cy", "APPROVED")
	contains(t, bo.ok("sync"), "speak: signed by @cy's approval.")
	lead.ok("pr")
	sent, tip := m.sent(), m.tip()
	contains(t, lead.ok("pr"), "The pull request is up to date")
	equal(t, "what a repeat sends", m.sent(), sent)
	equal(t, "what a repeat pushes", m.tip(), tip)
	ana.ok("sync")
	for _, clone := range []*project{lead, ana, bo} {
		clone.ok("check")
		equal(t, "uncommitted work", clone.git("status", "--porcelain"), "")
	}

	body := m.pull().Body
	if !strings.HasPrefix(body, "For June.\r\n<!--") || !strings.HasSuffix(body, "\r\nThanks!") {
		t.Errorf("people's text is gone from:\n%s", body)
	}
	equal(t, "main", m.bare.git("rev-parse", "main"), main)
	const authorAndTrailer = "--format=%an %(trailers:key=Signed-off-by,valueonly,separator=)"
	for line := range strings.Lines(m.bare.git("log", authorAndTrailer, "main.."+teamBranch)) {
		author, _, _ := strings.Cut(line, " ")
		contains(t, line, author+" "+author+" <lead@example.com>")
	}
	lacks(t, m.bare.git("log", "-p", teamBranch)+body, "made-up", "<<<<<<<")
}
