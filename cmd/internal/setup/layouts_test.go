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
	request := match.Request{Config: settings}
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

func TestResultsConfirmALayoutInAnySyntax(t *testing.T) {
	for name, content := range map[string]string{
		"perf/flipped.json":     `{"l4": {"short": {"chat": {"latency_ms": 9, "batch_size": 1}}}}`,
		"perf/chat/limits.json": `{"L4": {"short": {"latency_ms": 9}}}`,
		"perf/golden.json":      `[{"name": "short", "owner": "ana", "metric": "latency_ms", "slack": 2, "value": 9}]`,
		"perf/joined.yaml":      "cases:\n  chat/short: {latency_ms: 9}\n  chat/long: {latency_ms: 7}\n",
		"perf/goals.toml":       "[chat.short]\nlatency_ms = 9\n[chat.long]\nlatency_ms = 7\n",
		"perf/baselines.csv":    "model,config,metric,value\nchat,short,latency_ms,9\n",
		"perf/expected.csv":     "short,latency_ms,9,0.1\nlong,latency_ms,7,0.1\n",
		"perf/targets.tsv":      "case\tlatency_ms\tseed\nshort\t9\t1\n",
		"budget.yml":            "latency_ms: 9\n",
	} {
		t.Run(name, func(t *testing.T) {
			lines, _ := said(t, map[string]string{name: content, "runs/a.csv": oneRun})
			mustHold(t, lines, "Baselines: "+name+" (a new [[layout]])", "latency_ms = 9")
			if got := rowsWithRuns(t); got != "chat short latency_ms=9" {
				t.Errorf("the rows are %q after:\n%s", got, lines)
			}
		})
	}
}

func TestALayoutThatNoResultConfirmsIsCommentedOut(t *testing.T) {
	for name, content := range map[string]string{
		"targets.yaml":  "other:\n  short: {latency_ms: 9}\n",
		"baseline.json": `{"short": 9, "long": 7}`,                 // of what, and in which unit, is a guess
		"old.csv":       "model,config,latency_ms\nchat,short,9\n", // or a run without a date
	} {
		lines, settings := said(t, map[string]string{name: content, "runs/a.csv": oneRun})
		mustHold(t, lines, "Perhaps baselines: "+name, "short · latency_ms = 9")
		before, after, _ := strings.Cut(settings, "remove the # from each line below.")
		for text, want := range map[string]int{settings: 0, before + strings.ReplaceAll(after, "\n# ", "\n"): 1} {
			parsed, err := config.Parse(config.FileName, []byte(text))
			if err != nil || len(parsed.Layouts) != want {
				t.Errorf("%v; want %d layouts in:\n%s", err, want, text)
			}
		}
	}
}

func TestFilesThatDifferOnlyInTheirFolderShareALayout(t *testing.T) {
	_, settings := said(t, map[string]string{
		"cases/chat/baseline.yaml": "short: {latency_ms: 9}\n",
		"cases/code/baseline.yaml": "short: {latency_ms: 8}\n",
		"runs/a.csv":               oneRun + "2026-06-01,code,short,L4,2\n",
	})
	mustHold(t, settings, `files = "cases/{model}/baseline.yaml"`)
	if got := rowsWithRuns(t); got != "chat short latency_ms=9; code short latency_ms=8" {
		t.Error(got)
	}
}

func TestAnotherModelsFileDoesNotTakeTheResults(t *testing.T) {
	said(t, map[string]string{
		"cases/chat/baseline.yaml": "short: {latency_ms: 9}\n",
		"cases/code/baseline.yaml": "short: {latency_ms: 8}\n",
		"runs/a.csv":               oneRun,
	})
	if got := rowsWithRuns(t); got != "chat short latency_ms=9" {
		t.Error(got)
	}
	lines, _ := said(t, map[string]string{
		"gpt_3b/baseline.yaml": "short: {latency_ms: 9}\n",
		"runs/a.csv":           strings.Replace(oneRun, "chat", "gpt_16b", 1),
	})
	mustHold(t, lines, "Perhaps baselines", "gpt_3b · short")
}

func TestWhatIsPassedOverIsNamedWithItsReason(t *testing.T) {
	const likeBaselines = `{"short": {"latency_ms": 9, "throughput": 2}}`
	lines, settings := said(t, map[string]string{
		"runs/a.csv":          oneRun,
		"package.json":        likeBaselines,
		"pnpm-lock.yaml":      likeBaselines,
		"ci.yml":              "jobs:\n  short: {latency_ms: 9, throughput: 2}\n",
		"sizes.json":          `{"screens": {"phone": {"width": 320}}}`,
		"colours.toml":        "red = 1\n",
		"load/20260601.json":  likeBaselines,
		"perf/targets.yaml":   "a: [\n",
		"load/summary.json":   `{"timestamp": 1, "short": {"latency_ms": 9, "throughput": 2}}`,
		"perf/expected.yaml":  "note: none yet\n",
		"runs/2026-06-02.csv": "",
	})
	mustHold(t, lines,
		"Results: 1 file in runs (a table), Jun 1 2026.",
		string(toolSettings)+": ci.yml, package.json, pnpm-lock.yaml.",
		string(fitsByChance)+": sizes.json.",
		string(noMetrics)+": colours.toml.",
		string(likeResults)+": load/20260601.json, load/summary.json.",
		string(malformed)+": perf/targets.yaml.",
		string(noLayoutFound)+": perf/expected.yaml.",
		"could not be read: runs/2026-06-02.csv.",
		"Wrote baselines.json")
	if strings.Contains(settings, "[[layout]]") {
		t.Error(settings)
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
	mustHold(t, settings, "`audit` does not read them", "# match = \"Megabytes\"\n# better = \"higher\"")
}
