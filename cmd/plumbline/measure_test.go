//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"plumbline/data/github/githubtest"
)

// syntheticBench prints the time in the file `ms`, with seeded noise of about 2%, and counts its runs in $HOME/runs.
// At the run that $HOME/stall names, it hangs with a child that keeps writing $HOME/alive.
const syntheticBench = `echo >> "$HOME/runs"
run=$(($(wc -l < "$HOME/runs")))
if [ "$run" = "$(cat "$HOME/stall" 2>/dev/null)" ]; then
	echo loading the model >&2
	while touch "$HOME/alive"; do sleep 0.05; done &
	wait
fi
ms=$(cat ms) || exit 2
echo model,config,latency_ms
awk "BEGIN { print \"chat,short,\" $ms * (1 + 0.03 * sin($run * $run)) }"
`

// measuredProject has a commit on main for each time, and returns their hashes. A time of 0 does not build.
func measuredProject(t *testing.T, times ...float64) (p *project, commits []string) {
	p = newProject(t)
	p.git("init", "-q", "-b", "main")
	p.write("bench.sh", syntheticBench)
	for n, ms := range times {
		p.write("notes", strconv.Itoa(n))
		if p.write("ms", fmt.Sprint(ms)); ms == 0 {
			p.must(os.Remove(p.path("ms")))
		}
		p.commit("Change " + strconv.Itoa(n))
	}
	return p, strings.Fields(p.git("rev-list", "--reverse", "HEAD"))
}

func (p *project) benchRuns() int {
	runs, _ := os.ReadFile(filepath.Join(p.home, "runs"))
	return len(runs)
}

func (p *project) stallAt(run int) { p.write(filepath.Join(p.home, "stall"), strconv.Itoa(run)) }

// signalWhenStalled starts plumbline, and returns its exit code after the signal.
func (p *project) signalWhenStalled(signal syscall.Signal, arguments ...string) int {
	command := p.command(binary, arguments...)
	p.must(command.Start())
	for began := time.Now(); os.Remove(filepath.Join(p.home, "alive")) != nil; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			p.Fatal("the benchmark never stalled")
		}
	}
	p.must(command.Process.Signal(signal))
	_ = command.Wait() // it is meant to fail
	return command.ProcessState.ExitCode()
}

// leavesNothing requires that the stalled child has stopped, and that no work tree is left.
func (p *project) leavesNothing() {
	p.Helper()
	_ = os.Remove(filepath.Join(p.home, "alive")) // there is none unless a run stalled
	time.Sleep(300 * time.Millisecond)
	left, _ := filepath.Glob(filepath.Join(p.home, "[ap]l*"))
	if trees := p.git("worktree", "list"); len(left) > 0 || strings.Count(trees, "\n") != 1 {
		p.Errorf("left behind: %v\n%s", left, trees)
	}
}

func TestGateMeasuresUncommittedWorkAgainstItsBase(t *testing.T) {
	t.Parallel()
	p, _ := measuredProject(t, 100)
	p.git("switch", "-qc", "feature")
	p.write("notes", "a harmless change")
	run := []string{"--setup", `echo >> "$HOME/setups"; touch built`, "--run", "sh bench.sh"}
	p.gate("pass", run...)
	equal(t, "setups", len(p.read(filepath.Join(p.home, "setups"))), 2)

	p.write("ms", "150")
	before := p.git("status", "--short", "--branch")
	result := p.exits(exitFinding, append([]string{"gate"}, run...)...)
	contains(t, result.stdout, "Worse: 1 of 1 series", "4 runs against as many of its base")
	contains(t, result.stderr, "Measuring the change, run 4 of at most 10")
	equal(t, "the status", p.git("status", "--short", "--branch"), before)

	p.gate("pass", append(run, "--accept", "Safer")...)
	p.commit("Be safer")
	p.gate("pass", run...)
	p.write("ms", "225")
	p.gate("worse", append(run, "--base", "HEAD")...) // what the base accepts is in its speed already
	p.leavesNothing()
}

func TestGateReportsACommandThatFailsOrHangs(t *testing.T) {
	t.Parallel()
	p, _ := measuredProject(t, 100, 0)
	run := []string{"gate", "--base", "HEAD~", "--run", "sh bench.sh"}
	result := p.exits(exitFinding, run...)
	contains(t, result.stdout, "Unchecked", "at the change, --run failed with exit status 2")
	contains(t, result.stderr, "Its last lines were", "ms: No such file")
	contains(t, p.exits(exitFinding, "gate", "--base", "HEAD~", "--run", "echo hello").stdout, "--run gave no result")
	contains(t, p.exits(exitUnusable, "gate", "--base", "nowhere", "--run", "true").stderr, "nowhere is not a revision")

	p.stallAt(p.benchRuns() + 1)
	result = p.exits(exitFinding, append(run, "--timeout", "2s")...)
	contains(t, result.stdout+result.stderr, "at the base, --run was stopped after 2s", "loading the model")
	p.leavesNothing()
	p.stallAt(p.benchRuns() + 2)
	equal(t, "the exit code", p.signalWhenStalled(syscall.SIGINT, run...), exitInterrupted)
	p.leavesNothing()
}

type bisected struct {
	Verdict, Commit, Next string
	Confidence            float64
	Runs                  int
	Hidden                []string
}

func (p *project) bisect(arguments ...string) (result bisected) {
	p.Helper()
	p.must(json.Unmarshal([]byte(p.ok(append([]string{"bisect", "--format", "json"}, arguments...)...)), &result))
	return result
}

func TestBisectResumesAfterAKillAndFindsTheCommit(t *testing.T) {
	t.Parallel()
	p, commits := measuredProject(t, append(stay(100, 11), stay(120, 6)...)...)
	p.write("ms", "what the user is editing")
	before, status := p.snapshot("."), p.git("status", "--short", "--branch")
	search := []string{"--good", commits[0], "--bad", "main", "--run", "sh bench.sh"}
	p.stallAt(8)
	p.signalWhenStalled(syscall.SIGKILL, append([]string{"bisect"}, search...)...)

	result := p.bisect(search...)
	if result.Verdict != "found" || result.Commit != commits[11] || result.Confidence < 0.95 {
		t.Errorf("got %+v, want %s", result, commits[11])
	}
	equal(t, "the runs, with the one that was lost", p.benchRuns(), result.Runs+1)
	p.bisect(search...)
	equal(t, "the runs after asking again", p.benchRuns(), result.Runs+1)
	p.leavesNothing()
	after := p.snapshot(".")
	for _, files := range []map[string]string{before, after} {
		maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, ".") })
	}
	if !maps.Equal(before, after) || p.git("status", "--short", "--branch") != status {
		t.Error("the user's files or branch have changed")
	}
}

func TestBisectBlamesNobodyItCannotBeSureOf(t *testing.T) {
	t.Parallel()
	p, commits := measuredProject(t, 100, 100, 100, 0, 0, 130, 130)
	equal(t, "the verdict", p.bisect("--good", commits[0], "--bad", commits[2], "--run", "sh bench.sh").Verdict, "none")
	search := []string{"--good", commits[0], "--run", "sh bench.sh"}
	if early := p.bisect(append(search, "--max-runs", "2")...); early.Verdict != "unsure" || early.Runs != 2 {
		t.Errorf("after two runs: %+v", early)
	}
	equal(t, "the hidden commits", fmt.Sprint(p.bisect(search...).Hidden), fmt.Sprint(commits[3:6]))
	printed := p.ok(append([]string{"bisect"}, search...)...)
	contains(t, printed, "one of the 3 commits from "+commits[3][:7], "No such file")
}

func TestBisectRefusesBadInputBeforeAnyLongWork(t *testing.T) {
	t.Parallel()
	p, commits := measuredProject(t, 0, 100, 100, 130)
	refusal := func(p *project, good, bad string) string {
		return p.exits(exitUnusable, "bisect", "--good", good, "--bad", bad, "--run", "sh bench.sh").stderr
	}
	contains(t, refusal(p, "nowhere", "main"), "nowhere is not a revision")
	contains(t, refusal(p, "main", commits[1]), "swap them")
	contains(t, refusal(p, "main", commits[3]), "the same commit")
	p.git("clone", "-q", "--depth", "1", "file://"+p.dir, "../shallow")
	contains(t, refusal(p.in("../shallow"), commits[1], "main"), "git fetch --unshallow")
	equal(t, "runs", p.benchRuns(), 0)
	contains(t, refusal(p, commits[0], "main"), "both ends must be measured", "No such file")
	equal(t, "runs", p.benchRuns(), 1)
}

// incidentProject measured its first commit for twelve nights and its ninth for three. The sixth made it slower.
func incidentProject(t *testing.T) (p *project, commits []string) {
	p, commits = measuredProject(t, append(stay(100, 5), stay(130, 4)...)...)
	p.write("plumbline.toml", "baselines = ['baselines.json']\nresults = ['results']\n")
	p.write("baselines.json", `{"chat": {"short": {"latency_ms": 105}}}`)
	table := "date,build,commit,model,config,latency_ms\n"
	for night := range 15 {
		day := time.Now().UTC().AddDate(0, 0, night-15).Format(time.DateOnly)
		table += fmt.Sprintf("%s,%d,%s,chat,short,%d\n", day, 101+night, commits[night/12*8], 99+night%3+night/12*30)
	}
	p.write("results/main.csv", table)
	return p, commits
}

func TestTheCommitThatWasFoundLeadsItsIncidentEverywhere(t *testing.T) {
	t.Parallel()
	p, commits := incidentProject(t)
	p.ok("start")
	other := p.exits(exitUnusable, "bisect", "113", "--run", `printf 'model,config,latency_ms\nchat,long,5\n'`)
	contains(t, other.stderr, "gave no value of chat short latency_ms; it measures chat long latency_ms")
	results := p.snapshot("results")
	equal(t, "the commit", p.bisect("113", "--run", "sh bench.sh").Commit, commits[5])
	equal(t, "the results are as they were", maps.Equal(p.snapshot("results"), results), true)
	for _, command := range []string{"nightly", "triage", "nightly --finding 113 --format markdown", "report"} {
		text := p.ok(strings.Fields(command)...)
		contains(t, text, "bisected, 99% sure", commits[5][:7])
		if second := strings.Index(text, "Change 8"); second >= 0 && second < strings.Index(text, "Change 5") {
			t.Errorf("%s lists another commit first:\n%s", command, text)
		}
	}
	hub := githubtest.New(t)
	p.variables = hub.Join(githubtest.Account{Login: "lead"})
	p.ok("track", "113", "--issue")
	contains(t, hub.Issues()[0].Body, "bisected, 99% sure")
}

func TestACommitThatWasFoundReachesOtherClonesAndItsIssue(t *testing.T) {
	t.Parallel()
	p, commits := incidentProject(t)
	p.write(".gitignore", "*.json\n!baselines.json\n")
	hub := githubtest.New(t)
	p.variables = hub.Join(githubtest.Account{Login: "lead"})
	p.ok("nightly", "--post")
	contains(t, p.exits(exitDone, "bisect", "113", "--run", "sh bench.sh").stderr, "git add .plumbline/bisected")
	p.commit("Name the commit")
	p.git("clone", "-q", ".", "job")
	job := p.in("job")
	contains(t, job.ok("nightly", "--post"), "bisected, 99% sure", "Named the commit of incident 113")
	contains(t, job.ok("nightly", "--post"), "No issue needs")
	contains(t, hub.Issues()[0].Comments[0].Body, commits[5], "99% sure")
}

func TestBisectGuidesTheRunsOfCI(t *testing.T) {
	t.Parallel()
	p, commits := incidentProject(t)
	result := p.bisect("113")
	for round := 0; result.Verdict == "unsure" && round < 8; round++ {
		p.git("checkout", "-q", result.Next)
		p.write("../out.csv", p.execute(p.command("sh", "bench.sh")).stdout)
		p.ok("record", "../out.csv")
		p.git("checkout", "-q", "main")
		result = p.bisect("113")
	}
	equal(t, "the commit", result.Commit, commits[5])
	contains(t, p.ok("nightly"), commits[5][:7]+" (bisected, 9")
}

func TestBisectOnScreen(t *testing.T) {
	t.Parallel()
	p, commits := incidentProject(t)
	p.stallAt(4)
	stopped := p.onTerminal(80, 24, "bisect", "113", "--run", "sh bench.sh")
	stopped.sees("after 3 runs", "PROBABILITY", "Change 5", "q stop").types("q").ends(exitDone)
	contains(t, stopped.output(), "the same command resumes")
	p.leavesNothing()
	p.stallAt(0)

	watch := p.onTerminal(80, 24, "watch").sees("113").types("X").sees("after 3 runs", "r run")
	watch.types("r").sees("sh bench.sh").types(enter).sees("Found: "+commits[5][:7], "99% ███", "r run")
	watch.types("q").sees("bisected").types("q").ends(exitDone)
}
