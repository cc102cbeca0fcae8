package main

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"
)

func TestOnlyTheHalvedThroughputRegresses(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	latency := nightlyLines("chat", "short", "latency_ms", steady(60)...)
	p.write("results/chat.csv", longHeader+latency+nightlyLines("chat", "short", "tokens_per_s", steady(400)...))
	plan := p.json("plan")
	equal(t, "tokens per second", plan.row(t, shortTokens).Status, "regression")
	equal(t, "latency", plan.row(t, shortLatency).Status, "tighten")
}

func TestUnitsAreConvertedAndNeverMixed(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	table := "date,model,config,metric,value,unit\n"
	for day := 1; day <= 8; day++ {
		reading := "1.01,ms"
		if day <= 4 {
			reading = "990,us"
		}
		table += fmt.Sprintf("2026-06-%02d,chat,short,latency_ms,%s\n", day, reading)
	}
	p.write("results/chat.csv", table)
	near(t, "mean", p.json("plan").row(t, shortLatency).Mean, "1", 1e-12)
	near(t, "the step", &p.json("triage").Series[0].Steps[0].ChangePct, "2.02", 0.01)

	p.write("results/chat.csv", strings.ReplaceAll(table, "latency_ms", "latency"))
	p.replace("baselines.json", "latency_ms", "latency")
	unitless := strings.TrimSuffix(shortLatency, "_ms")
	plan := p.json("plan")
	equal(t, "without a unit in the name", plan.row(t, unitless).Status, "no-data")
	contains(t, plan.Warnings[0].Message, "ms and us", `unit = `)
	p.write("plumbline.toml", p.read("plumbline.toml")+"[[metric]]\nmatch = \"latency\"\nunit = \"us\"\n")
	near(t, "mean in the configured unit", p.json("plan").row(t, unitless).Mean, "1000", 0)
}

func TestABaselineOfZero(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("baselines.json", strings.NewReplacer("120.0", "0", "800", "0").Replace(smallBaselines))
	p.write("old.json", p.read("baselines.json"))
	p.ok("start")
	status := p.json("status")
	equal(t, "statuses", status.row(t, shortLatency).Status+" "+status.row(t, shortTokens).Status, "regression tighten")
	all := p.ok("decide", "override", shortLatency, "mean", "--reason", "r")
	all += p.ok("decide", "accept", "--all") + p.ok("sign", "--model", "chat") + p.ok("apply") + p.ok("report")
	commands := [][]string{{"plan"}, {"status"}, {"triage"}, {"variance"}, {"audit", "old.json", "baselines.json"}}
	for _, command := range commands {
		for _, format := range []string{"table", "json", "csv", "markdown"} {
			all += p.ok(append(command, "--format", format)...)
		}
	}
	lacks(t, all, "NaN", "Inf", "%!")
}

func TestSeriesThatMustStayApart(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	plan := p.json("plan")
	equal(t, "two models' configs of one name", *plan.row(t, shortLatency).Mean+*plan.row(t, drawLatency).Mean, 1100)

	p = newProject(t)
	table := "date,model,config,engine,warmup,hardware,latency_ms\n"
	for day := 1; day <= 5; day++ {
		levels := map[string]int{"vllm,warm,A100": 10, "vllm,cold,A100": 20, "vllm,warm,L4": 30, "sglang,warm,A100": 40}
		for setup, value := range levels {
			table += fmt.Sprintf("2026-06-%02d,chat,ramp,%s,%d\n", day, setup, value+day-3)
		}
	}
	p.write("runs.csv", table)
	p.ok("init")
	plan = p.json("plan")
	means := map[string]float64{"vllm/A100": 10, "vllm ~1 cold/A100": 20, "vllm/L4": 30, "sglang/A100": 40}
	for pointer, want := range means {
		equal(t, pointer, *plan.row(t, "baselines.json#/chat/ramp ~1 "+pointer+"/latency_ms").Mean, want)
	}
	for _, cell := range p.json("compare", "--by", "start", "--reference", "warm").Cells {
		if cell.Variant == "cold" && (*cell.Ratio != 2 || *cell.RatioLow > 1.8 || *cell.RatioHigh < 2.2) {
			t.Errorf("cold ÷ warm is %v (%v–%v)", *cell.Ratio, *cell.RatioLow, *cell.RatioHigh)
		}
	}

	p.write("baselines.json", `{"chat": {"ramp / vllm": {"latency_ms": 50}}}`)
	plan = p.json("plan")
	equal(t, "a flat baseline with runs on two kinds of hardware", plan.Rows[0].N, 0)
	contains(t, fmt.Sprint(plan.Warnings), "ran on A100", "--hardware")
	equal(t, "with --hardware", *p.json("plan", "--hardware", "L4").Rows[0].Mean, 30)
}

func TestResultsWithoutABaselineCanBeAdded(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("results/new.csv", longHeader+nightlyLines("speak", "long", "latency_ms", steady(50)...))
	advice := p.exits(exitDone, "start").stderr
	contains(t, advice, "the model speak has results but no baseline")
	p.ok(strings.Fields(strings.Split(advice, "`")[1])[1:]...)
	p.ok("decide", "add", shortTokens, "ttft_ms", "25", "--reason", "gate it")
	p.ok("apply")
	contains(t, p.read("baselines.json"),
		`"short": {"latency_ms": 120.0, "ttft_ms": 25, "tokens_per_s": 800}`,
		"  },\n  \"speak\": {\"long\": {\"latency_ms\": 47.5}}\n}")
	p.ok("decide", "reset", "--all")
	p.ok("apply")
	equal(t, "taken back", p.read("baselines.json"), smallBaselines)
}

func TestNotesAndKeyOrderAreUntouched(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	const odd = "{\"_meta\": {\"v\": {\"n\": 1}}, \"why\": \"120\",\n" +
		"\t\"chat\" : { \"tags\": [120], \"short\":{\"z\":\"120\",\"latency_ms\" :120 ,\"a\\u00e9\":true}}}"
	p.write("baselines.json", odd)
	p.ok("start")
	equal(t, "rows", len(p.json("status").Rows), 1)
	p.ok("decide", "accept", "--all")
	p.ok("apply")
	equal(t, "the file", p.read("baselines.json"), strings.Replace(odd, ":120 ", ":95 ", 1))
}

func TestTheSameResultsTwiceLinksAndClutter(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("results/chat.csv", strings.NewReplacer("build", "remark").Replace(p.read("results/chat.csv")))
	clean := p.ok("plan", "--format", "json")
	p.write("copy/chat (1).csv", p.read("results/chat.csv"))
	p.write("results/part.csv", strings.Join(strings.SplitAfter(p.read("results/draw.csv"), "\n")[:4], ""))
	p.write("results/._chat.csv", "\x00\x05\x16\x07")
	p.write("results/notes.txt", "date, and other words\n")
	p.write("results/meta.json", `{"agent": 7}`)
	links := map[string]string{
		"results/loop":      ".",
		"results/up":        "..",
		"results/again.csv": "chat.csv",
		"results/self":      "self",
	}
	for link, target := range links {
		p.must(os.Symlink(target, p.path(link)))
	}
	overlapping := p.ok("plan", "--strict", "--format", "json",
		"--results", "results", "--results", "copy", "--results", "./results/draw.csv")
	equal(t, "the plan", overlapping, clean)
}

func TestDamageCostsOnlyItself(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	truncated := `{"date": "20260605-120000", "completed": 4, "mean_ttft_ms": 1`
	p.write("results/result_test_a_random_1_4_20260605-120000.json", truncated)
	p.write("results/empty.csv", "")
	p.replace("results/draw.csv", "2026-06-03,103,draw,short,latency_ms,1000", "2026-06-03,103,draw,sh")
	started := p.exits(exitDone, "start")
	contains(t, started.stderr,
		"120000.json: skipped: line 1, column 62: the JSON ends too early",
		"empty.csv: skipped: the file is empty",
		"draw.csv: skipped 1 line (line 4:")
	contains(t, started.stdout, "3 files skipped")
	status := p.json("status")
	equal(t, "n", status.row(t, drawLatency).N*10+status.row(t, shortLatency).N, 78)
	contains(t, p.ok("report"), "3 result files skipped", "- empty.csv: skipped")
	equal(t, "stdout under --strict", p.exits(exitUnusable, "plan", "--strict").stdout, "")
	p.exits(exitUnusable, "start", "--strict", "--review", "strict")
	if _, err := os.Stat(p.path("strict")); err == nil {
		t.Error("--strict started a review")
	}
}

func TestUnusableInputWritesNothing(t *testing.T) {
	t.Parallel()
	const repeatedKey = `baselines.json:3:36: cannot read this baseline file at line 3, column 36: ` +
		`the key "latency_ms" is there twice`
	for want, damage := range map[string]func(*project){
		repeatedKey: func(p *project) {
			p.replace("baselines.json", "tokens_per_s", "latency_ms")
		},
		"baselines.json:4:5": func(p *project) { p.replace("baselines.json", "800},", "800}") },
		"format version 4, and this plumbline reads up to version 3": func(p *project) {
			p.replace(smallReview+"/review.json", `"plumbline_review": 3`, `"plumbline_review": 4`)
		},
		"an index is out of range": func(p *project) {
			p.replace(p.only(smallReview+"/evidence/draw*"), `"nights":[0,`, `"nights":[99,`)
		},
		"is not one that plumbline makes": func(p *project) {
			p.replace(p.only(smallReview+"/decisions/draw*"), `"value":950`, `"value":9500`)
		},
		`plumbline.toml:1: unknown key "baseline"; did you mean "baselines"?`: func(p *project) {
			p.replace("plumbline.toml", "baselines =", "baseline =")
		},
	} {
		p := startedSmall(t)
		p.ok("decide", "accept", "--all")
		damage(p)
		before := p.snapshot(".")
		contains(t, p.exits(exitUnusable, "apply").stderr, want)
		equal(t, "nothing written", maps.Equal(p.snapshot("."), before), true)
	}
}

func TestWindows(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	contains(t, p.exits(exitUnusable, "plan", "--to", "2026-01-31").stderr,
		"no result from 2026-01-24 to 2026-01-31; there are results on 2026-06-01 to 2026-06-08")
	ambiguous := p.exits(exitUnusable, "plan", "--from", "03/06/2026")
	contains(t, ambiguous.stderr, "day-first or month-first", "--date-order")
	contains(t, p.exits(exitUnusable, "plan", "--from", "2026-06-09", "--to", "2026-06-01").stderr, "after it ends")
	for n, arguments := range map[int][]string{
		6: {"--from", "03/06/2026", "--date-order", "dmy"},
		5: {"--to", "Jun 5, 2026"},
		3: {"--builds", "102..104"},
	} {
		equal(t, fmt.Sprint(arguments), p.json(append([]string{"plan"}, arguments...)...).Rows[0].N, n)
	}
	rules := "rule = { margin_pct = 10, window_days = 6 }\n[[metric]]\nmatch = \"tokens*\"\nrule = { margin_pct = 0 }\n"
	p.write("plumbline.toml", p.read("plumbline.toml")+rules)
	plan := p.json("plan")
	equal(t, "the model's rule", fmt.Sprint(*plan.row(t, shortLatency).Proposed, plan.row(t, shortLatency).N), "90 6")
	equal(t, "the metric's, over it", *plan.row(t, shortTokens).Proposed, 1000)
	equal(t, "the default", fmt.Sprint(*plan.row(t, drawLatency).Proposed, plan.row(t, drawLatency).N), "950 8")
	equal(t, "a flag, over all", *p.json("plan", "--margin", "1,5%").row(t, shortTokens).Proposed, 1015)
}

func TestOldResultsAreNotEvenOpened(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("results/7/result_test_a_random_1_4_20240605-120000.json", "damaged")
	p.write("results/2024-06-05/bench.csv", "")
	equal(t, "warnings", len(p.json("plan", "--to", "2026-06-08").Warnings), 0)
	equal(t, "warnings with all history", len(p.json("plan", "--history-weeks", "0").Warnings), 2)
}

func TestVariance(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	// Five undated runs with a mean of 168.9 and a standard deviation of 102.8.
	runs := "model,config,ttft_ms,tpot_ms\nm,c,66.1,10\nm,c,66.1,10.1\nm,c,168.9,9.9\nm,c,271.7,10\nm,c,271.7,10\n"
	p.write("runs.csv", runs)
	variance := p.ok("variance", "--results", "runs.csv")
	contains(t, variance, "168.9 ± 127.6  ⚠ 60.9%           572", "High variance", "102.8")
	for _, s := range p.json("variance", "--results", "runs.csv").Series {
		equal(t, s.Metric+" is noisy", s.Noisy, s.Metric == "ttft_ms")
	}
	contains(t, p.exits(exitUnusable, "triage", "--results", "runs.csv").stderr, "have no dates")
}

func TestWithoutATerminalOrArguments(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	before := p.snapshot(".")
	result := p.exits(exitDone)
	contains(t, result.stdout, "4 rows: 3 to tighten, 1 regressed")
	contains(t, result.stderr, "plumbline start", "decide")
	equal(t, "nothing written", maps.Equal(p.snapshot("."), before), true)
	contains(t, p.ok("--version"), "plumbline ")
	contains(t, p.ok("__complete", "sign", "--model", "d"), "draw\n")
	contains(t, p.exits(exitUnusable, "status").stderr, "plumbline start")
	contains(t, p.exits(exitUnusable, "plna").stderr, "plan")
	contains(t, newProject(t).exits(exitUnusable, "plan").stderr, "--baselines")
}

func TestTheDemoTellsItsStories(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.git("--version")
	equal(t, "the same every time", p.ok("demo", "--dir", "one"), p.ok("demo"))
	demo := p.in("one")
	status := demo.json("status", "--strict")
	var stories string
	for _, r := range status.Rows {
		stories += fmt.Sprintln(r.Model, r.Status, r.Trend, r.Flags, r.Known != nil)
	}
	for _, s := range demo.json("triage").Series {
		stories += fmt.Sprintln(s.Model, s.Cause, s.Story)
	}
	contains(t, stories,
		"Lyre TTS regression worse [] false", "Lyre TTS regression  [] true", "Lyre TTS tighten better [dropped]",
		"Lyre TTS unmet same", "Lyre Voice Clone tighten better [noisy]", "Atlas 3D insufficient",
		"Zoetrope Video creep", "Fresco Layers spike", "with server_params.serve_args.enforce-eager: false → true")
	equal(t, "warnings", len(status.Warnings), 0)
	contains(t, demo.ok("triage", "--incident", "11775", "--format", "markdown"), "Batch audio chunks by length")
	contains(t, demo.ok("start"), "already started")
}
