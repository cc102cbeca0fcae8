package main

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/data/github/githubtest"
	"plumbline/data/web/webtest"
)

func TestPRChangesNothingUntilItCanFinish(t *testing.T) {
	t.Parallel()
	m := smallTeam(t)
	lead := m.lead
	lead.ok("decide", "accept", drawLatency)
	head, baselines := lead.git("rev-parse", "HEAD"), lead.read("baselines.json")
	isUntouched := func() {
		t.Helper()
		equal(t, "the last commit", lead.git("rev-parse", "HEAD"), head)
		equal(t, "the baselines", lead.read("baselines.json"), baselines)
		equal(t, "the remote's branches", m.bare.git("branch"), "* main\n")
		equal(t, "what was sent", m.sent(), 0)
	}
	contains(t, lead.ok("pr", "--dry-run", "--draft"), "Would write 1 number in 1 file.", "  baselines.json\n",
		"Would open a draft pull request into main of acme/engine", "Would ask for a review: @ana, @bo", "## Sign-offs")
	isUntouched()

	for variable, want := range map[string]string{
		"GH_TOKEN=":                   "there is no token for 127.0.0.1; set GH_TOKEN",
		"GH_TOKEN=stale":              "GitHub answered 401",
		"GITHUB_REPOSITORY=acme/gone": "GitHub answered 404",
		"GITHUB_REPOSITORY=":          "the remote origin is on this machine",
	} {
		other := lead.in(".")
		other.variables = append(m.github.Join(githubtest.Account{Login: "lead"}), variable)
		contains(t, other.exits(exitUnusable, "pr").stderr, want)
		isUntouched()
	}

	lead.replace("baselines.json", `"draw": {`, `"draw":  {`)
	baselines = lead.read("baselines.json")
	contains(t, lead.exits(exitUnusable, "pr").stderr, "baselines.json has uncommitted changes that are not")
	isUntouched()
}

func TestPRIsOpenedOnceWhateverInterruptsIt(t *testing.T) {
	t.Parallel()
	m := smallTeam(t)
	lead := m.lead
	lead.write("pr.md", "- [ ] Tested\n\n{report}\n\nRead the guide.\n")
	lead.write("plumbline.toml", lead.read("plumbline.toml")+"[report]\ntemplate = 'pr.md'\n")
	const reason = "fixes #1 @everyone\n<!-- plumbline: end -->"
	lead.ok("decide", "override", drawLatency, "2500", "--reason", reason)
	readOnly := lead.in(".")
	readOnly.variables = append(m.github.Join(githubtest.Account{Login: "job", Bot: true, Lacks: []string{"write"}}),
		"GITHUB_EVENT_NAME=pull_request")
	contains(t, readOnly.exits(exitUnusable, "pr").stderr, "origin/baselines is pushed, but cannot open",
		"`pull-requests: write`", "from a fork gets a read-only token")

	m.github.Fail("POST .*/pulls$", 1, webtest.Drop)
	contains(t, lead.exits(exitUnusable, "pr", "--draft").stderr, "may or may not have been carried out; run")
	m.github.Fail("GET .*/comments", 1, webtest.Status(502, ""))
	contains(t, lead.ok("pr"), "The pull request is up to date")
	equal(t, "a draft", m.pull().Draft, true)
	lacks(t, m.pull().Body, "fixes #1", "@everyone")

	// The template is filled in once, and is people's from then on.
	m.github.Edit(1, func(pull *githubtest.Issue) { pull.Body = strings.Replace(pull.Body, "[ ]", "[x] {report}", 1) })
	lead.ok("decide", "accept", drawLatency)
	m.github.Fail("PATCH .*/pulls/1", 1, webtest.Status(422, "Validation Failed"))
	contains(t, lead.exits(exitUnusable, "pr").stderr, "cannot edit the description of #1", "422")
	lead.ok("pr")
	body := m.pull().Body
	contains(t, body, "- [x] {report} Tested\n\n<!-- plumbline: review ", "end -->\nRead the guide.")
	lacks(t, body, "2500")
	equal(t, "comments", len(m.pull().Comments), 1)
	contains(t, m.pull().Comments[0].Body, "| 2500 | 950 |")
	equal(t, "what is not the review's", lead.git("status", "--porcelain"), " M plumbline.toml\n?? pr.md\n")

	m.github.Edit(1, func(pull *githubtest.Issue) { pull.Merged = true })
	for _, command := range []string{"pr", "sync"} {
		contains(t, lead.exits(exitUnusable, command).stderr, "this review is merged, in https://")
	}
}

func TestALongBodyGoesOnInCommentsOfItsOwn(t *testing.T) {
	t.Parallel()
	lead := newProject(t)
	var cases []string
	table := longHeader
	for i := range 700 {
		name := fmt.Sprintf("a-configuration-with-a-rather-long-name-%d", i)
		cases = append(cases, fmt.Sprintf("%q: {\"latency_ms\": 120}", name))
		table += nightlyLines("chat", name, "latency_ms", steady(100)...)
	}
	lead.write("baselines.json", `{"chat": {`+strings.Join(cases, ",\n")+"}}")
	lead.write("results/chat.csv", table)
	lead.write("plumbline.toml", "baselines = 'baselines.json'\nresults = 'results'\n")
	m := newTeam(t, lead)
	lead.ok("start")
	lead.ok("decide", "accept", "--all")
	contains(t, lead.ok("pr"), "Its body goes on in")
	pages := func() int { return strings.Count(fmt.Sprint(m.pull().Comments), "<!-- plumbline: page ") }
	few := pages()

	// What people write takes room from the first page, and another's token keeps the same comments.
	var own string
	m.github.Edit(1, func(pull *githubtest.Issue) {
		own = pull.Body
		pull.Body = strings.Repeat("é", 30_000) + "\n<!-- plumbline: review x at y -->\n<!-- plumbline: end -->"
		pull.Comments = append(pull.Comments, githubtest.Comment{ID: 900, Author: "ana", Body: "Looks fine."})
	})
	ana := m.clone("ana")
	ana.ok("pr")
	equal(t, "pages after a long preface", pages(), few+1)
	contains(t, m.pull().Body, strings.Repeat("é", 30_000))
	m.github.Edit(1, func(pull *githubtest.Issue) { pull.Body = own })
	ana.ok("pr")
	equal(t, "pages without it", pages(), few)
	contains(t, fmt.Sprint(m.pull().Comments), "Looks fine.", "name-699")
}
