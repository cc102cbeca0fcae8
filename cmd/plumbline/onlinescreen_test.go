//go:build unix

package main

import (
	"fmt"
	"testing"
	"time"

	"plumbline/data/buildkite/buildkitetest"
)

func TestTheScreenSyncsSettlesConflictsAndShowsApprovals(t *testing.T) {
	t.Parallel()
	m, ana := syncedTeam(t)
	m.lead.ok("decide", "accept", shortLatency, shortTokens, drawLatency)
	m.lead.ok("pr")
	m.github.Review(1, "bo", "APPROVED")
	ana.ok("decide", "reject", shortLatency, shortTokens, "--reason", "too noisy")

	s := ana.onTerminal(80, 24, "--as", "@ana").sees("? help")
	s.types("S"+enter).sees("Conflict 1 of 2", "Theirs: accepted by lead", "Mine: rejected by ana", "read it first")
	s.types(escape).sees("? help").types("S").sees("Conflict 1 of 2")
	s.types(enter).sees("Conflict 2 of 2").types("j"+enter).sees("SIGN-OFF", "approved", "signed by @bo's approval")
	s.types("qq").ends(exitDone)
	m.lead.ok("sync")
	decisions := m.lead.decision(shortLatency) + " " + m.lead.decision(shortTokens)
	if decisions != "accept reject" && decisions != "reject accept" {
		t.Errorf("the decisions are %s", decisions)
	}
}

func TestThePreviewSendsThePROnlyAfterSayingWhatItSends(t *testing.T) {
	t.Parallel()
	m := smallTeam(t)
	m.lead.ok("decide", "accept", drawLatency)
	s := m.lead.onTerminal(80, 24, "--as", "@ana").sees("? help").types("w").sees("Diff:")
	s.types("P"+enter).sees("Would open a pull request into main of acme/engine", "Open a draft", "read it first")
	equal(t, "what was sent", m.sent(), 0)
	s.types("j" + enter).sees("Opened a draft pull request")
	equal(t, "a draft", m.pull().Draft, true)
	s.types(escape).sees("Diff:").types("P").sees("is up to date", "Update it")

	m.lead.git("switch", "-qC", "main")
	s.types(enter).sees("is the base branch")
}

func TestWatchFetchesAndFilesAnIssue(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	github, buildkite := p.onGitHub(), buildkitetest.New(t)
	p.variables = append(p.variables, buildkite.Variables()...)
	p.write("plumbline.toml", "results = 'results'\n[[fetch]]\nbuildkite = 'acme/engine'\nartifacts = '*.csv'\n")
	serve := func(first int, values []float64) {
		for i, value := range values {
			files := map[string]string{"perf.csv": fmt.Sprint("model,config,latency_ms\nchat,short,", value, "\n")}
			buildkite.AddBuild(buildkitetest.Build{
				Number:  int64(101 + first + i),
				Created: time.Now().AddDate(0, 0, first+i-10),
				Jobs:    []buildkitetest.Job{{Files: files}},
			})
		}
	}
	serve(0, level(100, 6))
	p.ok("fetch")
	serve(6, level(130, 2))
	s := p.onTerminal(80, 24, "watch").sees("nothing new")
	s.types("F").sees("1 new regression", "filed 2 builds")
	s.types("I"+enter).sees("Would file incident 107 in acme/engine", "read it first")
	equal(t, "issues before the answer", len(github.Issues()), 0)
	s.types(enter).sees("Filed incident 107", "1 known")
	equal(t, "issues", len(github.Issues()), 1)
	buildkite.Set(func() { buildkite.Lacks = "read_builds" })
	s.types("F").sees("give the token the scope read_builds")
}
