package match

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"plumbline/data/config"
	"plumbline/model/explain"
	"plumbline/model/review"
)

// configuredRequest writes files into a new working directory, and names its folders b and r.
func configuredRequest(t *testing.T, settings string, files map[string]string) Request {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	parsed, err := config.Parse(config.FileName, []byte(settings))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, settings)
	}
	return NewRequest(parsed, config.Inputs{Baselines: []string{"b"}, Results: []string{"r"}})
}

func planWith(t *testing.T, settings string, files map[string]string) *review.Review {
	t.Helper()
	request := configuredRequest(t, settings, files)
	documents, err := request.Documents()
	if err != nil {
		t.Fatal(err)
	}
	r, err := Plan(t.Context(), request, documents, RowsOnly)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var suggestion = regexp.MustCompile(`add under (\[\w+\]) in plumbline.toml: (.*)$`)

// pasted is the configuration that comes of following every warning's advice.
func pasted(r *review.Review) string {
	tables := map[string]string{}
	for _, warning := range r.Warnings {
		if parts := suggestion.FindStringSubmatch(warning.Message); parts != nil {
			tables[parts[1]] += parts[2] + "\n"
		}
	}
	text := ""
	for _, table := range sortedKeys(tables) {
		text += table + "\n" + tables[table]
	}
	return text
}

func oneRun(modelID, config, hardware, metric string) map[string]string {
	const table = "date,model,config,hardware,%s\n2026-06-01,%s,%s,%s,2\n"
	return map[string]string{
		"b/b.json": `{"chat": {"short": {"H100": {"latency_ms": 9}}}}`,
		"r/r.csv":  fmt.Sprintf(table, metric, modelID, config, hardware),
	}
}

func TestPastingTheSuggestedLinesJoinsABaselineToItsResults(t *testing.T) {
	for _, c := range []struct {
		model, config, hardware, metric string
		want                            float64
	}{
		{"chat", "short", "NVIDIA H100 80GB", "latency_ms", 2},
		{"chat", "short", "H100", "latency", 2},
		{"chat", "short", "H100", "latncy_ms", 2},
		{"chat", "short", "H100", "latency_s", 2000},
	} {
		files := oneRun(c.model, c.config, c.hardware, c.metric)
		before := planWith(t, "", files)
		row := before.Model("chat").Frozen[0]
		if row.N != 0 || !strings.Contains(explain.Why(row), "in plumbline.toml: ") {
			t.Errorf("%v: %d runs before any setting, and: %s", c, row.N, explain.Why(row))
		}
		after := planWith(t, pasted(before), files)
		if got := after.Rows()[0].Series().Values; !slices.Equal(got, []float64{c.want}) || len(after.Warnings) > 0 {
			t.Errorf("%v with %q: %s", c, pasted(before), evidence(after))
		}
	}
}

func TestRunsWithoutHardwareAreOfferedTheDefault(t *testing.T) {
	files := oneRun("chat", "short", "", "latency_ms")
	files["b/b.json"] = `{"chat": {"short": {"L4": {"latency_ms": 9}}}}`
	settings := pasted(planWith(t, "", files))
	if after := planWith(t, settings, files); after.Rows()[0].N != 1 {
		t.Errorf("with %q: %s", settings, evidence(after))
	}
}

func TestDifferentThingsAreNotOfferedAsOne(t *testing.T) {
	for _, files := range []map[string]string{
		oneRun("vision", "short", "H100", "latency_ms"),
		oneRun("chat", "long", "H100", "latency_ms"),
		oneRun("chat", "short / cold", "H100", "latency_ms"),
		oneRun("chat", "short", "H200", "latency_ms"),
		oneRun("chat", "short", "H100", "latency_mb"),
	} {
		if got := pasted(planWith(t, "", files)); got != "" {
			t.Errorf("%s suggests %s", files["r/r.csv"], got)
		}
	}
}

func TestARowWithNoNearNameListsThoseWithoutABaseline(t *testing.T) {
	for _, c := range []struct{ model, config, metric, listed, setting string }{
		{"chat", "short", "wait", "wait", `metric."ITS NAME" = "latency_ms"`},
	} {
		files := oneRun(c.model, c.config, "H100", c.metric)
		why := explain.Why(planWith(t, "", files).Model("chat").Frozen[0])
		if !strings.Contains(why, `"`+c.listed+`"`) || !strings.Contains(why, c.setting) {
			t.Errorf("%v: %s", c, why)
		}
		settings := "[aliases]\n" + strings.Replace(c.setting, "ITS NAME", c.listed, 1)
		if after := planWith(t, settings, files); after.Rows()[0].N != 1 {
			t.Errorf("with %q: %s", settings, evidence(after))
		}
	}
}

func TestAnAliasTakesNoRunsFromABaselineOfTheirOwnName(t *testing.T) {
	const settings = "[aliases]\nconfig.short = 'brief'\nmetric.latency_ms = 'delay_s'\n"
	r := planWith(t, settings, oneRun("chat", "short", "H100", "latency_ms"))
	if got := r.Rows()[0].Series().Values; !slices.Equal(got, []float64{2}) {
		t.Error(evidence(r))
	}
}

func TestSpellingsThatSplitASeriesAreNamed(t *testing.T) {
	for _, odd := range []string{"Chat,short,ms", "chat,short.,ms", "chat,ｓｈｏｒｔ,ms", "chat,short,ｍｓ"} {
		files := map[string]string{
			"b/b.json": `{"chat": {"short": {"ms": 9}}}`,
			"r/r.csv": "date,model,config,metric,value\n2026-06-01,chat,short,ms,1\n2026-06-02,chat,short,ms,2\n" +
				"2026-06-03," + odd + ",3\n",
		}
		settings := pasted(planWith(t, "", files))
		if after := planWith(t, settings, files); settings == "" || after.Rows()[0].N != 3 || len(after.Warnings) > 0 {
			t.Errorf("%s with %q: %s", odd, settings, evidence(after))
		}
		for text, want := range map[string]int{"": 2, settings: 1} {
			all, warnings := surveyOf(t, configuredRequest(t, text, files))
			if len(all) != want || len(warnings) != want-1 {
				t.Errorf("%s alone with %q: %d series, %v", odd, text, len(all), warnings)
			}
		}
	}
}

func TestNamesThatRunSideBySideSplitNothing(t *testing.T) {
	r := planWith(t, "", map[string]string{
		"b/b.json": `{"m": {"a": {"ms": 9}}}`,
		"r/r.csv":  "date,model,config,ms\n2026-06-01,m,a,1\n2026-06-01,m,A,2\n",
	})
	if got := pasted(r); got != "" {
		t.Error(got)
	}
}

func TestAFileThatFitsThePlainShapeByChanceIsNamed(t *testing.T) {
	files := oneRun("chat", "short", "H100", "latency_ms")
	files["b/package.json"] = `{"engines": {"node": {"major": 22}}}`
	files["b/idle.json"] = `{"idle": {"short": {"latency_ms": 22}}}`
	if warnings := planWith(t, "", files).Warnings; len(warnings) != 1 || warnings[0].File != "package.json" {
		t.Error(warnings)
	}
}

func TestTwoMetricsOfOneBuildAreNeverRespelledIntoOne(t *testing.T) {
	const header = "date,build,model,config,metric,value\n"
	for results, want := range map[string]string{
		"2026-06-01,1,chat,short,chrF,50\n2026-06-01,1,chat,short,chrF++,70\n":  "1 50",
		"2026-06-01,1,chat,short,chrF+,50\n2026-06-01,1,chat,short,chrF++,70\n": "0 none",
		"2026-06-01,1,chat,short,chrF,50\n2026-06-02,2,chat,short,chr-f,70\n":   "2 60",
		"2026-06-01,1,chat,short,chrF,\n2026-06-01,1,chat,short,chr-f,70\n":     "1 70",
	} {
		files := map[string]string{"b/b.json": `{"chat": {"short": {"chrF": 40}}}`, "r/r.csv": header + results}
		row := planWith(t, "", files).Rows()[0]
		if got := fmt.Sprint(row.N, " ", row.Mean.Or("none")); got != want {
			t.Errorf("the runs and mean are %s, want %s, from:\n%s", got, want, results)
		}
	}
}

func TestAnAliasForAWholeKeyJoinsSeriesWithoutBaselines(t *testing.T) {
	matrix := func(date, name string) string {
		return `{"schema": 1, "model": "m", "date": "` + date + `", "results": [` +
			`{"engine": "vllm", "case": "` + name + `", "status": "PASS", "p50_seconds": 8}]}`
	}
	files := map[string]string{"r/a.json": matrix("2026-06-01", "short"), "r/b.json": matrix("2026-06-02", "Short")}
	const alias = "[aliases]\nconfig.'Short / vllm' = 'short / vllm'"
	series, _ := surveyOf(t, configuredRequest(t, alias, files))
	if len(series) != 1 || series[0].N != 2 || series[0].Config != "short" {
		t.Errorf("want one series of two runs, and got %+v", series)
	}
}
