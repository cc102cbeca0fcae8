package main

import (
	"os"
	"strings"
	"testing"
)

// twoModels is a repository whose models chat and draw have a baseline of 50, and eight nights at 40.
func twoModels(t *testing.T) *project {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "baselines = ['base']\nresults = ['runs']\n")
	for _, name := range []string{"chat", "draw"} {
		p.write("base/"+name+".json", `{"`+name+`": {"short": {"latency_ms": 50}}}`)
		p.write("runs/"+name+".csv", longHeader+nightlyLines(name, "short", "latency_ms", steady(40)...))
	}
	p.git("init", "-q")
	p.commit("Begin")
	return p
}

// reviewChat commits a review of chat that is accepted, signed and applied.
func (p *project) reviewChat() {
	p.ok("start", "--model", "chat")
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "chat")
	p.ok("apply")
	p.commit("Review chat")
}

func (p *project) checkWith(variables ...string) outcome {
	command := p.command(binary, "check")
	command.Env = append(command.Env, variables...)
	return p.execute(command)
}

func TestCheckFailsWithoutABaseToCompareWith(t *testing.T) {
	p := twoModels(t)
	p.git("switch", "-qc", "pr")
	p.reviewChat()
	p.ok("check")
	p.git("switch", "-q", "main")
	p.git("clone", "-q", "--depth", "1", "-b", "pr", "file://"+p.dir, "shallow")
	contains(t, unwrapped(p.in("shallow").exits(exitFinding, "check").stdout), "unchecked: ", "fetch-depth: 0")

	p.write("shallow/.git/HEAD", "damaged")
	p.must(os.RemoveAll(p.path(".git")))
	contains(t, unwrapped(p.in("shallow").exits(exitFinding, "check").stdout), "git cannot read this repository")

	p.must(os.RemoveAll(p.path("shallow/.git")))
	p.in("shallow").ok("check")
	equal(t, "the exit code in a pull request", p.in("shallow").checkWith("GITHUB_BASE_REF=main").code, exitFinding)
}

func TestCheckComparesWithTheBranchThatThePRGoesInto(t *testing.T) {
	p := twoModels(t)
	p.git("switch", "-qc", "release")
	p.replace("base/draw.json", "50", "10")
	p.commit("Tighten")
	p.git("switch", "-qc", "pr")
	p.replace("base/draw.json", "10", "49")
	p.reviewChat()
	p.ok("check")
	for _, name := range []string{
		"GITHUB_BASE_REF", "BUILDKITE_PULL_REQUEST_BASE_BRANCH", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
	} {
		contains(t, unwrapped(p.checkWith(name+"=release").stdout), "undecided-loosening", "was 10 and will be 49")
	}
	contains(t, p.checkWith("GITHUB_BASE_REF=not-fetched").stdout, "unchecked")
	contains(t, p.checkWith("GITHUB_BASE_REF=pr").stdout, "unchecked") // a fork's branch of the same name
}

func TestCheckTakesTheReviewsThatThePRBrings(t *testing.T) {
	p := twoModels(t)
	p.git("switch", "-qc", "pr")
	p.reviewChat()
	p.ok("start", "--model", "draw", "--to", "2026-06-07")
	p.commit("Start an earlier review")
	p.git("clean", "-qfdx")
	contains(t, unwrapped(p.exits(exitFinding, "check").stdout), "in .plumbline/2026-06-07, draw is not signed")

	p.git("branch", "-f", "main", "HEAD~")
	contains(t, p.exits(exitFinding, "check").stderr, "the review in .plumbline/2026-06-07 is not ready")
	p.must(os.Remove(p.path(".plumbline/2026-06-07/review.json")))
	contains(t, unwrapped(p.exits(exitFinding, "check").stdout), "unchecked", "has no review.json")
}

func TestAReviewThatLacksAModelsEvidenceSaysSoUntilItIsRefreshed(t *testing.T) {
	p := twoModels(t)
	p.ok("start")
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "chat")
	for _, part := range []string{"evidence", "spares"} {
		p.must(os.Remove(p.only(".plumbline/*/" + part + "/draw-*")))
		contains(t, unwrapped(p.exits(exitFinding, "check").stdout), "unchecked: a part of the", "evidence/draw-")
		contains(t, p.exits(exitUnusable, "status").stderr, "evidence/draw-")
	}
	p.ok("start", "--refresh")
	equal(t, "the decision on draw", *p.json("status").Rows[1].Decision, "accept")
}

func TestAnOlderReviewThatLacksAModelsEvidenceIsNotReady(t *testing.T) {
	p := savedProject(t, 2)
	p.ok("apply")
	p.must(os.Remove(p.only(".plumbline/*/evidence/speak-*")))
	contains(t, p.exits(exitFinding, "check").stdout, "unchecked")
}

func TestAModelWithoutRunsIsNamed(t *testing.T) {
	p := twoModels(t)
	p.must(os.Remove(p.path("runs/draw.csv")))
	p.ok("start")
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "chat")
	p.ok("apply")
	const sentence = "Not reviewed, with no valid run in the window: draw."
	contains(t, p.exits(exitDone, "check").stderr, sentence)
	unfolded, _, _ := strings.Cut(p.ok("report"), "<details>")
	contains(t, unfolded, sentence, "- ⚠ draw has no valid run")
	equal(t, "the sign-off", p.json("status").Models[1].Signoff, "no-runs")
}

func TestTheCommandAfterAKilledApplySaysSo(t *testing.T) {
	p := twoModels(t)
	p.ok("start")
	p.ok("decide", "accept", "--all")
	p.write(".plumbline/2026-06-08/out/applying", "")
	for _, command := range []string{"status", "plan"} {
		contains(t, unwrapped(p.exits(exitDone, command).stderr), "an apply was killed, and is half done")
	}
	p.ok("apply")
	lacks(t, p.exits(exitDone, "status").stderr, "half done")
}
