package match

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plumbline/data/config"
	"plumbline/model"
)

// project is files by name: baselines in b, results in r, and perhaps a configuration.
type project map[string]string

const (
	oneBaseline = `{"m": {"c": {"latency_ms": 120}}}`
	configFile  = "plumbline.toml"
)

func (p project) request(t *testing.T) Request {
	t.Helper()
	dir := t.TempDir()
	if p["b/a.json"] == "" {
		p["b/a.json"] = oneBaseline
	}
	for name, content := range p {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	settings, err := config.Parse(filepath.Join(dir, configFile), []byte("baselines='b'\nresults='r'\n"+p[configFile]))
	if err != nil {
		t.Fatal(err)
	}
	return NewRequest(settings, config.Inputs{})
}

// outcome spells each row's file, n, mean and whether it is mixed, then the warnings; or else the error.
func (p project) outcome(t *testing.T) string {
	t.Helper()
	request := p.request(t)
	documents, err := request.Documents()
	if err != nil {
		t.Fatal(err)
	}
	r, err := Plan(t.Context(), request, documents, RowsOnly)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, row := range r.Rows() {
		line := fmt.Sprintf("%s n=%d %.0f", row.File, row.N, row.Mean.Value)
		for _, flag := range []model.Flag{model.Mixed, model.Drifted} {
			if row.Has(flag) {
				line += " " + string(flag)
			}
		}
		lines = append(lines, line)
	}
	for _, warning := range r.Warnings {
		lines = append(lines, "! "+warning.String())
	}
	return strings.Join(lines, "; ")
}

// expect compares the whole outcome, or only its beginning if want ends in "…".
func (p project) expect(t *testing.T, want string) {
	t.Helper()
	got := p.outcome(t)
	if start, open := strings.CutSuffix(want, "…"); got != want && (!open || !strings.HasPrefix(got, start)) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// onDays repeats some text for days of June, with each # as the day.
func onDays(from, to int, text string) string {
	var all string
	for day := from; day <= to; day++ {
		all += strings.ReplaceAll(text, "#", fmt.Sprint(day))
	}
	return all
}

// nights spells lines of the table that runs makes.
func nights(from, to int, cells ...string) string {
	var lines string
	for _, rest := range cells {
		lines += onDays(from, to, "2026-06-#,m,c,"+rest+"\n")
	}
	return lines
}

func runs(columns string, lines ...string) project {
	return project{"r/a.csv": "date,model,config,latency_ms," + columns + "\n" + strings.Join(lines, "")}
}

func (p project) with(name, content string) project {
	p[name] = content
	return p
}

func TestAColumnThatSplitsASeries(t *testing.T) {
	const mixed = "a.json n=16 85 mixed; ! m c: runs that differ in "
	for column, values := range map[string][2]string{
		"dtype": {"bf16", "fp8"}, "batch_size": {"1", "8"}, "python_version": {"3.11", "3.12"},
		"scheduler_policy": {"fcfs", "lpm"}, "shards": {"2", "4"}, "quant": {"fp8", ""}, "target_qps": {"16", "32"},
	} {
		p := runs(column, nights(1, 8, "100.#,"+values[0], "69.#,"+values[1]))
		p.expect(t, mixed+column+" ("+values[0]+", …")
		if _, warnings := surveyOf(t, p.request(t)); !strings.Contains(fmt.Sprint(warnings), "differ in "+column) {
			t.Errorf("the survey does not warn of %s: %v", column, warnings)
		}
		p.with(configFile, fmt.Sprintf("read.ignore_columns = [%q]", column)).
			expect(t, "a.json n=16 85 mixed; ! m c: the runs of one build are at separate levels…")
	}
	runs("pool", nights(1, 8, "100.#,large", "69.#,small")).expect(t, mixed+"pool are at separate levels…")
	const lines = `{"date": "2026-06-#", "model": "m", "config": "c", "metric": "latency_ms", "value": %d, "jit": %t}`
	project{"r/a.jsonl": onDays(1, 8, fmt.Sprintf(lines+"\n"+lines+"\n", 100, false, 70, true))}.
		expect(t, mixed+"jit (false, true)…")
	const nested = `{"date": "2026-06-#", "model": "m", "config": "c", "latency_ms": %d, "params": {"jit": %t}}` + "\n"
	project{"r/a.jsonl": onDays(1, 8, fmt.Sprintf(nested+nested, 100, false, 70, true))}.
		expect(t, mixed+"params (jit=false, jit=true)…")
	sweep := project{}
	for day := 1; day <= 8; day++ {
		for size, value := range map[int]string{1: "100.#", 32: "69.#"} {
			name := fmt.Sprintf("r/2026-06-0%d_bs_%d.csv", day, size)
			sweep[name] = "date,model,config,latency_ms\n" + nights(day, day, value)
		}
	}
	sweep.expect(t, "a.json n=16 85 mixed; !…")
	runs("pool", nights(1, 4, "100,a"), nights(5, 8, "70,b")).expect(t, "a.json n=8 85")
	runs("threads", nights(1, 4, "100,1"), nights(5, 8, "100,2")).expect(t, "a.json n=8 100 mixed; !…")

	const goLines = "date: 2026-06-#\npkg: m\ngc: on\nBenchmarkC 1 100 ns/op\ngc: off\nBenchmarkC 1 70 ns/op\n"
	project{"b/a.json": `{"m": {"C": {"ns/op": 120}}}`, "r/a.txt": onDays(1, 8, goLines)}.
		expect(t, "a.json n=16 85 mixed; ! m C: runs that differ in gc (off, on)…")

	const requests = "date,model,config,run,ttft_ms,total_ms,output_tokens,concurrency\n"
	project{"r/a.csv": requests + nights(1, 1, "a,1,9,9,1", "a,3,9,9,8")}.
		with("b/a.json", `{"m": {"c": {"ttft_p50_ms": 9}}}`).
		expect(t, "a.json n=1 2 mixed; ! m c: requests that differ in concurrency…")
}

func TestAColumnThatOnlyLabelsRuns(t *testing.T) {
	for column, values := range map[string][2]string{
		"url": {"http://a/#", "http://a/#"}, "note": {"fine", "slow"}, "host": {"h#", "h#"},
		"torch": {"2.5.1", "2.6.0"}, "version": {"7", "8"}, "job": {"1#", "1#"}, "added": {"", "x"},
	} {
		before := nights(1, 4, "70,"+values[0], "70,"+values[0])
		after := nights(5, 8, "100,"+values[1], "100,"+values[1])
		runs(column, before, after).expect(t, "a.json n=16 85")
	}
	runs("host", nights(1, 8, "100.#,a", "100.#,b")).expect(t, "a.json n=16 100")
}

func TestTwoResultFilesOfOneIdentity(t *testing.T) {
	table := func(lines string) string { return "date,model,config,latency_ms\n" + lines }
	project{"r/cpu.csv": table(nights(1, 8, "100")), "r/gpu.csv": table(nights(1, 8, "70"))}.
		expect(t, "a.json n=16 85 mixed; ! m c: runs from different files (cpu.csv, gpu.csv) are at separate levels…")
	project{"r/old.csv": table(nights(1, 4, "100")), "r/new.csv": table(nights(5, 8, "70"))}.expect(t, "a.json n=8 85")
}

func TestTwoBaselineFilesOfOneIdentity(t *testing.T) {
	onH100 := func() project { return runs("gpu", nights(1, 8, "100,H100")) }
	onH100().with("b/z.json", oneBaseline).
		expect(t, "a.json n=8 100 mixed; z.json n=8 100 mixed; ! m c: several baselines (a.json, z.json) claim…")
	onH100().with("b/z.json", `{"m": {"c": {"H100": {"latency_ms": 9}}}}`).expect(t, "a.json n=0 0; z.json n=8 100")
	runs("qps", nights(1, 8, "100,5")).with("b/z.json", `{"m": {"c": {"qps": 9}}}`).
		expect(t, "a.json n=8 100; z.json n=8 5")
	runs("gpu", nights(1, 8, "100,L4", "70,A3")).
		with("b/a.json", `{"m": {"c": {"L4": {"latency_ms": 9}}}}`).
		with("b/z.json", `{"m": {"c": {"A3": {"latency_ms": 9}}}}`).expect(t, "a.json n=8 100; z.json n=8 70")

	diffusion("", "H100").with("b/z.json", diffusionBaseline("H100")).
		expect(t, "a.json n=8 5 mixed; z.json n=8 5 mixed; !…")
	diffusion("_A3", "910").with("b/z.json", diffusionBaseline("A3")).expect(t, "a.json n=0 0; z.json n=8 5")
}

func diffusionBaseline(hardware string) string {
	return `[{"test_name": "t", "server_params": {"model": "m", "deploy-config-inline": {"type": "yaml"}},
		"benchmark_params": [{"num-prompts": 1, "baseline": {"` + hardware + `": {"latency_mean": 9}}}]}]`
}

func diffusion(inName, hardware string) project {
	p := project{"b/a.json": diffusionBaseline("H100")}
	for day := 1; day <= 8; day++ {
		name := onDays(day, day, "r/diffusion_result_t"+inName+"_2026060#-100000.json")
		p[name] = onDays(day, day, `[{"test_name": "t", "server_params": {"model": "m", "deploy-config": "/t/#.yaml"},
			"benchmark_params": {"num-prompts": 1}, "Hardware": "`+hardware+`",
			"result": {"completed_requests": 1, "latency_mean": 5}}]`)
	}
	return p
}

func TestAnInlineKeysPathIsNoDrift(t *testing.T) {
	p := diffusion("", "")
	p.expect(t, "a.json n=8 5")
	alone := p.request(t)
	alone.EverySeries = true
	if r, err := Plan(t.Context(), alone, nil, RowsOnly); err != nil || r.Rows()[0].Has(model.Drifted) {
		t.Errorf("the results alone drift (%v)", err)
	}
	p.with("b/a.json", strings.Replace(p["b/a.json"], `"model": "m"`, `"model": "m", "tp": 2`, 1)).
		expect(t, "a.json n=8 5 drift")
}

func TestUnknownHardwareIsNotTheDefault(t *testing.T) {
	const unknown = "a.json n=0 0; ! diffusion_result_t%s_20260601-100000.json: 8 runs of Jun 1–8 not used: their hard…"
	diffusion("_na", "").expect(t, fmt.Sprintf(unknown, "_na"))
	diffusion("", "unknown").expect(t, fmt.Sprintf(unknown, ""))
	diffusion("_na", "").with("r/build.json", `{"hardware": "H100"}`).expect(t, "a.json n=8 5")
	runs("gpu", nights(1, 8, "100,L4", "70,")).with(configFile, "hardware.default = 'L4'").
		expect(t, "a.json n=8 100; ! a.csv: 8 runs of Jun 1–8 not used: their hardware is unknown…")
}

func TestOneBranchCounts(t *testing.T) {
	for _, column := range []string{"branch", "ref", "git_branch"} {
		runs(column, nights(1, 4, "100,refs/heads/main"), nights(5, 8, "100,origin/main", "70,pr-1")).
			expect(t, "a.json n=8 100; ! a.csv: only the branch main counts, so the runs of pr-1 are not used…")
	}
	runs("branch", nights(1, 4, "100,master"), nights(5, 8, "100,main")).expect(t, "a.json n=8 100")
	runs("branch", nights(1, 4, "100,"), nights(5, 8, "100,trunk")).expect(t, "a.json n=8 100")
	runs("branch", nights(1, 8, "100,", "70,pr-1")).
		expect(t, "a.json n=16 85 mixed; ! m c: runs that differ in branch…")
	several := runs("branch", nights(1, 8, "100,dev", "70,pr-1"))
	several.expect(t, "the results are of several branches (dev, pr-1), and none is main or master…")
	several.with(configFile, "git.branch = 'dev'").expect(t, "a.json n=8 100")

	const goLines = "date: 2026-06-#\npkg: m\nbranch: main\nBenchmarkC 1 100 ns/op\nbranch: x\nBenchmarkC 1 70 ns/op\n"
	project{"b/a.json": `{"m": {"C": {"ns/op": 120}}}`, "r/a.txt": onDays(1, 8, goLines)}.
		expect(t, "a.json n=8 100; !…")
}

func TestAnExitCodeDropsItsRun(t *testing.T) {
	for _, column := range []string{"exit_code", "returncode", "rc", "Exit Status"} {
		runs(column, nights(1, 8, "100,0", "3,137")).expect(t, "a.json n=8 100")
	}
	lines := nights(1, 7, "latency_ms,100", "exit_code,0") + nights(8, 8, "latency_ms,3", "exit_code,1")
	project{"r/a.csv": "date,model,config,metric,value\n" + lines}.expect(t, "a.json n=7 100")
}

func TestBuildsByCommitAndDay(t *testing.T) {
	runs("commit", nights(1, 8, "100,a")).expect(t, "a.json n=8 100")
	runs("commit", nights(1, 1, "90,a", "70,b", "110,a")).expect(t, "a.json n=2 85")
	runs("commit,build", nights(1, 1, "90,a,1", "110,a,2")).expect(t, "a.json n=2 100")

	runs("commit", nights(1, 6, "100,c#"), nights(7, 7, "70,c1"), nights(8, 8, "70,c2")).
		expect(t, "a.json n=8 92")
	runs("commit", nights(1, 4, "100,c#"), nights(5, 8, "70,c1")).
		expect(t, "a.json n=8 85 mixed; ! m c: the runs went back to the older commit c1 and stayed…")
}

func TestZonesMakeOneTimeline(t *testing.T) {
	for want, times := range map[string][2]string{
		"Jun 2 01:00, Jun 2 07:30, ": {"01T23:30-08:00", "02T09:00+08:00"},
		"Jun 1 07:30, Jun 2 17:00, ": {"01T23:30-08:00", "02T09:00-08:00"},
		"Jun 1 22:30, Jun 2 23:30, ": {"01T00:30+02:00", "02T00:30+01:00"},
		"Jun 1 23:30, Jun 2 09:00, ": {"01T23:30", "02T09:00"},
	} {
		table := runs("commit", "2026-06-"+times[0]+",m,c,1,a\n", "2026-06-"+times[1]+",m,c,2,b\n")["r/a.csv"]
		got := ""
		for _, build := range planOf(t, oneBaseline, map[string]string{"a.csv": table}).Rows()[0].Series().Builds {
			got += fmt.Sprintf("%s %02d:%02d, ", build.Date.Short(), build.Start/3600%24, build.Start/60%60)
		}
		if got != want {
			t.Errorf("%v: got %s, want %s", times, got, want)
		}
	}
}

func TestABuildFileSpeaksForItsFolder(t *testing.T) {
	const table = "model,config,latency_ms\nm,c,100\n"
	p := project{
		"b/a.json":         `{"m": {"c": {"L4": {"latency_ms": 9}}}}`,
		"r/build.json":     `{"hardware": "L4", "branch": "main", "date": "2026-06-01"}`,
		"r/x/build.json":   `{"date": "2026-06-02T03:00:00Z", "build": 7, "commit": "abc", "url": "https://ci/7"}`,
		"r/x/deep/a.csv":   table,
		"r/y/a.csv":        table,
		"r/pr/build.json":  `{"branch": "pr-1"}`,
		"r/pr/a.csv":       table,
		"r/bad/build.json": `{"branch": `,
		"r/bad/a.csv":      "model,config,latency_ms\nm,c,5\n",
	}
	p.expect(t, "a.json n=2 100; ! bad/build.json: skipped: …")
	build := planOf(t, oneBaseline, map[string]string{"build.json": p["r/x/build.json"], "d/a.csv": table}).
		Rows()[0].Series().Builds[0]
	const want = "Jun 2 (build 7) abc https://ci/7"
	if got := fmt.Sprint(build, " ", build.Commit, " ", build.URL); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTwoCommitsOfOneDayAreComparedAsTwoBuilds(t *testing.T) {
	files := map[string]string{"r/r.csv": "date,commit,model,config,latency_ms\n" +
		"2026-06-01T09:00:00Z,aaaaaaa,m,c,100\n" +
		"2026-06-02T09:00:00Z,ccccccc,m,c,100\n" +
		"2026-06-02T15:00:00Z,bbbbbbb,m,c,200\n"}
	survey, err := ReadSurvey(t.Context(), configuredRequest(t, "", files))
	if err != nil {
		t.Fatal(err)
	}
	all, err := survey.SeriesByBuild(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, series := range all {
		got = append(got, fmt.Sprint(series.Period.Name, " ", series.Mean))
	}
	want := []string{"2026-06-01 100", "2026-06-02@ccccccc 100", "2026-06-02@bbbbbbb 200"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
