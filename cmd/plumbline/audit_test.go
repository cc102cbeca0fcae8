package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

// audited is what `audit --format json` prints.
type audited struct {
	Changes []struct {
		File, Pointer, Kind, Message string
		Old, New, Expected           *float64
		Asserted                     bool
		Agrees                       *bool
	}
	Unread []struct {
		File    string
		Changed bool
	}
}

func (p *project) audit(arguments ...string) (result audited) {
	p.Helper()
	printed := p.ok(append([]string{"audit", "--format", "json"}, arguments...)...)
	p.must(json.Unmarshal([]byte(printed), &result))
	return result
}

func (a audited) String() string {
	var parts []string
	for _, change := range a.Changes {
		if change.Old == nil || change.New == nil {
			parts = append(parts, change.Kind)
		} else {
			parts = append(parts, fmt.Sprint(change.Kind, " ", *change.Old, " ", *change.New))
		}
	}
	for _, unread := range a.Unread {
		parts = append(parts, fmt.Sprint("unread ", unread.File, " ", unread.Changed))
	}
	return strings.Join(parts, "; ")
}

func latencyOf(name string, value int) string {
	return fmt.Sprintf(`{%q: {"short": {"latency_ms": %d}}}`, name, value)
}

// auditedRepository has committed two baselines in perf, of which chat's is 40.
func auditedRepository(t *testing.T) *project {
	p := newProject(t)
	p.git("init", "-q")
	p.write("plumbline.toml", `baselines = ["perf"]`)
	p.write("perf/a.json", latencyOf("chat", 40))
	p.write("perf/b.json", latencyOf("draw", 7))
	p.write("docs/README", "")
	p.commit("First")
	return p
}

func (p *project) link(target, name string) {
	p.Helper()
	if err := os.Symlink(target, p.path(name)); err != nil {
		p.Skipf("no symlinks here: %v", err)
	}
}

func TestAuditFollowsALoosenedNumber(t *testing.T) {
	t.Parallel()
	loose := latencyOf("chat", 400)
	for name, edit := range map[string]func(p *project){
		"into a renamed file": func(p *project) {
			p.git("mv", "perf/a.json", "perf/c.json")
			p.write("perf/c.json", loose)
		},
		"into a merged file": func(p *project) {
			p.git("rm", "-q", "perf/a.json")
			p.write("perf/b.json", `{"chat": {"short": {"latency_ms": 400}}, "draw": {"short": {"latency_ms": 7}}}`)
		},
		"into a moved folder": func(p *project) {
			p.git("mv", "perf", "bench")
			p.write("plumbline.toml", `baselines = ["bench"]`)
			p.write("bench/a.json", loose)
		},
		"into a copy that the configuration now names": func(p *project) {
			p.write("plumbline.toml", `baselines = ["bench", "perf/b.json"]`)
			p.write("bench/a.json", loose)
		},
		"out of the baselines": func(p *project) {
			p.git("mv", "perf/a.json", "docs")
			p.write("docs/a.json", loose)
		},
		"behind a linked folder": func(p *project) {
			p.git("rm", "-q", "perf/a.json")
			p.write("real/a.json", loose)
			p.link("../real", "perf/sub")
			p.link("..", "perf/up")
		},
		"behind a linked root": func(p *project) {
			p.git("mv", "perf", "real")
			p.write("real/a.json", loose)
			p.link("real", "perf")
		},
		"past a direction that was turned round": func(p *project) {
			p.write("plumbline.toml", "baselines = ['perf']\n[[metric]]\nmatch = '*'\nbetter = 'higher'\n")
			p.write("perf/a.json", loose)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := auditedRepository(t)
			edit(p)
			const want = "relax 40 400"
			equal(t, "the work tree, from a subfolder", p.in("docs").audit("HEAD", ".").String(), want)
			p.commit("Second")
			equal(t, "the commit", p.audit("HEAD~1...HEAD").String(), want)

			p.link(p.path("docs"), "../shortcut")
			command := p.in("../shortcut").command(binary, "audit", "HEAD~1", "HEAD", "--fail-on", "relax")
			command.Env = append(command.Env, "PWD="+command.Dir)
			contains(t, p.execute(command).stderr, "--fail-on matches 1 change")
		})
	}
}

func TestAuditFollowsALinkThatComesBackIntoTheRepository(t *testing.T) {
	t.Parallel()
	p := auditedRepository(t)
	p.link(p.path("docs/c.json"), "perf/c.json")
	p.link("../../project/docs/d.json", "perf/d.json")
	for _, value := range []int{1, 2} {
		p.write("docs/c.json", latencyOf("sing", value))
		p.write("docs/d.json", latencyOf("talk", 10*value))
		p.commit("Set")
	}
	equal(t, "the audit", p.audit("HEAD~1...HEAD").String(), "relax 1 2; relax 10 20")
}

func TestAuditOfMovesThatLoosenNothing(t *testing.T) {
	t.Parallel()
	p := auditedRepository(t)
	p.git("mv", "perf", "bench")
	p.commit("Move")
	equal(t, "with the new place named", p.audit("HEAD~1...HEAD", "--baselines", "bench").String(), "")
	equal(t, "with the old place named", p.audit("HEAD~1...HEAD").String(), "removed; removed")
}

func TestAuditOfARangeStartsAtTheMergeBase(t *testing.T) {
	t.Parallel()
	p := auditedRepository(t)
	p.git("branch", "pr")
	p.write("perf/a.json", latencyOf("chat", 30))
	p.commit("Tighten")
	p.git("checkout", "-q", "pr")
	p.write("perf/b.json", latencyOf("draw", 6))
	p.commit("Tighten another")
	equal(t, "three dots", p.audit("main...").String(), "tighten 7 6")
	equal(t, "two dots", p.audit("main..pr").String(), "relax 30 40; tighten 7 6")
	equal(t, "two arguments", p.audit("main", "pr").String(), "relax 30 40; tighten 7 6")
	contains(t, p.exits(exitUnusable, "audit", "main").stderr, "origin/main...HEAD")

	p.git("clone", "-q", "--depth=1", "--no-single-branch", "file://"+p.dir, "../shallow")
	contains(t, p.in("../shallow").exits(exitUnusable, "audit", "origin/main...HEAD").stderr, "git fetch --unshallow")
}

func TestAuditNamesWhatItCannotRead(t *testing.T) {
	t.Parallel()
	for name, put := range map[string]func(p *project, version string){
		"submodule": func(p *project, version string) {
			p.must(os.MkdirAll(p.path("perf/x.json"), 0o777))
			p.git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat(version, 40)+",perf/x.json")
		},
		"outside the repository": func(p *project, version string) {
			p.write("../"+version, latencyOf("sing", 1))
			p.must(os.RemoveAll(p.path("perf/x.json")))
			p.link("../../"+version, "perf/x.json")
		},
		"LFS": func(p *project, version string) {
			p.write("perf/x.json", "version https://git-lfs.github.com/spec/v1\noid sha256:"+version+"\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := auditedRepository(t)
			for _, version := range []string{"1", "2"} {
				put(p, version)
				p.commit(version)
			}
			failed := p.exits(exitFinding, "audit", "HEAD~1...HEAD", "--fail-on", "relax")
			contains(t, failed.stderr, name, "perf/x.json")
			equal(t, "changed", p.audit("HEAD~1...HEAD").String(), "unread perf/x.json true")
			for _, same := range []string{"HEAD", "."} {
				equal(t, same, p.audit("HEAD", same, "--fail-on", "relax").String(), "unread perf/x.json false")
			}
		})
	}
}

func TestAReferredFileIsPlannedEditedAndAudited(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.git("init", "-q")
	const test = `{"test_name": %q, "server_params": {"model": "m"}, "benchmark_params": {"$ref": "../params.json"}}`
	const entry = `{"name": "small", "dataset": "random", "num-prompts": 2, "max-concurrency": 1`
	p.write("plumbline.toml", "baselines = ['perf']\nresults = ['nightly']\n")
	p.write("perf/a.json", "["+fmt.Sprintf(test, "test_a")+"]")
	p.write("params.json", "["+entry+`, "baseline": {"latency_mean": 50}}]`)
	const run = `[{"test_name": "test_a", "timestamp": "2026060%d-010000", "server_params": {"model": "m"},
		"benchmark_params": %s}, "result": {"completed_requests": 2, "failed_requests": 0, "latency_mean": 40}}]`
	for day := 1; day <= 8; day++ {
		p.write(fmt.Sprintf("nightly/benchmark_results_a_2026060%d-010000.json", day), fmt.Sprintf(run, day, entry))
	}
	p.commit("First")
	p.ok("start")
	p.ok("decide", "override", "../params.json#/0/baseline/latency_mean", "60", "--reason", "r")
	p.ok("apply")
	equal(t, "the referred file", p.read("params.json"), "["+entry+`, "baseline": {"latency_mean": 60}}]`)
	p.commit("Second")
	equal(t, "the audit", p.audit("HEAD~1...HEAD").String(), "relax 50 60")

	p.write("perf/b.json", "["+fmt.Sprintf(test, "test_b")+"]")
	p.write("perf/c.json", latencyOf("chat", 1))
	contains(t, p.exits(exitDone, "plan").stderr, "../params.json: skipped: several tests refer")
	p.git("rm", "-q", "params.json")
	contains(t, p.exits(exitUnusable, "plan").stderr, "refers to ../params.json, which cannot be read")
}

func TestOnlyAConfiguredGateIsClaimed(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("old.json", latencyOf("chat", 50))
	p.write("new.json", latencyOf("chat", 50))
	p.write("runs.csv", "date,model,config,latency_ms\n2026-06-01,chat,short,40\n")
	const settings = "baselines = ['new.json']\nresults = ['runs.csv']\n[gate]\n"
	p.write("plumbline.toml", settings)
	p.ok("start")
	p.ok("decide", "override", "new.json#/chat/short/latency_ms", "60", "--reason", "until we fix #12")
	p.ok("sign", "--model", "chat")
	p.ok("apply")
	for _, gate := range []string{"", "enforced = true", "enforced = false"} {
		p.write("plumbline.toml", settings+gate)
		body := p.ok("report")
		lacks(t, body, "fix #12")
		for _, text := range []string{body, p.ok("audit", "old.json", "new.json")} {
			equal(t, gate+": a claim", strings.Contains(text, "sserted"), gate == "enforced = true")
		}
		equal(t, gate+": JSON", p.audit("old.json", "new.json").Changes[0].Asserted, gate != "enforced = false")
		p.ok("check")
	}
}

func TestAuditNeverTakesAHarnesssLooseningForATightening(t *testing.T) {
	t.Parallel()
	const source = "[[source]]\nfiles = 'own/{date}.json'\nnumbers = '{model}/{config}/{metric}'\nbetter = 'higher'\n"
	for name, c := range map[string]struct{ settings, baselines, file, result string }{
		"Go": {
			"", `{"m": {"A": {"idle-ns": 40}}}`,
			"runs/2026-06-0%d.txt", "pkg: m\nUnit idle-ns better=higher\nBenchmarkA 1 50 idle-ns\n",
		},
		"Go, against the name": {
			"", `{"m": {"A": {"ns/op": 40}}}`,
			"runs/2026-06-0%d.txt", "pkg: m\nUnit ns/op better=higher\nBenchmarkA 1 50 ns/op\n",
		},
		"the action": {
			"", `{"default": {"idle": {"time_ms": 40}}}`,
			"runs/2026-06-0%d/customBiggerIsBetter.json", `[{"name": "idle", "unit": "ms", "value": 50}]`,
		},
		"a source": {
			source, `{"m": {"c": {"run_time": 40}}}`,
			"own/2026-06-0%d.json", `{"m": {"c": {"run_time": 50}}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			p.git("init", "-qb", "main")
			settings := "baselines = 'b.json'\nresults = 'runs'\n" + c.settings
			p.write("plumbline.toml", settings)
			p.write("b.json", c.baselines)
			p.write("runs/README", "")
			p.commit("First")
			for day := 1; day <= 8; day++ {
				p.write(fmt.Sprintf(c.file, day), c.result)
			}
			p.git("checkout", "-qb", "june")
			p.ok("start")
			p.ok("decide", "accept", "--all", "--as", "lead")
			p.ok("apply")
			equal(t, "the review's own edit", p.audit("HEAD", ".").String(), "tighten 40 52.5")
			lacks(t, p.execute(p.command(binary, "check")).stdout, "undecided-loosening")

			p.replace("b.json", "52.5", "20")
			equal(t, "with the results", p.audit("HEAD", ".").String(), "relax 40 20")
			p.write("plumbline.toml", settings+"[[metric]]\nmatch = '*'\nbetter = 'lower'\n")
			equal(t, "past a new setting", p.audit("HEAD", ".").String(), "relax 40 20")
			p.must(errors.Join(os.RemoveAll(p.path("runs")), os.RemoveAll(p.path("own"))))
			equal(t, "past it without the results", p.audit("HEAD", ".").String(), "changed 40 20")
			p.write("plumbline.toml", settings)
			equal(t, "without the results", p.audit("HEAD", ".").String(), "changed 40 20")
			p.exits(exitFinding, "audit", "HEAD", ".", "--fail-on", "relax")
		})
	}
}
