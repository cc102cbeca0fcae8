package main

import (
	"strings"
	"testing"

	"plumbline/data/github/githubtest"
	"plumbline/data/web/webtest"
)

// syncedTeam has pushed its review, and ana has it.
func syncedTeam(t *testing.T) (m team, ana *project) {
	m = smallTeam(t)
	ana = m.clone("ana")
	m.lead.ok("sync")
	ana.ok("sync")
	return m, ana
}

func TestSyncNeedsOnlyGitAndLeavesOtherWorkAlone(t *testing.T) {
	t.Parallel()
	m, ana := syncedTeam(t)
	ana.variables = []string{"GITHUB_API_URL=" + m.github.URL}
	m.lead.ok("decide", "accept", drawLatency)
	m.lead.ok("sync")

	ana.write("staged.txt", "staged\n")
	ana.git("add", "staged.txt")
	ana.write("notes.txt", "edited\n")
	ana.write("untracked.txt", "untracked\n")
	status := ana.git("status", "--porcelain")
	ana.ok("decide", "reject", shortLatency, "--reason", "--force $(x) `y`")
	tip := m.tip()
	contains(t, ana.ok("sync", "--dry-run"), "Would take in 1 commit", "Would push 1 file", "decisions/chat-")
	equal(t, "the tip after a dry run", m.tip(), tip)
	equal(t, "the decision after a dry run", ana.decision(drawLatency), "none")

	contains(t, ana.ok("sync"), "Took in 1 commit from origin/baselines.", "Committed 1 file, and pushed",
		"Approvals were not read: the remote origin is on this machine")
	equal(t, "the lead's decision", ana.decision(drawLatency), "accept")
	equal(t, "other work", ana.git("status", "--porcelain"), status)
	lacks(t, m.bare.git("diff", "--name-only", "main", teamBranch), ".txt")
	contains(t, ana.ok("sync"), "origin/baselines has all of your work.")
}

func TestAPushThatLosesARaceIsMadeAgain(t *testing.T) {
	t.Parallel()
	m, ana := syncedTeam(t)
	// Both write neighbours on one line of the baselines, and both leave a build out of one model.
	for clone, row := range map[*project]string{m.lead: shortLatency, ana: shortTokens} {
		build := map[*project]string{m.lead: "101", ana: "102"}[clone]
		clone.ok("exclude", build, "--model", "draw", "--reason", "a bad machine")
		clone.ok("decide", "accept", row)
	}
	m.lead.raceWith(ana, "pr")
	contains(t, m.lead.ok("pr"), "Took in 1 commit", "Updated the pull request")
	contains(t, m.pushed("baselines.json"), `{"latency_ms": 95, "tokens_per_s": 1050}`)
	contains(t, m.pull().Body, "101", "102")

	// What `apply` has left uncommitted is in nobody's way.
	ana.ok("decide", "override", longLatency, "450", "--reason", "a longer prompt")
	ana.ok("apply")
	ana.ok("pr")
	contains(t, m.pushed("baselines.json"), `{"latency_ms": 95, "tokens_per_s": 1050}`, `{"latency_ms": 450}`)

	ana.ok("decide", "reset", longLatency)
	ana.hook("pre-push", "cd '"+m.lead.dir+"' && git pull -q --no-rebase origin baselines && "+
		"git commit -q --allow-empty -m again && git push -q origin HEAD")
	contains(t, ana.exits(exitUnusable, "sync").stderr, "others pushed to origin/baselines first, 5 times running")
	ana.hook("pre-push", "echo 'https://me:secret@host/ says no' >&2; exit 1")
	refused := ana.exits(exitUnusable, "sync").stderr
	contains(t, refused, "git cannot push to origin/baselines: https://host/ says no", "Your work is committed here")
}

func TestTwoDecisionsOnOneRowAreSettledByAFlag(t *testing.T) {
	t.Parallel()
	for side, want := range map[string]string{"mine": "reject", "theirs": "override"} {
		m, ana := syncedTeam(t)
		m.lead.ok("decide", "override", shortLatency, "110", "--reason", "a margin")
		m.lead.ok("decide", "accept", shortTokens, drawLatency)
		m.lead.ok("sync")
		ana.ok("decide", "reject", shortLatency, "--reason", "too noisy")
		ana.ok("decide", "accept", shortTokens)
		before, tip := ana.snapshot(".plumbline"), m.tip()

		contains(t, ana.exits(exitFinding, "sync").stderr, "because of 1 conflict:", "chat: short",
			"mine:   rejected by ana: too noisy", "theirs: overridden with 110 by lead: a margin", "--prefer mine")
		equal(t, "the tip", m.tip(), tip)
		for name, content := range ana.snapshot(".plumbline") {
			equal(t, name, content, before[name])
		}

		ana.ok("sync", "--prefer", side)
		m.lead.ok("sync")
		equal(t, "the decision", m.lead.decision(shortLatency), want)
		equal(t, "the other decision", ana.decision(drawLatency), "accept")
	}
}

func TestTwoRefreshesAreNeverMixed(t *testing.T) {
	t.Parallel()
	m, ana := syncedTeam(t)
	for name, content := range m.lead.snapshot("results") {
		ana.write("results/"+name, content)
	}
	m.lead.ok("start", "--refresh", "--margin", "1")
	m.lead.ok("sync")
	ana.ok("start", "--refresh", "--margin", "2")
	contains(t, ana.exits(exitFinding, "sync").stderr, "because of 1 conflict:", "the evidence")
	ana.ok("sync", "--prefer", "theirs")
	equal(t, "the proposal", *ana.json("status").row(t, drawLatency).Proposed, 990)
}

func TestSyncRefusesWhatItCannotDoSafely(t *testing.T) {
	t.Parallel()
	m, ana := syncedTeam(t)
	m.lead.write("notes.txt", "the lead's\n")
	m.lead.commit("notes")
	m.lead.ok("sync")
	tip := m.tip()
	refuses := func(wanted ...string) {
		t.Helper()
		contains(t, ana.exits(exitUnusable, "sync").stderr, wanted...)
		equal(t, "the tip", m.tip(), tip)
	}
	ana.ok("decide", "accept", shortLatency)
	ana.hook("pre-commit", "echo 'lint failed' >&2; exit 1")
	refuses("git cannot commit: lint failed", "The review is saved")
	ana.hook("pre-commit", "")
	ana.write("notes.txt", "ana's\n")
	refuses("has changed notes.txt, where you have uncommitted work; commit or stash")
	ana.commit("notes")
	refuses("have changed the same lines of notes.txt, which is no part of the review")
	equal(t, "the notes", ana.read("notes.txt"), "ana's\n")
	ana.execute(ana.command("git", "merge", "origin/baselines"))
	refuses("git is in the middle of a merge")
	ana.git("merge", "--abort")
	ana.git("switch", "-q", "--detach")
	refuses("no branch is checked out")
	ana.git("switch", "-q", "main")
	refuses("main is the base branch, which plumbline never pushes", "git switch -c")
	ana.git("switch", "-qc", "develop")
	refuses("there is no review yet, here or in origin/develop")
	m.bare.git("branch", "develop", "main")
	m.bare.git("symbolic-ref", "HEAD", "refs/heads/develop")
	refuses("develop is the base branch")
	ana.git("remote", "set-url", "origin", ana.path("../gone.git"))
	refuses("git cannot fetch origin/develop", "Check the network")
	contains(t, startedSmall(t).exits(exitUnusable, "sync").stderr, "in no git repository")
}

func TestOnlyAnOwnersStandingApprovalSigns(t *testing.T) {
	t.Parallel()
	m := smallTeam(t)
	m.lead.ok("decide", "accept", drawLatency)
	m.lead.ok("pr")
	after := func(reviews ...string) string {
		for _, review := range reviews {
			login, state, _ := strings.Cut(review, " ")
			m.github.Review(1, login, state)
		}
		return m.lead.ok("sync")
	}
	const awaited = "@bo (draw)"
	contains(t, after("stranger APPROVED", "ana APPROVED"), awaited,
		"chat: @ana's approval signs nothing, because it has 3 undecided rows.")
	contains(t, after("bo APPROVED", "bo CHANGES_REQUESTED"), awaited)
	contains(t, after("bo DISMISSED"), awaited)

	m.github.Review(1, "Bo", "APPROVED")
	contains(t, m.lead.ok("sync", "--dry-run"), "Would record and push this:", "draw: signed by @Bo's", awaited)
	lacks(t, after("Bo COMMENTED"), awaited)
	contains(t, after("Bo CHANGES_REQUESTED"), "draw: @Bo no longer approves, so the sign-off is withdrawn.", awaited)

	// Rows that were decided after an approval were not approved.
	m.lead.ok("decide", "accept", shortLatency, shortTokens)
	m.lead.ok("decide", "reject", longLatency, "--reason", "being looked into")
	contains(t, after(), "chat: @ana's approval signs nothing, because its evidence or decisions have changed since.")
	m.github.Edit(1, func(pull *githubtest.Issue) {
		pull.Reviews = append(pull.Reviews, githubtest.Review{Author: "bo", State: "APPROVED", Commit: "--all"})
	})
	contains(t, after(), "the commit that they approved cannot be read", awaited)

	m.github.Fail("/reviews", 1, webtest.Status(403, "Resource not accessible"))
	contains(t, after(), "Approvals were not read: cannot read the reviews of #1", "`pull-requests: read`")
}

func TestAMemberSpeaksForATeamWhereTheTokenMayKnow(t *testing.T) {
	t.Parallel()
	lead := smallProject(t)
	lead.write("plumbline.toml", lead.read("plumbline.toml")+"[[model]]\nname = 'draw'\nowners = ['@acme/art']\n")
	m := newTeam(t, lead)
	m.github.Set(func() { m.github.Teams = map[string][]string{"art": {"bo"}} })
	lead.ok("start")
	lead.ok("decide", "accept", drawLatency)
	contains(t, lead.ok("pr"), "Asked for a review: @acme/art",
		"Not asked: @ana: Reviews may only be requested from collaborators.\n")
	m.github.Review(1, "bo", "APPROVED")
	blind := lead.in(".")
	blind.variables = m.github.Join(githubtest.Account{Login: "job", Bot: true})
	contains(t, blind.ok("sync"), "they are not in @acme/art, or the token may not read its members")
	contains(t, lead.ok("pr"), "draw: signed by @bo's approval.")
	contains(t, m.pull().Body, "on behalf of @acme/art")
}

func TestSharingWorksFromAForkInAFolderWithWindowsLineEnds(t *testing.T) {
	t.Parallel()
	const folder = "perf [x]/é"
	lead := newProject(t)
	for name, content := range smallProject(t).snapshot(".") {
		lead.write(folder+"/"+name, content)
	}
	lead.write(".gitattributes", "* text eol=crlf\n")
	m := newTeam(t, lead)
	lead.variables = append(lead.variables, "GITHUB_REPOSITORY=")
	lead.git("remote", "add", "upstream", m.github.URL+"/acme/engine.git")
	fork := m.github.URL + "/lead/engine.git"
	lead.git("remote", "set-url", "origin", fork)
	lead.git("config", "--global", "url."+m.bare.dir+".insteadOf", fork)
	lead = lead.in(folder)
	lead.ok("start")
	lead.ok("decide", "accept", drawLatency)
	lead.ok("pr")
	equal(t, "the head", m.pull().Head, "lead:baselines")

	m.lead.git("clone", "-q", fork, "../ana")
	ana := m.lead.in("../ana/" + folder)
	ana.variables = m.github.Join(githubtest.Account{Login: "ana"})
	ana.git("switch", "-qc", "my-own-name", "origin/baselines")
	contains(t, ana.read("baselines.json"), "\r\n")
	ana.ok("decide", "accept", shortLatency, shortTokens)
	ana.ok("decide", "accept", longLatency, "--link", "https://example.com/issues/7")
	ana.ok("apply")
	lead.ok("decide", "reset", drawLatency)
	lead.ok("pr")
	ana.in("results").ok("sync")
	lead.ok("pr")
	m.github.Review(1, "ana", "APPROVED")
	contains(t, ana.ok("sync"), "chat: signed by @ana's approval.")
	contains(t, m.pushed(folder+"/baselines.json"), `"latency_ms": 95,`, `"latency_ms": 2000`)
	contains(t, lead.ok("track", "--list"), "https://example.com/issues/7")
	equal(t, "the remote's branches", m.bare.git("branch"), "  baselines\n* main\n")
}
