package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/data/pattern"
	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// read spells what a source finds in the file load/2026-06-01/run.json.
func read(t *testing.T, content string) string {
	t.Helper()
	return readWithFailed(t, "runs/[]/errors", content)
}

func readWithFailed(t *testing.T, failed, content string) string {
	t.Helper()
	home := t.TempDir()
	location := filepath.Join(home, "load", "2026-06-01", "run.json")
	if err := os.MkdirAll(filepath.Dir(location), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(location, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	spec := pattern.Spec{
		Files:   []string{"load/{date}/*.json"},
		Numbers: []string{"runs/[name={config}]/{metric}"},
		Fields:  map[string]string{"model": "options/target", "failed": failed},
		Ignores: func(metric string) bool { return metric == "errors" },
	}
	format := Find(home, []*pattern.Mapping{spec.MustCompile()})
	scanner, err := results.NewScanner(t.Context(), nil, []results.Format{format.Format()}, results.Options{})
	if err != nil {
		t.Fatal(err)
	}
	format.AddTo(scanner)
	if err := scanner.ReadSince(t.Context(), 0, &results.Progress{}); err != nil {
		t.Fatal(err)
	}
	found, err := scanner.Results()
	if err != nil {
		t.Fatal(err)
	}
	return resultstest.Spell(results.Runs(found), scanner.Warnings())
}

func TestASourceReadsItsNumbersOrSaysWhyNot(t *testing.T) {
	const file = `{"options": {"target": "chat"}, "runs": [%s]}`
	for content, want := range map[string]string{
		fmt.Sprintf(file, `{"name": "a", "ms": 1.5, "errors": 0}`):          "2026-06-01 chat a ms=1.5",
		fmt.Sprintf(file, `{"name": "a", "ms": 1, "errors": 2}`):            "failed",
		fmt.Sprintf(file, `{"name": "a", "ms": 1}, {"name": "a", "ms": 2}`): "! skipped",
		`{"runs": [{"name": "a", "ms": 1}]}`:                                "options/target",
		`{"options": {"target": "chat"}, "tests": []}`:                      "finds the keys options, tests",
		`{"options": {"tar`: "! skipped",
	} {
		if got := read(t, content); !strings.Contains(got, want) {
			t.Errorf("%s:\ngot  %s\nwant %s", content, got, want)
		}
	}
}

func TestAFieldThatReachesNoNumberIsNamed(t *testing.T) {
	const content = `{"options": {"target": "chat"}, "runs": [{"name": "a", "ms": 1}], "outcomes": [{"errors": 5}]}`
	if got := readWithFailed(t, "outcomes/[]/errors", content); !strings.HasPrefix(got, "! skipped: its failed") {
		t.Error(got)
	}
}

func TestTextThatMeansANumberIsNotPassedOver(t *testing.T) {
	const file = `{"options": {"target": "chat"}, "runs": [{"name": "a", "ms": 1, "errors": 0, %s}]}`
	for member, isNamed := range map[string]bool{
		`"ttft_ms": "1,900"`: true, `"ttft_ms": "12 ms"`: true,
		`"start_time": "2026-06-01"`: false, `"size": "7B"`: false, `"ttft_ms": "900"`: false,
	} {
		if got := read(t, fmt.Sprintf(file, member)); strings.Contains(got, "write a plain number") != isNamed {
			t.Errorf("%s gives:\n%s", member, got)
		}
	}
}

func TestASourceReadsJSONLines(t *testing.T) {
	const line = `{"options": {"target": "chat"}, "runs": [{"name": "a", "ms": %d, "errors": 0}]}` + "\n"
	got := read(t, `{"header": 1}`+"\n"+fmt.Sprintf(line, 1)+fmt.Sprintf(line, 2)+`{"opt`)
	if !strings.HasPrefix(got, "2026-06-01 chat a ms=1\n2026-06-01 chat a ms=2\n! skipped 1 line (line 4") {
		t.Error(got)
	}
	if got := read(t, "{}\n{}\n"); !strings.Contains(got, "correct the [[source]]") {
		t.Errorf("lines without a number give %q", got)
	}
}

func TestASourcesMetricsAndFieldsSayHowARunWent(t *testing.T) {
	const file = `{"options": {"target": "chat"}, "runs": [{"name": "a", "ms": 1, %s}]}`
	for members, want := range map[string]string{
		`"errors": 0, "requests": 9, "completed": 3`: "ms=1 only 3 of 9 requests completed",
		`"errors": 0, "error_rate": 0.1, "f1": 0.9`:  "error_rate=0.1\n2026-06-01 chat a f1=0.9",
		`"errors": ["", "refused"]`:                  "ms=1 its failed is 1",
		`"errors": "refused for key abc"`:            "ms=1 its failed is a text that does not mean success",
	} {
		if got := read(t, fmt.Sprintf(file, members)); !strings.Contains(got, want) {
			t.Errorf("%s gives:\n%s", members, got)
		}
	}
}
