package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"plumbline/data/github/githubtest"
)

type gated struct {
	Verdict string
	Causes  []string
	Runs    int
	Series  []struct{ ID, Config, Metric, Verdict string }
}

// gate requires the exit code that goes with the verdict, and returns the verdicts of the series that are not the same.
func (p *project) gate(verdict string, arguments ...string) (result gated, moved string) {
	p.Helper()
	code := exitFinding
	if verdict == "pass" {
		code = exitDone
	}
	printed := p.exits(code, append([]string{"gate", "--format", "json"}, arguments...)...).stdout
	p.must(json.Unmarshal([]byte(printed), &result))
	equal(p, "the verdict of "+printed, result.Verdict, verdict)
	var all []string
	for _, s := range result.Series {
		if s.Verdict != "same" {
			all = append(all, s.Config+" "+s.Metric+" "+s.Verdict)
		}
	}
	return result, strings.Join(all, ", ")
}

const pullHeader = "model,config,hardware,latency_ms,tokens_per_s\n"

// gatedProject has run two cases on an A100 for twelve nights, at 100 ms and 1000 tokens a second.
func gatedProject(t *testing.T) *project {
	p := newProject(t)
	p.write("plumbline.toml", "baselines = ['baselines.json']\nresults = ['results']\n"+
		"[[model]]\nname = 'chat'\nowners = ['@ana']\n")
	p.write("baselines.json",
		`{"chat": {"short": {"latency_ms": 102, "tokens_per_s": 900}, "long": {"latency_ms": 80}}}`)
	p.gatedNights()
	return p
}

// gatedNights writes those nights, and later ones on which the short case takes the times given.
func (p *project) gatedNights(later ...float64) {
	table := "date,build," + pullHeader
	for night, short := range append([]float64{100, 101, 99, 100, 99, 101, 100, 100, 101, 99, 100, 100}, later...) {
		table += fmt.Sprintf("2026-06-%02d,%d,chat,short,A100,%v,%d\n", night+1, 101+night, short, 995+night%3*5)
		table += fmt.Sprintf("2026-06-%02d,%d,chat,long,A100,%d,\n", night+1, 101+night, 99+night*2%3)
	}
	p.write("results/main.csv", table)
}

func (p *project) pull(short float64) string {
	p.write("pr.csv", fmt.Sprintf("%schat,short,A100,%v,1000\nchat,long,A100,100,\n", pullHeader, short))
	return "pr.csv"
}

func TestGateFailsASlowChangeWithResultsOrWithTheReviewAlone(t *testing.T) {
	t.Parallel()
	p := gatedProject(t)
	p.ok("start")
	for _, against := range []string{"main's results up to 2026-06-12", "the review of 2026-06-12"} {
		_, moved := p.gate("pass", p.pull(100)) // long misses its baseline, as on main
		equal(t, "what moved", moved, "")
		digest := p.exits(exitFinding, "gate", p.pull(900)).stdout
		contains(t, unwrapped(digest), "Worse: 1 of 3 series got worse", "short latency_ms +800.0%", "─▀ @ana")
		contains(t, digest, against, "days old")
		fitsAScreen(t, digest)

		p.write("other.csv", pullHeader+"chat,short,L4,100,1000\n")
		result, _ := p.gate("unchecked", "other.csv")
		contains(t, result.Causes[0], "main never ran on L4")
		p.write("unnamed.csv", "model,config,latency_ms,tokens_per_s\nchat,short,900,1000\n")
		p.gate("worse", "unnamed.csv", "--hardware", "A100")
		p.must(os.RemoveAll(p.path("results")))
	}
	piped := p.execute(p.command("sh", "-c", "plumbline gate < "+p.pull(900)))
	contains(t, piped.stdout, "Worse: 1 of 3 series")
}

func TestGateNeverPassesWhatItCouldNotCheck(t *testing.T) {
	t.Parallel()
	p := gatedProject(t)
	for name, c := range map[string]struct{ content, cause string }{
		"empty.csv":  {"", "empty.csv"},
		"header.csv": {pullHeader, "header.csv"},
		"cut.json":   {`[{"model": "chat", "config": "sh`, "cut.json"},
		"log.txt":    {"make: *** [bench] Error 2\n", "log.txt"},
		"failed.csv": {"model,config,hardware,latency_ms,status\nchat,new,A100,5,failed\n", "a run of new failed"},
		"zero.csv":   {pullHeader + "chat,short,A100,0,1000\n", "the value is 0"},
	} {
		p.write(name, c.content)
		result, _ := p.gate("unchecked", p.pull(100), name)
		contains(t, result.Causes[0], c.cause)
	}
	result, _ := p.gate("unchecked", "absent.csv")
	contains(t, result.Causes[0], "absent.csv: it cannot be read")
	result, _ = p.gate("unchecked")
	contains(t, result.Causes[0], "the standard input")

	p.write("lost.csv", "model,config,hardware,latency_ms\nchat,short,A100,100\n")
	result, _ = p.gate("unchecked", "lost.csv")
	contains(t, result.Causes[0], "no value of chat short tokens_per_s")
	p.write("new.csv", pullHeader+"chat,new,A100,100,1000\n")
	result, _ = p.gate("unchecked", "new.csv")
	contains(t, result.Causes[0], "nothing was judged")
	p.must(os.RemoveAll(p.path("results")))
	result, _ = p.gate("unchecked", p.pull(100))
	contains(t, result.Causes[0], "nothing says how fast main is")
}

func TestGateReadsUndatedFilesAndSeesAPanic(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("results/main.csv", "date,name,time_ms\n2026-06-01,a,5\n2026-06-02,a,5\n2026-06-03,a,5\n")
	const measured = "pkg: parser\ncpu: %s\nBenchmarkA-8 100 50 ns/op\n"
	for night := range 3 {
		p.write(fmt.Sprintf("results/2026-06-0%d/bench.txt", night+1), fmt.Sprintf(measured, "Xeon"))
	}
	p.write("pr.csv", "name,time_ms\na,9\n")
	p.gate("worse", "pr.csv", "--results", "results")
	p.write("pr.json", `{"name": "a", "time_ms": 9}`)
	p.gate("worse", "pr.json", "--results", "results")
	p.write("pr.txt", fmt.Sprintf(measured, "Xeon")+"panic: boom\nFAIL\tparser\t0.1s\n")
	result, _ := p.gate("unchecked", "pr.txt", "--results", "results")
	contains(t, result.Causes[0], "the run of parser failed")

	p.must(os.Remove(p.path("results/main.csv")))
	p.ok("init")
	p.ok("start")
	p.must(os.RemoveAll(p.path("results")))
	p.write("pr.txt", fmt.Sprintf(measured, "EPYC"))
	result, _ = p.gate("unchecked", "pr.txt")
	contains(t, result.Causes[0], "main never ran on EPYC")
}

func TestGateTellsOfASubsetAndFailsOnItOnlyIfAsked(t *testing.T) {
	t.Parallel()
	p := gatedProject(t)
	p.write("one.csv", pullHeader+"chat,short,A100,100,1000\nchat,new,A100,5,\n")
	contains(t, p.ok("gate", "one.csv"), "Pass: none of 2 series got worse; 1 did not run, 1 new.")
	p.exits(exitFinding, "gate", "one.csv", "--fail-on", "missing")
	p.ok("gate", "one.csv", "--fail-on", "unsure")
	contains(t, p.ok("gate", "one.csv", p.pull(150)), "1 unsure", "One more run")
	p.exits(exitFinding, "gate", "one.csv", "pr.csv", "--fail-on", "unsure")
}

func TestGateTakesAChangesFilesOutOfMainsResults(t *testing.T) {
	t.Parallel()
	p := gatedProject(t)
	p.write("results/pr.csv", "date,build,"+pullHeader+"2026-06-13,113,chat,short,A100,150,1000\n")
	p.gate("worse", "results/pr.csv")
}

func TestGateReadsAChangeThroughASourceAndOnItsOwnBranch(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "[git]\nbranch = 'main'\n"+
		"[[source]]\nfiles = 'runs/**/*.json'\nnumbers = 'took/{config}/{metric}'\n")
	for night := 1; night <= 5; night++ {
		p.write(fmt.Sprintf("runs/2026-06-0%d/out.json", night), `{"took": {"parse": {"time_ms": 10}}}`)
	}
	p.write("pr/out.json", `{"took": {"parse": {"time_ms": 20}}}`)
	p.write("pr/build.json", `{"branch": "feature"}`)
	_, moved := p.gate("worse", "pr")
	equal(t, "what moved", moved, "parse time_ms worse")
}

func TestGateHoldsAChangeToAnEnforcedBaselineThatMainMeets(t *testing.T) {
	t.Parallel()
	p := gatedProject(t)
	p.gate("pass", p.pull(103))
	p.write("plumbline.toml", p.read("plumbline.toml")+"[gate]\nenforced = true\n")
	_, moved := p.gate("worse", p.pull(103))
	equal(t, "what moved", moved, "short latency_ms worse")
}

func TestARegressionThatMainShowsOrThatIsKnownFailsNoChange(t *testing.T) {
	t.Parallel()
	p := gatedProject(t)
	p.ok("start")
	p.gatedNights(150, 151)
	p.gate("pass", p.pull(150))
	p.ok("track", "113", "--reason", "A fix is coming", "--results", "results")
	p.must(os.RemoveAll(p.path("results")))
	contains(t, p.ok("gate", p.pull(150)), "1 known", "A fix is coming")
	p.gate("worse", p.pull(200))
}

func TestAMeantSlowdownPassesAndIsKnownOnceMainHasIt(t *testing.T) {
	t.Parallel()
	p := gatedProject(t)
	p.exits(exitUnusable, "gate", p.pull(150), "--accept", " ")
	p.gate("pass", p.pull(150), "--accept", "Checks every signature")
	contains(t, p.read(p.only(".plumbline/known/*.toml")), "Checks every signature", "short latency_ms")

	waiting := []float64{100, 101, 99, 100, 100, 101, 99, 100} // the review takes a week
	p.gatedNights(waiting...)
	contains(t, p.ok("track", "--list"), "not on main yet")
	p.gate("pass", p.pull(151))
	p.gate("worse", p.pull(200))
	for _, merged := range [][]float64{{150}, {150, 151}} {
		p.gatedNights(append(waiting, merged...)...)
		contains(t, p.ok("nightly", "--fail-on", "suspect,new,open"), "KNOWN", "Checks every signature")
	}
	p.gatedNights(append(waiting, 250, 251)...)
	p.exits(exitFinding, "nightly", "--fail-on", "new")
	p.gatedNights(slices.Concat(waiting, stay(150, 5), stay(100, 5))...)
	p.gate("worse", p.pull(150)) // it was mended, and is not to come back
}

func TestGateKeepsOneCommentAndItsVerdictWhereItMayNotComment(t *testing.T) {
	t.Parallel()
	p, hub := gatedProject(t), githubtest.New(t)
	number := hub.Add(githubtest.Issue{Title: "Slower", Author: "bo", Head: "bo:slower", Base: "main"})
	p.write("event.json", fmt.Sprintf(`{"pull_request": {"number": %d}}`, number))
	p.variables = append(hub.Join(githubtest.Account{Login: "ci"}), "GITHUB_EVENT_PATH=event.json")
	p.gate("worse", p.pull(150), "--comment")
	contains(t, hub.Issues()[0].Comments[0].Body, "**Worse: 1 of 3 series got worse", "+50.0%")
	p.gate("pass", p.pull(100), "--comment")
	equal(t, "comments", len(hub.Issues()[0].Comments), 1)
	contains(t, hub.Issues()[0].Comments[0].Body, "**Pass")

	const uncommented = "the digest is not on the pull request"
	hub.Edit(number, func(pull *githubtest.Issue) { pull.Comments = nil })
	fork := githubtest.Account{Login: "fork", Bot: true, Lacks: []string{"write"}}
	p.variables = append(p.variables, hub.Join(fork)...)
	contains(t, p.exits(exitDone, "gate", p.pull(100), "--comment").stderr, uncommented, "pull-requests: write")
	p.variables = append(p.variables, "GH_TOKEN=revoked")
	contains(t, p.exits(exitUnusable, "gate", p.pull(100), "--comment").stderr, uncommented, "401")
	contains(t, p.exits(exitFinding, "gate", p.pull(150), "--comment").stderr, uncommented, "got worse")
}

func TestGateDoesNotPassARunThatItsHardwaresSpellingKeptApart(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("main.csv", nights("m,a,H100,ms,100", "m,b,H100,ms,100"))
	p.write("pr.csv", "model,config,hardware,ms\nm,a,H100,100\nm,b,h100,200\n")
	result, _ := p.gate("unchecked", "pr.csv", "--results", "main.csv")
	contains(t, result.Causes[0], "main never ran on h100")
}
