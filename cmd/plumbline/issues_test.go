package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"plumbline/data/github/githubtest"
	"plumbline/data/web/webtest"
)

// onGitHub gives a project the token of a scheduled job.
func (p *project) onGitHub() *githubtest.Server {
	server := githubtest.New(p.TB)
	p.variables = server.Join(githubtest.Account{Login: "github-actions[bot]", Bot: true})
	return server
}

func TestTwelveAprilMorningsFileOneIssueForTheStep(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	server := p.onGitHub()
	p.git("init", "-q")
	for day := 1; day <= 12; day++ {
		morning := april(t, "nightly", "--post", "--build", fmt.Sprintf("2026-04-%02d", day))
		p.ok(morning...)
		sent := len(server.Requests("^(POST|PATCH)"))
		contains(t, p.ok(morning...), "No issue needs filing or updating.")
		equal(t, "what a second run sends", len(server.Requests("^(POST|PATCH)")), sent)
		equal(t, fmt.Sprint("issues on Apr ", day), len(server.Issues()), min(day/5, 1))
	}
	issues := server.Issues()
	contains(t, issues[0].Title, "Performance regression in ", "at Apr 4 (build 5860)")
	contains(t, issues[0].Body, "Last run before: build 5819", "## Reproduce", "## Series that moved")
	lacks(t, issues[0].Body, "# Performance", "fixtures")
	equal(t, "files written", p.git("status", "--porcelain"), "")
}

func level(value float64, nights int) []float64 { return slices.Repeat([]float64{value}, nights) }

func TestAnIssueFollowsItsIncidentToTheEnd(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	server := p.onGitHub()
	after := func(nights ...[]float64) string {
		p.nightsOfChat(slices.Concat(nights...)...)
		said := p.ok("nightly", "--post")
		contains(t, p.ok("nightly", "--post"), "No issue needs")
		return said
	}
	contains(t, after(level(130, 1)), "No issue needs") // a suspect

	// The job misses the morning on which it is new.
	p.nightsOfChat(level(130, 5)...)
	contains(t, p.ok("nightly", "--post", "--dry-run"), "Would file incident 105 in acme/engine", "- Owner: @ana")
	server.Fail("POST", 1, webtest.Drop)
	contains(t, p.exits(exitUnusable, "nightly", "--post").stderr, "may or may not have been carried out")
	contains(t, after(level(130, 5), level(131, 3)), "No issue needs")

	contains(t, after(level(130, 8), level(160, 6)), "Said that incident 105 has got worse", "Filed incident 113")
	contains(t, server.Issues()[0].Comments[0].Body, "**It has got worse**, from 30%")

	server.Edit(2, func(issue *githubtest.Issue) { issue.Closed = true })
	contains(t, after(level(130, 8), level(160, 6), level(100, 5)),
		"Closed the issue of incident 105", "Said that incident 113 has recovered")
	first := server.Issues()[0]
	equal(t, "the state", fmt.Sprint(len(server.Issues()), first.Closed, len(first.Comments)), "2 true 2")
	contains(t, first.Comments[1].Body, "**Recovered.**", "The first good run was build 119")

	server.Edit(1, func(issue *githubtest.Issue) { issue.Closed = false })
	contains(t, p.ok("nightly", "--post"), "No issue needs")
}

func TestAnIssueIsFoundAfterALateRunHasChangedTheIncidentsID(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	server := p.onGitHub()
	p.git("init", "-q")
	table := "date,build,commit,model,config,latency_ms\n"
	var late string
	for i := range 10 {
		p.git("commit", "-q", "--allow-empty", "-m", fmt.Sprint("change ", i))
		commit := strings.TrimSpace(p.git("rev-parse", "HEAD"))
		if i == 5 {
			late = "2026-06-11,200," + commit + ",chat,short,130\n"
			continue
		}
		table += fmt.Sprintf("2026-06-%02d,%d,%s,chat,short,%v\n", i+1, 101+i, commit, 100+30*(i/5)+i%2)
	}
	p.write("plumbline.toml", "results = 'results.csv'\n")
	p.write("results.csv", table)
	contains(t, p.ok("nightly", "--post"), "Filed incident 107")
	p.write("results.csv", table+late)
	contains(t, p.ok("nightly", "--post"), "200", "No issue needs")
	contains(t, p.ok("track", "200", "--issue"), "Incident 200 has its issue already")
	equal(t, "issues", len(server.Issues()), 1)
}

func TestOfTwoRunsThatFileAtOnceTheSecondGivesWay(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	server := p.onGitHub()
	p.nightsOfChat(level(130, 5)...)
	server.Join(githubtest.Account{Login: "other-job", Bot: true})
	server.Fail("POST .*/issues", 1, func(w http.ResponseWriter, r *http.Request, own http.Handler) {
		server.Add(githubtest.Issue{Author: "other-job", Body: "<!-- plumbline: incident=105&size=30 -->\nFirst."})
		own.ServeHTTP(w, r)
	})
	contains(t, p.ok("nightly", "--post"), "Incident 105 has its issue already", "/issues/1")
	issues := server.Issues()
	equal(t, "which are closed", fmt.Sprint(issues[0].Closed, issues[1].Closed), "false true")
	equal(t, "the second", issues[1].Body, "Duplicate of #1")

	p.nightsOfChat(slices.Concat(level(130, 5), level(100, 5))...)
	p.ok("nightly", "--post")
	issues = server.Issues()
	equal(t, "comments on the recovery", fmt.Sprint(len(issues[0].Comments), len(issues[1].Comments)), "1 0")
}

func TestTrackFilesAnIssueOnce(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	server := p.onGitHub()
	job := p.in(".")
	p.variables = server.Join(githubtest.Account{Login: "ana"})
	server.Add(githubtest.Issue{Author: "stranger", Body: "<!-- plumbline: incident=105 -->\nNot yours."})
	fails := func(want string, arguments ...string) {
		t.Helper()
		contains(t, p.exits(exitUnusable, append([]string{"track"}, arguments...)...).stderr, want)
	}
	fails(`there is no incident "104"`, "104", "--issue")
	fails("leave --link out", "105", "--issue", "--link", "https://example.com/1")
	server.Set(func() { server.IssuesOff = true })
	fails("410 (Issues are disabled for this repo)", "105", "--issue")
	server.Set(func() { server.IssuesOff = false })
	contains(t, p.ok("track", "105", "--issue", "--dry-run"), "Would file incident 105", "## Series that moved")
	equal(t, "the link after a dry run", p.knownLink("plan"), "")

	p.ok("track", "105", "--link", "https://example.com/1")
	fails("tracked already, in https://example.com/1", "105", "--issue")
	contains(t, job.ok("nightly", "--post"), "No issue needs")
	p.ok("untrack", "105")

	const link = "https://github.example/acme/engine/issues/2"
	contains(t, p.ok("track", "105", "--issue", "--reason", "a slow kernel"), "Filed incident 105", "Tracking")
	equal(t, "the link", p.knownLink("plan"), link)
	contains(t, p.ok("track", "105", "--issue"), "has its issue already: "+link, "Already tracking")

	// The job knows the issue, though what was tracked has not been committed.
	p.ok("untrack", "105")
	contains(t, job.ok("nightly", "--post", "--model", "chat"), "No issue needs")
	equal(t, "issues", len(server.Issues()), 2)
}

func TestEachShareOfAnIncidentGetsItsOwnIssueWithItsNamesAsText(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	server := p.onGitHub()
	const odd = "@all `x` <b>fixes #1"
	values := slices.Concat(level(100, 6), level(150, 3))
	table := longHeader + nightlyLines(odd, "short", "latency_ms", values...)
	for i := range 900 {
		table += nightlyLines("chat", fmt.Sprint(strings.Repeat("long-", 8), i), "latency_ms", values...)
	}
	p.write("plumbline.toml", "results = 'results.csv'\n")
	p.write("results.csv", table)
	for _, name := range []string{odd, "chat", odd} {
		p.json("nightly", "--post", "--model", name)
	}
	issues := server.Issues()
	equal(t, "issues", len(issues), 2)
	contains(t, issues[0].Title, odd)
	lacks(t, strings.Split(issues[0].Body, "## Reproduce")[0], "@all", "<b>", "fixes #1")
	contains(t, issues[1].Body, "## Reproduce", "The rest does not fit here.")

	p.variables = server.Join(githubtest.Account{Login: "job", Bot: true, Lacks: []string{"issues: write"}})
	refused := p.exits(exitUnusable, "nightly", "--post")
	contains(t, refused.stdout, "series worse")
	contains(t, refused.stderr, "cannot file an issue in acme/engine", "`issues: write`")
}
