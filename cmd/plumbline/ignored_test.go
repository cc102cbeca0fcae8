package main

import (
	"maps"
	"os"
	"strings"
	"testing"
)

func TestAReviewReachesItsOwnersUnderAnyIgnoreRules(t *testing.T) {
	t.Parallel()
	for _, rules := range []string{"*.json\n", "evidence/\ndecisions\n**/written/\n", ".git*\n*.json\n"} {
		p := smallProject(t)
		p.git("init", "-q")
		p.commit("baselines")
		p.write(".git/info/exclude", rules)
		lacks(t, p.exits(exitDone, "start").stderr, "git")
		p.ok("decide", "accept", "--all")
		p.ok("apply")
		p.commit("review")
		p.git("clone", "-q", ".", "../owner")
		owner := p.in("../owner")
		equal(t, "decided", owner.json("status").decided(), 4)
		owner.only(smallReview + "/written/*.json")
		lacks(t, p.git("ls-files"), ".lock")
	}
}

func TestASavedReviewThatGitIgnoredIsTakenIn(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/review-v1")))
	p.git("init", "-q")
	before := p.snapshot(".plumbline")
	p.ok("status")
	if !maps.Equal(p.snapshot(".plumbline"), before) {
		t.Fatal("reading a review that git does not ignore changed it")
	}

	p.write(".gitignore", "*.json\n")
	contains(t, p.exits(exitDone, "status").stderr, "*.json (.gitignore:1)", "git add .plumbline/2026-06-16")
	p.git("add", ".plumbline")
	contains(t, p.git("ls-files"), "review.json", "decisions/chat-", "evidence/chat-", "spares/chat-", "written/")
	lacks(t, p.exits(exitDone, "status").stderr, "git")
}

func TestAFolderThatGitIgnoresIsNamed(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.git("init", "-q")
	p.write(".gitignore", "# dotfiles\n.*\n")
	for _, command := range [][]string{{"start"}, {"decide", "accept", "--all"}, {"start", "--refresh"}} {
		contains(t, p.exits(exitDone, command...).stderr, "git ignores the whole review", ".* (.gitignore:2)")
	}
}

func TestGitHubFoldsTheReviewAndNotTheBaselines(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	p.acceptAll()
	p.git("init", "-q")
	p.commit("a review")
	unfolded := p.git("ls-files", "--", "*.json", ":(exclude,attr:linguist-generated)")
	if unfolded == "" || strings.Contains(unfolded, ".plumbline") {
		t.Errorf("GitHub would show:\n%s", unfolded)
	}
}
