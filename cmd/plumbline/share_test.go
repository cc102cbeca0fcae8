package main

import (
	"maps"
	"os"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

func TestOwnersShareAReviewThroughGit(t *testing.T) {
	t.Parallel()
	lead := juneProject(t)
	lead.write(".gitignore", "/nightly\n/local-h200\n")
	lead.git("init", "-q")
	lead.commit("baselines")
	lead.ok(append([]string{"start"}, juneWindow...)...)
	lead.commit("start the review")

	models := map[string][]string{}
	for _, m := range lead.json("status").Models {
		if m.Signoff == "pending" {
			models[m.Owners[0]] = append(models[m.Owners[0]], m.Name)
		} else {
			equal(t, m.Name, m.Signoff, "no-runs")
		}
	}
	equal(t, "owners", len(models), 7)
	for owner, own := range models {
		branch := strings.TrimPrefix(owner, "@example/")
		lead.git("clone", "-q", ".", "../"+branch)
		clone := lead.in("../" + branch)
		clone.git("config", "plumbline.handle", owner)
		clone.git("switch", "-qc", branch)
		if _, err := os.Stat(clone.path("nightly")); err == nil {
			t.Fatal("the owner has the results")
		}
		decideAsInJune(clone, func(row string) bool { return strings.HasPrefix(row, "test_"+branch) })
		for _, name := range own {
			if name == "BAGEL" {
				clone.ok("sign", "--model", name, "--skip", "--reason", "being bisected")
				continue
			}
			clone.ok("decide", "accept", "--model", name)
			lacks(t, clone.ok("sign", "--model", name), "on behalf")
		}
		clone.commit("review")
		clone.git("push", "-q", "origin", branch)
	}
	contains(t, lead.exits(exitFinding, "check").stdout, "unsigned: BAGEL")
	for owner := range models {
		lead.git("merge", "-q", "--no-edit", strings.TrimPrefix(owner, "@example/"))
	}

	unapplied := lead.exits(exitFinding, "check").stdout
	contains(t, unapplied, "not-applied")
	lacks(t, unapplied, "unsigned", "stale")
	lead.ok("apply")
	lead.ok("check")
	lead.commit("apply")
	lacks(t, lead.git("ls-files"), ".lock", "tmp")
	audited := lead.ok("audit", "before", fixture.Path(t, "june/corrected"))
	equal(t, "against the real fix", audited, "No baseline changed.\n")
	contains(t, lead.ok("audit", "HEAD~1", "HEAD"), "4 relaxed, 1 removed, 1 added")
	contains(t, lead.ok("report"), "- 🆗 Qwen3 TTS @example/tts", "- NA BAGEL (being bisected)")
}

func TestTwoPeopleInOneModel(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	p.git("init", "-q")
	p.commit("start")
	for branch, decision := range map[string][]string{
		"one":   {"accept", shortLatency},
		"two":   {"reject", shortTokens},
		"three": {"reject", shortLatency},
	} {
		p.git("switch", "-qc", branch, "main")
		p.ok(append([]string{"decide"}, decision...)...)
		p.commit(branch)
	}
	p.git("switch", "-q", "one")
	p.git("merge", "-q", "--no-edit", "two")
	equal(t, "neighbouring rows", p.decision(shortLatency)+" "+p.decision(shortTokens), "accept reject")

	equal(t, "the same row conflicts", p.execute(p.command("git", "merge", "three")).code, 1)
	conflicted := p.snapshot(smallReview)
	refused := p.exits(exitUnusable, "decide", "accept", "--all")
	contains(t, refused.stderr, "decisions/chat-", ".json:7: git conflict markers")
	equal(t, "the review is untouched", maps.Equal(p.snapshot(smallReview), conflicted), true)
}

func TestRefresh(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "chat", "--model", "draw")
	contains(t, p.ok("start"), "already started")

	p.write("results/draw.csv", longHeader+nightlyLines("draw", "short", "latency_ms", steady(900)...))
	contains(t, p.exits(exitUnusable, "start").stderr, "--refresh")
	refreshed := p.ok("start", "--refresh")
	contains(t, refreshed, "Kept 3 decisions and reopened 1", "proposal 950 → 855", "sign-off now stale: draw")
	contains(t, p.ok("status"), "reopened, was accepted: proposal 950 → 855")
	equal(t, "the untouched model", p.json("status").signoff("chat"), "signed")

	// An owner has local runs, and neither the common results nor a wish to touch another model.
	before := p.snapshot(smallReview)
	p.must(os.Rename(p.path("results"), p.path("elsewhere")))
	p.write("mine.csv", longHeader+nightlyLines("draw", "short", "latency_ms", steady(800)...))
	p.ok("start", "--refresh", "--model", "draw", "--results", "mine.csv")
	equal(t, "proposed", *p.json("status").row(t, drawLatency).Proposed, 760)
	for name, content := range p.snapshot(smallReview) {
		ofDraw := strings.HasPrefix(name, "evidence/draw") || strings.HasPrefix(name, "spares/draw")
		equal(t, name+" changed", content != before[name], ofDraw)
	}
	p.must(os.Rename(p.path("elsewhere"), p.path("results")))
	p.replace("baselines.json", "2000", "1900")
	contains(t, p.ok("start", "--refresh"), "draw keeps the runs that it had")
	equal(t, "its baseline, as main has it", *p.json("status").row(t, drawLatency).Baseline, 1900)
	equal(t, "proposed after the lead's refresh", *p.json("status").row(t, drawLatency).Proposed, 760)
}

func TestTheNextReviewRecallsTheLast(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	p.ok("decide", "override", longLatency, "mean", "--reason", "a longer prompt")
	p.ok("apply")
	june := longHeader + nightlyLines("chat", "long", "latency_ms", steady(390)...)
	p.write("results/july.csv", strings.NewReplacer("2026-06", "2026-07", ",10", ",20").Replace(june))
	p.write("pr.md", "Our own text.\n\n{report}\n\n- [ ] Tested\n")
	p.write("plumbline.toml", p.read("plumbline.toml")+"\n[report]\ntemplate = \"pr.md\"\n")
	p.ok("start")
	long := p.json("status").row(t, longLatency)
	equal(t, "baseline", *long.Baseline, 400)
	equal(t, "last month", long.Previous.Verb+": "+long.Previous.Reason, "override: a longer prompt")
	body := p.ok("report")
	contains(t, body, "The previous review of Jun 1–8", "changed 1 baseline, loosened or removed 1")
	equal(t, "the template's start", strings.HasPrefix(body, "Our own text.\n\n## Purpose"), true)
	equal(t, "the template's end", strings.HasSuffix(body, "```\n\n- [ ] Tested\n"), true)
}

func TestAReviewRemembersItsInputs(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.must(os.Remove(p.path("plumbline.toml")))
	p.ok("start", "--baselines", "baselines.json", "--results", p.path("results"),
		"--margin", "10", "--review", "reviews/june")
	p.must(os.Rename(p.dir, p.dir+"-moved"))
	moved := p.in(p.dir + "-moved")
	lacks(t, moved.read("reviews/june/review.json"), p.dir)
	fromBelow := moved.in("results").ok("start", "--refresh", "--review", "../reviews/june")
	contains(t, fromBelow, "Nothing in the window changed")
	contains(t, moved.exits(exitDone, "status", "--review", "reviews/june", "--margin", "3").stderr, "is frozen")
	moved.ok("decide", "accept", "--all", "--review", "reviews/june")
	moved.ok("apply", "--review", "reviews/june")
	contains(t, moved.read("baselines.json"), `"latency_ms": 90,`)
	intoResults := []string{"start", "--baselines", "baselines.json", "--results", "results", "--review", "results"}
	contains(t, moved.exits(exitUnusable, intoResults...).stderr, "new or empty folder")
}

func TestInit(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	fixture.Copy(t, "june/before", p.path("tests/perf"))
	fixture.Copy(t, "june/nightly/11204", p.path("data/nightly/11204"))
	p.write("package.json", `{"a": {"b": {"c": 1}}}`)
	p.write(".github/CODEOWNERS", "* @example/all\n/tests/perf/test_tts.json @example/tts @ana\n")
	contains(t, p.ok("init"), "owners from .github/CODEOWNERS")
	contains(t, p.read("plumbline.toml"), `baselines = ["tests/perf"]`, `results = ["data/nightly"]`,
		"name = \"Qwen3-TTS\"\n"+
			"match = [\"Qwen/Qwen3-TTS-12Hz-1.7B-Base\", \"Qwen/Qwen3-TTS-12Hz-1.7B-CustomVoice\"]\n"+
			"owners = [\"@ana\", \"@example/tts\"]",
		"name = \"VoxCPM2\"\nmatch = [\"openbmb/VoxCPM2\"]\nowners = [\"@example/all\"]")
	equal(t, "rows, from a folder below", len(p.in("tests").json("plan").Rows), 298)
	contains(t, p.exits(exitUnusable, "init").stderr, "already exists")
}

func TestAuditMatchesByIdentity(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	test := func(name, server, entry string) string {
		return `{"test_name": "` + name + `", "server_params": {"model": "m", "tp": ` + server + `}, ` +
			`"benchmark_params": [{"name": "a", "dataset": "random", ` + entry + `}]}`
	}
	one := test("one", "1", `"width": 512, "max-concurrency": [1, 2], "baseline": {"latency_mean": 4, "score": 7}`)
	two := test("two", "1", `"baseline": {"throughput_qps": 2}`)
	p.write("perf/t.json", "["+one+","+two+"]")
	p.git("init", "-q")
	p.commit("old")

	reordered := `"baseline": {"H100": {"score": 7.0, "latency_mean": {"2": 4, "1": 4e0}}}, ` +
		`"width": 512, "max-concurrency": [2, 1]`
	p.write("perf/t.json", "[\n"+two+",\n"+test("one", "1.0", reordered)+"\n]")
	p.commit("reordered, reformatted and put under the default hardware")
	equal(t, "audit", p.ok("audit", "HEAD~1", "HEAD"), "No baseline changed.\n")

	two = test("two", "4", `"baseline": {"throughput_qps": 2}`)
	one = test("one", "1", `"width": 256, "max-concurrency": [1, 2], "baseline": {"latency_mean": [4, 5], "score": 8}`)
	p.write("perf/t.json", "["+two+","+one+"]")
	changes := p.json("audit", "HEAD", ".", "--baselines", "perf").Changes
	equal(t, "the first", changes[0].Kind+" "+changes[0].Pointer, "relax /1/benchmark_params/0/baseline/latency_mean/1")
	equal(t, "its size", *changes[0].ChangePct, 25)
	equal(t, "its setting", changes[0].Settings[0], struct{ Key, Old, New string }{"width", "512", "256"})
	equal(t, "a metric without a direction", changes[1].Kind, "changed")
	contains(t, p.ok("audit", "HEAD", ".", "--baselines", "perf", "--format", "markdown"), "server_params.tp: 1 → 4")

	flagLike := p.exits(exitUnusable, "audit", "--", "--output=stolen", "HEAD")
	contains(t, flagLike.stderr, "neither a folder nor a revision")
	if _, err := os.Stat(p.path("stolen")); err == nil {
		t.Error("a revision became an option to git")
	}
}

func TestARenamedModelKeepsItsDecisions(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "chat")
	p.replace("plumbline.toml", `name = "chat"`, "name = \"Chat 2\"\nmatch = \"chat\"")
	contains(t, p.ok("start", "--refresh"), "Kept 4 decisions and reopened 0")
	equal(t, "its sign-off", p.json("status").signoff("Chat 2"), "signed")
}

func TestALeadNeedsNoOwnersLocalResults(t *testing.T) {
	t.Parallel()
	p := replayedJune(t)
	decided := p.json("status").decided()
	p.must(os.Remove(p.path("local-h200")))
	refreshed := p.exits(exitDone, "start", "--refresh")
	contains(t, refreshed.stdout, "Hunyuan Image 3 keeps the runs that it had", "reopened 0")
	contains(t, refreshed.stderr, "the results of Hunyuan Image 3 are not here")
	equal(t, "decided", p.json("status").decided(), decided)
}
