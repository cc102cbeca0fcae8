package setup

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
)

// initIn writes files into a new working directory, and runs init there.
func initIn(t *testing.T, files map[string]string) (Outcome, error) {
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
	outcome, err := Prepare(t.Context(), config.FileName, config.Inputs{}, &results.Progress{})
	if err != nil {
		return outcome, err
	}
	return outcome, outcome.Write()
}

// configured is initIn for a project where it must work. It returns the configuration, as read back.
func configured(t *testing.T, files map[string]string) *config.Config {
	t.Helper()
	if _, err := initIn(t, files); err != nil {
		t.Fatal(err)
	}
	settings, err := config.Load(config.FileName)
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func testsOf(modelIDs ...string) string {
	var tests []string
	for _, id := range modelIDs {
		tests = append(tests, `{"test_name": "`+id+`", "server_params": {"model": "`+id+`"}, "benchmark_params": [{}]}`)
	}
	return "[" + strings.Join(tests, ",") + "]"
}

func TestItFindsBaselinesAndResultsAndNothingElse(t *testing.T) {
	settings := configured(t, map[string]string{
		"perf/tests/a.json":        testsOf("m"),
		"other/plain.json":         `{"m": {"c": {"latency_ms": 1}}}`,
		"other/package.json":       `{"engines": {"node": {"major": 22}}}`,
		"node_modules/x.json":      testsOf("ignored"),
		"nightly/101/logs/run.csv": "date,model,config,latency_ms\n2026-06-01,m,c,1\n",
	})
	if got := filepath.ToSlash(strings.Join(settings.Baselines, " ")); got != "other/plain.json perf/tests" {
		t.Errorf("the baselines are %s", got)
	}
	if got := strings.Join(settings.Results, " "); got != "nightly" {
		t.Errorf("the results are %s", got)
	}
}

func TestVariantsInOneFileAreOneModelWithItsOwners(t *testing.T) {
	settings := configured(t, map[string]string{
		"perf/tts.json":   testsOf("Org/Big-TTS-Base", "Org/Big-TTS-Voice"),
		"perf/image.json": testsOf("Org/Paint", "Other/Paint"),
		"perf/plain.json": `{"org/a-b-1": {"c": {"qps": 1}}, "org/a-b-2": {"c": {"qps": 1}}}`,
		"CODEOWNERS":      "# Jos\xe9\n* @bo\ntts.json @ana\n",
	})
	var names []string
	for _, m := range settings.Models {
		names = append(names, m.Name+strings.Join(m.Owners, ""))
	}
	const want = "Org/Paint@bo Other/Paint@bo org/a-b-1@bo org/a-b-2@bo Big-TTS@ana"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := settings.ModelName("Org/Big-TTS-Voice"); got != "Big-TTS" {
		t.Errorf("the second variant belongs to %s", got)
	}
}

func TestResultsAloneGetAFileOfNulls(t *testing.T) {
	for other, want := range map[string]string{
		"":     `{"m":{"c":{"qps":null}}}`,
		"A100": `{"m":{"c":{"A100":{"qps":null}}}}`,
		"H100": `{"m":{"c":{"H100":{"qps":null}}}}`,
	} {
		table := "date,model,config,hardware,qps\n2026-06-01,m,c,,1\n2026-06-02,m,c," + other + ",2\n"
		settings := configured(t, map[string]string{"runs/a.csv": table})
		content, err := os.ReadFile(settings.Baselines[0])
		if got := strings.Join(strings.Fields(string(content)), ""); err != nil || got != want {
			t.Errorf("beside runs on %q: got %s (%v), want %s", other, got, err, want)
		}
	}
}

func TestAnEmptyFolderIsRefusedWithTheRemedy(t *testing.T) {
	if _, err := initIn(t, nil); err == nil || !strings.Contains(err.Error(), "give --baselines PATH or --results") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheBaselinesThatInitCreatesGetGuard(t *testing.T) {
	const runs = "date,model,config,latency_ms\n2026-06-01,chat,short,40\n"
	if got := configured(t, map[string]string{"runs/a.csv": runs}).Rule.Policy; got != model.Guard {
		t.Errorf("new baselines get %q", got)
	}
	own := map[string]string{"runs/a.csv": runs, "baselines.json": `{"chat": {"short": {"latency_ms": 50}}}`}
	if got := configured(t, own).Rule.Policy; got != "" {
		t.Errorf("the project's own baselines get %q", got)
	}
	for rule, want := range map[string]model.Policy{
		"":                             model.Guard,
		"[rule]\nmin_runs = 3\n":       model.Guard,
		"[rule]\nmargin_pct = 3\n":     "",
		"[rule]\npolicy = 'ratchet'\n": model.Ratchet,
	} {
		_, _ = initIn(t, map[string]string{"runs/a.csv": runs})
		err := os.WriteFile(config.FileName, []byte("results = 'runs'\n"+rule), 0o666)
		settings, loadErr := config.Load(config.FileName)
		if err := errors.Join(err, loadErr, os.Remove(firstBaselines)); err != nil {
			t.Fatal(err)
		}
		outcome, err := Complete(t.Context(), settings, config.Inputs{})
		if err != nil || outcome.Write() != nil {
			t.Fatal(err)
		}
		if settings, err = config.Load(config.FileName); err != nil || settings.Rule.Policy != want {
			t.Errorf("%q: the policy is not %q (%v)", rule, want, err)
		}
	}
}

func TestItFindsTheResultsOfASVInTheirHiddenFolder(t *testing.T) {
	settings := configured(t, map[string]string{
		".asv/results/benchmarks.json": `{"a.time_b": {"unit": "seconds", "param_names": []}}`,
		".asv/results/desk/9f2c.json": `{"commit_hash": "9f2c", "date": 1780315200000, "params": {},
			"results": {"a.time_b": 1}}`,
	})
	if got := filepath.ToSlash(strings.Join(settings.Results, " ")); got != ".asv/results" {
		t.Errorf("the results are %s", got)
	}
}
