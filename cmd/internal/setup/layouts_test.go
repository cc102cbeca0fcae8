package setup

import (
	"os"
	"strings"
	"testing"

	"plumbline/data/config"
	"plumbline/data/match"
)

const oneRun = "date,model,config,hardware,latency_ms\n2026-06-01,chat,short,L4,2\n"

// said is initIn for a project where it must work. It returns what init printed, and the configuration's text.
func said(t *testing.T, files map[string]string) (lines, settings string) {
	t.Helper()
	outcome, err := initIn(t, files)
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(config.FileName)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(outcome.Lines, "\n"), string(text)
}

func mustHold(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// rowsWithRuns plans the project in the working directory, and spells the rows that a result reached.
func rowsWithRuns(t *testing.T) string {
	t.Helper()
	settings, err := config.Load(config.FileName)
	if err != nil {
		t.Fatal(err)
	}
	request := match.NewRequest(settings, config.Inputs{})
	documents, err := request.Documents()
	if err != nil {
		t.Fatal(err)
	}
	r, err := match.Plan(t.Context(), request, documents, match.RowsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, row := range r.Rows() {
		if row.N > 0 && !row.Addable {
			rows = append(rows, row.Test+" "+row.Case+" "+row.Metric+"="+row.Baseline.String())
		}
	}
	return strings.Join(rows, "; ")
}

func TestAFileOfAnotherShapeGetsALayoutToFillIn(t *testing.T) {
	fillIn := strings.NewReplacer("# ", "", "chat", "{model}", "short", "{config}", "latency_ms", "{metric}")
	for name, c := range map[string]struct{ content, shown string }{
		"perf/goals.toml":   {"[chat.short]\nlatency_ms = 9\n", "chat/short/latency_ms"},
		"perf/targets.yaml": {"a/b:\n  chat/short: {latency_ms: 9}\n", `a\/b/chat\/short/latency_ms`},
		"perf/golden.json": {
			`[{"model": "chat", "name": "short", "latency_ms": 9}]`,
			"[model=chat,name=short]/latency_ms",
		},
		"perf/baselines.csv": {
			"model,config,metric,value\nchat,short,latency_ms,9\n",
			"[model=chat,config=short,metric=latency_ms]/value",
		},
		"baselines/a.csv": {"chat,short,latency_ms,9\n", "[1=chat,2=short,3=latency_ms]/4"},
	} {
		t.Run(name, func(t *testing.T) {
			lines, settings := said(t, map[string]string{name: c.content, "runs/a.csv": oneRun})
			mustHold(t, lines, "what the keys mean: "+name, "Next: fill in the [[layout]]")
			mustHold(t, settings, "#   "+c.shown+" = 9\n", "baselines = []")
			at := strings.Index(settings, "# [[layout]]")
			filled := settings[:at] + fillIn.Replace(settings[at:])
			if err := os.WriteFile(config.FileName, []byte(filled), 0o666); err != nil {
				t.Fatal(err)
			}
			if got := rowsWithRuns(t); got != "chat short latency_ms=9" {
				t.Errorf("the rows are %q with:\n%s", got, filled)
			}
		})
	}
}

func TestOtherFilesAreNotWorthAWord(t *testing.T) {
	lines, settings := said(t, map[string]string{
		"runs/a.csv":         oneRun,
		"package.json":       `{"short": {"latency_ms": 9, "throughput": 2}}`,
		"ci.yml":             "jobs:\n  short: {latency_ms: 9, throughput: 2}\n",
		"asv.conf.json":      `{"matrix": {"numpy": {"timeout_seconds": 320}}}`,
		"target/a.json":      `{"a": 1}`,
		"perf/targets.yaml":  "a: [\n",
		"perf/expected.yaml": "note: none yet\n",
	})
	mustHold(t, lines, "Results: 1 file in runs (a table), Jun 1 2026.\nWrote baselines.json")
	if strings.Count(lines, "\n") > 4 || strings.Count(settings, "\n") > 6 {
		t.Errorf("it says too much:\n%s\n%s", lines, settings)
	}
}

func TestADamagedResultIsNamed(t *testing.T) {
	files := map[string]string{"runs/a.csv": oneRun, "runs/2026-06-02.csv": "", "perf/a.json": testsOf("m")}
	outcome, err := initIn(t, files)
	if err != nil || len(outcome.Warnings) != 1 || outcome.Warnings[0].File != "runs/2026-06-02.csv" {
		t.Errorf("got %v and %v", err, outcome.Warnings)
	}
}

func TestResultsThatFitThePlainShapeAreNoBaselines(t *testing.T) {
	lines, settings := said(t, map[string]string{
		"perf/tests.json":          testsOf("m"),
		"perf/2026-06-01/bmf.json": `{"join": {"latency": {"value": 3, "lower_value": 2}}}`,
	})
	mustHold(t, lines, "(Bencher Metric Format)")
	mustHold(t, settings, `baselines = ["perf/tests.json"]`)
}

func TestUndatedOutputGetsBaselinesAndAFolderToRecordIn(t *testing.T) {
	lines, settings := said(t, map[string]string{"out.txt": "BenchmarkJoin 10 25 ns/op\n"})
	mustHold(t, lines, "with no date", "Wrote baselines.json: 1 baseline", "`plumbline record out.txt`")
	mustHold(t, settings, `results = ["results"]`)
	if !isFolder("results") {
		t.Error("there is no folder for the results")
	}
}

func TestABaselineFileThatCannotBeReadIsNeverReplaced(t *testing.T) {
	_, err := initIn(t, map[string]string{"baselines.json": `{"chat": `, "runs/a.csv": oneRun})
	if content, _ := os.ReadFile("baselines.json"); err == nil || string(content) != `{"chat": ` {
		t.Errorf("%v, and the file has %s", err, content)
	}
}

func TestADirectionThatOnlyResultsStateIsOfferedForTheAudit(t *testing.T) {
	const free = `[{"name": "free memory", "unit": "Megabytes", "value": 9}]`
	_, settings := said(t, map[string]string{"runs/2026-06-01/biggerIsBetter.json": free})
	mustHold(t, settings, "`audit` may run without them", "# match = [\"Megabytes\"]\n# better = \"higher\"")
	_, settings = said(t, map[string]string{"runs/2026-06-01.txt": "Unit ns/op better=higher\nBenchmarkA 1 5 ns/op\n"})
	mustHold(t, settings, "\n[[metric]]\nmatch = [\"ns/op\"]\nbetter = \"higher\"")
}

func TestAFolderOfRecordsGetsOneLayout(t *testing.T) {
	files := map[string]string{"runs/a.csv": oneRun}
	for _, name := range []string{"a", "b", "c", "chat"} {
		files["baselines/"+name+".json"] = `[{"model": "` + name + `", "config": "short", "latency_ms": 9}]`
	}
	_, settings := said(t, files)
	before, layout, _ := strings.Cut(settings, "# [[layout]]")
	uncommented := before + "[[layout]]" + strings.ReplaceAll(layout, "# ", "")
	if err := os.WriteFile(config.FileName, []byte(uncommented), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := rowsWithRuns(t); got != "chat short latency_ms=9" {
		t.Errorf("the rows are %q with:\n%s", got, uncommented)
	}
}
