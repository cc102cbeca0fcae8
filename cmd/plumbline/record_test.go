package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
)

func benchOutput(nanoseconds int) string {
	return fmt.Sprintf("goos: linux\npkg: example.com/p\nBenchmarkA-8 \t100\t%d ns/op\nPASS\n", nanoseconds)
}

// record pipes an output in, with some more variables.
func (p *project) record(output, variables string, arguments ...string) outcome {
	command := p.command(binary, append([]string{"record"}, arguments...)...)
	command.Stdin = strings.NewReader(output)
	command.Env = append(command.Env, strings.Fields(variables)...)
	return p.execute(command)
}

func TestRecordNeedsNoConfigurationAndNeverReplacesARun(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	var calls sync.WaitGroup
	for i, hardware := range []string{"L4", "L4", "L4", "A10"} {
		calls.Go(func() {
			result := p.record(benchOutput(100+100*(i%2)), "", "--build", "7", "--hardware", hardware)
			equal(t, "the exit code, after "+result.stderr, result.code, exitDone)
		})
	}
	calls.Wait()
	equal(t, "files, without the repeated call's", len(p.snapshot("results")), 6)
	again := p.record(benchOutput(100), "", "--build", "7", "--hardware", "L4")
	contains(t, again.stdout, "already recorded")
	var figures []string
	for _, s := range p.json("variance", "--results", "results").Series {
		figures = append(figures, fmt.Sprint(s.Variant, " ", s.N, *s.Mean))
	}
	equal(t, "one build on each hardware", strings.Join(figures, ", "), "A10 1 200, L4 1 150")
}

func TestRecordLeavesNothingOfWhatItRefuses(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("good.txt", benchOutput(1))
	p.write("notes.txt", "all went well\n")
	p.write("cut.json", `{"scenario_name": "a", "engine_na`)
	p.write("half.csv", "model,config,ttft_ms\nm,c,5\nm,c,5,5\n")
	p.write("build.json", benchOutput(1))
	for file, cause := range map[string]string{
		"notes.txt": "none of the result formats", "cut.json": "ends too early", "half.csv": "line 3",
		"build.json": "another plain name", "absent.txt": "absent.txt", "-": "it is empty",
	} {
		contains(t, p.exits(exitUnusable, "record", "good.txt", file).stderr, "nothing was recorded", cause)
	}
	left, err := os.ReadDir(p.dir)
	p.must(err)
	equal(t, "files", len(left), 5)
}

func TestRecordAsksTheCIServiceAndThenGit(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.git("init", "-qb", "main")
	p.git("config", "user.email", "a@example.com")
	p.git("config", "user.name", "A")
	p.write("plumbline.toml", `results = "perf/runs"`)
	p.commit("Start")
	commit := strings.TrimSpace(p.git("rev-parse", "HEAD"))
	p.git("checkout", "-q", "--detach")

	contains(t, p.record(benchOutput(100), "").stdout, "commit "+commit[:7], "branch main")
	contains(t, p.read(p.only("perf/runs/*/*/build.json")), `"commit": "`+commit+`"`, `"branch": "main"`, `"date": "20`)

	const fork = "BUILDKITE=true BUILDKITE_BUILD_NUMBER=12 BUILDKITE_COMMIT=HEAD BUILDKITE_BRANCH=main " +
		"BUILDKITE_PULL_REQUEST=3"
	contains(t, p.record(benchOutput(900), fork).stdout, "build 12", "commit "+commit[:7], "branch pull/3")
	equal(t, "the mean, without the pull request", *p.json("variance").Series[0].Mean, 100)
	contains(t, p.exits(exitUnusable, "record", p.only("perf/runs/*/12-*/output.txt")).stderr, "would count twice")
}

func TestRecordedHardwareReplacesAProcessorsName(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.record("cpu: Xeon\n"+benchOutput(100), "", "--build", "7", "--hardware", "H100")
	p.record("cpu: Xeon\n"+benchOutput(900), "", "--build", "7", "--hardware", "L4")
	var figures []string
	for _, s := range p.json("variance", "--results", "results").Series {
		figures = append(figures, fmt.Sprint(s.Variant, " ", *s.Mean))
	}
	equal(t, "the series", strings.Join(figures, ", "), "H100 100, L4 900")
}

func TestAPipedDumpNeedsItsScenariosName(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	const dump = `{"total_duration_ms": 100, "denoise_steps_ms": []}`
	contains(t, p.record(dump, "").stderr, "nothing was recorded", "--name")
	equal(t, "the exit code with a name", p.record(dump, "", "--name", "flux.json").code, exitDone)
}

func TestAFileThatGrowsIsNotRecordedAgain(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("bench.txt", benchOutput(100))
	p.ok("record", "bench.txt", "--build", "1")
	p.write("bench.txt", benchOutput(100)+benchOutput(200))
	contains(t, p.exits(exitUnusable, "record", "bench.txt", "--build", "2").stderr, "whose runs would count again")
	p.write("bench.txt", benchOutput(2000))
	p.ok("record", "bench.txt", "--build", "2")
}

func TestTheJobsOfAMatrixAreNotAveragedInSilence(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for build := range 4 {
		for system, nanoseconds := range map[string]int{"Linux": 100, "macOS": 300} {
			job := fmt.Sprintf("GITHUB_RUN_ID=%d GITHUB_JOB=bench RUNNER_OS=%s", 1+build, system)
			equal(t, "the exit code", p.record(benchOutput(nanoseconds+build), job).code, exitDone)
		}
	}
	contains(t, p.exits(exitDone, "variance", "--results", "results").stderr, "Linux", "macOS")
}

func TestRecordTakesWhatASourceWillRead(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "results = 'runs'\n[[source]]\n"+
		"files = 'runs/**/{model}.load'\nnumbers = '{config}/{metric}'")
	p.write("shop.load", `{"home": {"latency_ms": 12.5}}`)
	p.write("shop.json", `{"home": {"latency_ms": 12.5}}`)
	p.ok("record", "shop.load")
	equal(t, "the mean", *p.json("variance").Series[0].Mean, 12.5)
	contains(t, p.exits(exitUnusable, "record", "shop.json").stderr, "no [[source]] names runs/")
}

func TestWhatIsCheckedOutWinsOverTheJobsVariables(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.git("init", "-qb", "main")
	p.git("config", "user.email", "a@example.com")
	p.git("config", "user.name", "A")
	commit := func() string {
		p.git("commit", "-q", "--allow-empty", "-m", "More")
		return strings.TrimSpace(p.git("rev-parse", "HEAD"))
	}
	older, newest := commit(), commit()
	p.git("update-ref", "refs/remotes/origin/main", newest)
	job := "GITHUB_RUN_ID=7 GITHUB_REF=refs/heads/main GITHUB_SHA=" + newest +
		" GITHUB_SERVER_URL=https://me:secret@example.com GITHUB_REPOSITORY=o/r"

	forked := commit()
	contains(t, p.record(benchOutput(1), job).stdout, "commit "+forked[:7], "branch detached")
	contains(t, p.read(p.only("results/*/*/build.json")), `"https://example.com/o/r/actions/runs/7"`)
	p.git("checkout", "-q", "--detach", older)
	contains(t, p.record(benchOutput(2), job).stdout, "commit "+older[:7], "branch main")
	p.git("commit", "-q", "--allow-empty", "-m", "A pull request")
	contains(t, p.record(benchOutput(3), job).stdout, "branch detached")
}

func TestARiseInTheMeanAloneIsToldAsStalls(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for day := 1; day <= 14; day++ {
		const result = `{"results": [{"command": "sort", "mean": %d, "median": %d}]}`
		p.write(fmt.Sprintf("runs/2026-06-%02d.json", day), fmt.Sprintf(result, 100+day%3+50*(day/13), 100+day%3))
	}
	contains(t, p.exits(exitDone, "nightly", "--results", "runs").stdout, "from stalls", "the median held")
}
