package match

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plumbline/data/config"
	"plumbline/model/explain"
	"plumbline/model/review"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// planOf plans baselines against result files, given by name.
func planOf(t *testing.T, baselines string, files map[string]string) *review.Review {
	t.Helper()
	dir := t.TempDir()
	files["../b.json"] = baselines
	for name, content := range files {
		path := filepath.Join(dir, "results", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	request := NewRequest(&config.Config{}, config.Inputs{})
	request.Baselines = []string{filepath.Join(dir, "b.json")}
	request.Results = []string{filepath.Join(dir, "results")}
	documents, err := request.Documents()
	if err != nil {
		t.Fatal(err)
	}
	r, err := Plan(context.Background(), request, documents, RowsOnly)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// evidence spells the rows that have runs, and the warnings.
func evidence(r *review.Review) string {
	var lines []string
	for _, row := range r.Rows() {
		if len(row.Series().Values)+len(row.Drops()) > 0 {
			var concerns []string
			for _, flag := range row.Flags {
				concerns = append(concerns, explain.Concern(row, flag))
			}
			lines = append(lines, fmt.Sprint(row.Title(), " ", row.Series().Values, " ", strings.Join(concerns, "; ")))
		}
	}
	for _, warning := range r.Warnings {
		lines = append(lines, "! "+warning.Message)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func TestTablesThatOverlapOrStateUnits(t *testing.T) {
	const baselines = `{"m": {"c": {"Latency": 9, "tokens_per_s": 9}}}`
	// table takes the columns and lines that follow model and config.
	table := func(columns string, lines ...string) string {
		return "model,config," + columns + "\nm,c," + strings.Join(lines, "\nm,c,") + "\n"
	}
	for want, files := range map[string]map[string]string{
		"c Latency [1 1 2]": {
			"a.csv": table("date,latency", "2026-06-01,1", "2026-06-01,1"),
			"b.csv": table("date,score,latency", "2026-06-01,5,1", "2026-06-01,5,1", "2026-06-02,5,2"),
		},
		"c Latency [1 1]": {
			"1/a.csv": table("date,latency", "2026-06-01,1"),
			"2/a.csv": table("date,latency", "2026-06-01,1"),
		},
		"c tokens_per_s [100]": {
			"a.csv": table("date,metric,value,unit", "2026-06-01,tokens_per_s,6000,tokens/min"),
		},
		"c Latency [] lost a run": {
			"a.csv": table("date,metric,value,unit", "2026-06-01,latency,990,us", "2026-06-02,latency,1.01,"),
		},
	} {
		if got := evidence(planOf(t, baselines, files)); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// drawLine draws one line of a long table.
func drawLine(r *rapid.T) string {
	day := rapid.IntRange(1, 12).Draw(r, "day")
	build := rapid.SampledFrom([]string{"", fmt.Sprint(day * 10), fmt.Sprint(day*10 + 1)}).Draw(r, "build")
	name := rapid.SampledFrom([]string{"a", "b"}).Draw(r, "config")
	metric := rapid.SampledFrom([]string{"latency_ms", "qps"}).Draw(r, "metric")
	value := rapid.Float64Range(1, 200).Draw(r, "value")
	return fmt.Sprintf("2026-06-%02d,%s,m,%s,%s,%v\n", day, build, name, metric, value)
}

func TestTheOrderOfFilesAndLinesNeverChangesAPlan(t *testing.T) {
	const baselines = `{"m": {"a": {"latency_ms": 100, "qps": 100}, "b": {"latency_ms": 100}}}`
	plan := func(lines []string, fileCount int) string {
		files := map[string]string{}
		for i, line := range lines {
			name := fmt.Sprint(i%fileCount, ".csv")
			if files[name] == "" {
				files[name] = "date,build,model,config,metric,value\n"
			}
			files[name] += line
		}
		planned := planOf(t, baselines, files)
		told := fmt.Sprintln(planned.Window, planned.Warnings)
		for _, row := range planned.Rows() {
			told += fmt.Sprintln(row.ID, row.Status, row.Flags, row.Proposed, row.Analysis)
			told += fmt.Sprintln(row.Series().Values, row.Series().Weeks(), row.Drops())
		}
		return told
	}
	rapid.Check(t, func(r *rapid.T) {
		// Values are distinct, since an equal line in another file is by design a copy.
		valueOf := func(line string) string { return line[strings.LastIndexByte(line, ','):] }
		lines := rapid.SliceOfNDistinct(rapid.Custom(drawLine), 1, 80, valueOf).Draw(r, "lines")
		shuffled := rapid.Permutation(lines).Draw(r, "shuffled")
		one := plan(lines, 1)
		other := plan(shuffled, rapid.IntRange(1, 4).Draw(r, "files"))
		if one != other {
			r.Fatalf("the plans differ:\n%s\n%s", one, other)
		}
	})
}
