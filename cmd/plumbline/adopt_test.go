package main

import (
	"fmt"
	"testing"
)

func TestANewModelAndANewCaseAreAdopted(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("results/new.csv", longHeader+
		nightlyLines("speak", "short", "latency_ms", steady(50)...)+
		nightlyLines("speak", "short", "p99_ms", steady(90)...)+
		nightlyLines("speak", "long", "latency_ms", steady(200)...)+
		nightlyLines("draw", "large", "latency_ms", steady(4000)...)+
		nightlyLines("draw", "young", "latency_ms", 10, 10))
	p.ok("start")
	equal(t, "the new model", p.json("status").signoff("speak"), "no-baselines")
	contains(t, p.ok("report"), "speak is measured, and has no baselines")
	contains(t, p.ok("adopt"), "the model speak: 2 baselines\n", "the case large: 1 baseline in draw\n")
	contains(t, p.exits(exitUnusable, "adopt", "speak").stderr, "needs a reason")
	contains(t, p.exits(exitUnusable, "adopt", "young", "--reason", "new").stderr, "too few runs")
	contains(t, p.exits(exitUnusable, "adopt", "spek", "--reason", "new").stderr, "`plumbline adopt` lists")

	p.ok("adopt", "speak", "--reason", "a new model")
	p.ok("adopt", "large", "--reason", "a new case")
	equal(t, "the adopted model", p.json("status").signoff("speak"), "pending")
	p.ok("apply")
	rows := p.json("plan")
	for pointer, want := range map[string]float64{"speak/short": 47.5, "speak/long": 190, "draw/large": 3800} {
		equal(t, pointer, *rows.row(t, "baselines.json#/"+pointer+"/latency_ms").Baseline, want)
	}
	lacks(t, p.read("baselines.json"), "p99_ms", "young")
}

func TestDecidingAnIncidentAdoptsNoneOfItsSeries(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	stepped := []float64{100, 100, 100, 100, 100, 150, 150, 150, 150, 150}
	p.write("plumbline.toml", "baselines = 'baselines.json'\nresults = 'results'\n")
	p.write("baselines.json", `{"chat": {"short": {"latency_ms": 105}}}`)
	p.write("results/all.csv", longHeader+
		nightlyLines("chat", "short", "latency_ms", stepped...)+
		nightlyLines("chat", "long", "latency_ms", stepped...))
	p.ok("start")
	p.ok("decide", "keep", "--incident", "106", "--reason", "a fix is under way")
	equal(t, "rows", len(p.json("status").Rows), 1)
	lacks(t, p.ok("report"), "undecided")
}

func TestANewHardwareOnFlatVllmOmniBaselines(t *testing.T) {
	t.Parallel()
	const file = `[{"test_name": "test_m", "server_params": {"model": "m"}, "benchmark_params": [{
  "name": "small", "task": "t2i", "num-prompts": 10, "max-concurrency": 1,
  "baseline": {%s  }
}]}]
`
	const result = `[{"test_name": "test_m", "timestamp": "2026060%d-180000", "Hardware": %q,
		"server_params": {"model": "m"},
		"benchmark_params": {"name": "small", "task": "t2i", "num-prompts": 10, "max-concurrency": 1},
		"result": {"completed_requests": 10, "failed_requests": 0, "latency_mean": %d, "latency_p99": 99}}]`
	p := newProject(t)
	p.write("plumbline.toml", "baselines = [\"perf\"]\nresults = [\"results\"]\n")
	p.write("perf/test_m.json", fmt.Sprintf(file, "\n    \"latency_mean\": 20\n"))
	for day := 1; day <= 8; day++ {
		for hardware, latency := range map[string]int{"H100": 10, "H200": 6} {
			name := fmt.Sprintf("results/10%d/benchmark_results_test_m_%s_2026060%[1]d-180000.json", day, hardware)
			p.write(name, fmt.Sprintf(result, day, hardware, latency))
		}
	}
	p.git("init", "-qb", "main")
	p.git("config", "user.name", "lead")
	p.git("config", "user.email", "lead@example.com")
	p.commit("Begin")
	p.git("checkout", "-qb", "june")

	p.ok("start")
	contains(t, p.ok("adopt", "h200", "--reason", "new runners"), "1 baseline in m")
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "m")
	p.ok("apply")
	const nested = `
    "H100": {
      "latency_mean": 9.5
    },
    "H200": {"latency_mean": 5.7}
`
	equal(t, "the file", p.read("perf/test_m.json"), fmt.Sprintf(file, nested))
	p.ok("check")
	contains(t, unwrapped(p.ok("audit", "main", ".", "--verify")), "0 removed, 1 added, 1 tightened", "2 agree")
	contains(t, p.ok("start", "--refresh"), "Kept 2 decisions and reopened 0")
	equal(t, "the sign-off", p.json("status").signoff("m"), "signed")
}

func TestWhatIsAdoptedIsNoLongerWarnedOf(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "baselines = 'baselines.json'\nresults = 'results'\n")
	p.write("baselines.json", `{"chat": {"short": {"latency_ms": 105}}}`)
	p.write("results/all.csv", longHeader+
		nightlyLines("chat", "short", "latency_ms", level(100, 8)...)+
		nightlyLines("draw", "short", "latency_ms", level(100, 8)...)+
		nightlyLines("speak", "short", "latency_ms", level(100, 8)...))
	contains(t, p.exits(exitDone, "start", "--review", "june").stderr, "the model speak has results but no baseline")
	p.ok("adopt", "speak", "--reason", "a new model", "--review", "june")
	for _, command := range [][]string{{"start", "--refresh"}, {"plan"}} {
		warnings := p.exits(exitDone, append(command, "--review", "june")...).stderr
		contains(t, warnings, "the model draw has results but no baseline")
		lacks(t, warnings, "the model speak")
	}
}

func TestInitKeepsTheLoadsOfATableApart(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	table := "date,build,model,concurrency,latency_ms\n"
	for day := 1; day <= 8; day++ {
		table += fmt.Sprintf("2026-06-0%d,%[1]d,m,1,100.%[1]d\n2026-06-0%[1]d,%[1]d,m,8,200.%[1]d\n", day)
	}
	p.write("results/runs.csv", table)
	p.ok("init")
	var rows []string
	for _, row := range p.json("plan").Rows {
		rows = append(rows, row.Config+" "+row.Metric+" "+row.Status)
	}
	const want = "[default concurrency=1 latency_ms new default concurrency=8 latency_ms new]"
	equal(t, "the rows", fmt.Sprint(rows), want)
}
