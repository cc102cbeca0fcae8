//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"plumbline/data/github/githubtest"
)

var runLine = regexp.MustCompile(`(?m)^ +- run: (.*)$`)

// runner is a machine of a CI service: it has Go and git, and no plumbline until a recipe installs one.
type runner struct {
	*project
	variables []string
}

func newRunner(t *testing.T) runner {
	p := newProject(t)
	source := p.in("../source")
	names, err := sourceFiles()
	p.must(err)
	for _, name := range append(names, "go.mod", "go.sum") {
		content, err := os.ReadFile(filepath.Join(moduleRoot, name))
		p.must(err)
		source.write(name, string(content))
	}
	source.git("init", "-q")
	source.commit("plumbline")
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	p.must(err)
	p.must(p.command("go", "telemetry", "off").Run()) // or its helper process may outlive the scratch home
	buildCache, moduleCache, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	return runner{project: p, variables: []string{
		"PLUMBLINE_REPO=file://" + source.dir,
		"RUNNER_TEMP=" + p.path("../temp"),
		"GITHUB_STEP_SUMMARY=" + p.path("../summary.md"),
		"GITHUB_BASE_REF=main",
		"GOBIN=" + p.path("../bin"),
		"PATH=" + p.path("../bin") + ":" + os.Getenv("PATH"),
		"GOCACHE=" + buildCache,
		"GOMODCACHE=" + moduleCache,
		"GOPROXY=off",
		"GOTOOLCHAIN=local",
		"GOFLAGS=-buildvcs=false",
	}}
}

// job runs a page's recipe in a folder until a line fails, and returns that line's exit code and the summary.
func (r runner) job(page, folder string) (code int, summary string) {
	r.Helper()
	r.must(errors.Join(os.RemoveAll(r.path("../temp")), os.RemoveAll(r.path("../bin"))))
	r.write("../summary.md", "")
	lines := runLine.FindAllStringSubmatch(r.read(absolute(r, docs+page)), -1)
	for i, line := range lines {
		command := r.in(folder).command("sh", "-c", line[1])
		command.Env = append(command.Env, r.variables...)
		result := r.execute(command)
		if result.code != 0 && (result.code != exitFinding || i < len(lines)-1) {
			r.Fatalf("%s: exit %d\n%s", line[1], result.code, result.stderr)
		}
		code = result.code
	}
	r.only("../bin/plumbline")
	return code, r.read("../summary.md")
}

func absolute(t testing.TB, path string) string {
	resolved, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func TestTheCIRecipesRun(t *testing.T) {
	t.Parallel()
	if underRaceDetector() {
		t.Skip("the recipes build a plumbline of their own, which the race detector would not watch")
	}
	r := newRunner(t)
	work := steppedProject(t)
	work.git("init", "-q")
	server := work.onGitHub()
	r.variables = append(r.variables, work.variables...)
	work.write("plumbline.toml", work.read("plumbline.toml")+
		"[[fetch]]\ngithub = 'acme/engine'\nworkflow = 'nightly.yml'\nartifacts = 'perf'\n")
	speech := githubtest.Zip(map[string]string{"speak.csv": longHeader + nightlyLines("speak", "short", "rtf", 1)})
	server.AddRun(githubtest.Run{ID: 101, Created: time.Now(), Artifacts: []githubtest.Artifact{
		{Name: "perf", Content: speech},
	}})

	work.nightsOfChat(130, 130)
	code, summary := r.job("mornings.md", work.dir)
	equal(t, "the exit code on the morning of the news", code, exitFinding)
	contains(t, summary, "**Jun 6 (build 106): 1 new regression.**")
	work.only("results/*/101-*/perf/speak.csv")
	work.nightsOfChat(slices.Repeat([]float64{130}, 8)...)
	code, summary = r.job("mornings.md", work.dir)
	equal(t, "the exit code on a later morning", code, exitDone)
	contains(t, summary, "1 regression still open")
	equal(t, "issues", len(server.Issues()), 1)

	work.commit("main")
	work.git("update-ref", "refs/remotes/origin/main", "HEAD")
	work.git("switch", "-qc", "slower")
	work.write("bench.sh", "echo model,config,latency_ms; echo chat,short,$(cat ms || echo 100)")
	work.commit("a benchmark")
	work.git("update-ref", "refs/remotes/origin/main", "HEAD")
	work.write("ms", "150")
	work.commit("a slower change")
	code, summary = r.job("gate.md", work.dir)
	equal(t, "the exit code of a slower change", code, exitFinding)
	contains(t, summary, "**Worse: 1 of 1 series got worse.**", "+50.0%")

	work.git("switch", "-qc", "baselines")
	work.ok("start")
	work.ok("decide", "override", shortLatency, "140", "--reason", "a new scheduler")
	work.ok("apply")
	work.commit("an unsigned review")
	code, summary = r.job("pr-reviewer.md", work.dir)
	equal(t, "the exit code of an unsigned review", code, exitFinding)
	contains(t, summary, "1 relaxed")

	m := smallTeam(t)
	m.lead.ok("decide", "accept", drawLatency)
	m.lead.ok("pr")
	m.github.Review(1, "bo", "APPROVED")
	m.lead.git("clone", "-q", "--branch", teamBranch, m.bare.dir, "../job")
	r.variables = append(r.variables, m.github.Join(githubtest.Account{Login: "github-actions[bot]", Bot: true})...)
	_, summary = r.job("github.md", m.lead.path("../job"))
	contains(t, summary, "draw: signed by @bo's approval.")
	contains(t, m.pull().Body, "🆗 draw @bo")
}
