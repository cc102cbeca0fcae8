package propose

import (
	"testing"

	"plumbline/data/formats"
)

func likeliest(t *testing.T, file, content string) string {
	t.Helper()
	root, err := formats.Baselines().Syntaxes[0].Parse([]byte(content))
	if err != nil {
		t.Fatal(err)
	}
	suggestions := Layouts(file, &root, KnownFrom(nil), NamedLikeBaselines(file))
	if len(suggestions) == 0 {
		return ""
	}
	return suggestions[0].Numbers[0]
}

func TestAShapeSuggestsItsPattern(t *testing.T) {
	for content, want := range map[string]string{
		`{"targets": {"a": {"latency_ms": 1}, "b": {"latency_ms": 2}}}`:               "targets/{config}/{metric}",
		`{"h100": {"a": {"latency_ms": 1}}, "l40s": {"a": {"latency_ms": 2}}}`:        "{hardware}/{config}/{metric}",
		`{"cases": [{"name": "a", "latency_ms": 1}, {"name": "b", "latency_ms": 2}]}`: "cases/[name={config}]/{metric}",
	} {
		if got := likeliest(t, "perf/budgets.json", content); got != want {
			t.Errorf("%s: got %q, want %q", content, got, want)
		}
	}
}

func TestSettingsSuggestNothing(t *testing.T) {
	if got := likeliest(t, "server.json", `{"web": {"port": 80, "timeout": 30, "retries": 3}}`); got != "" {
		t.Errorf("got %q", got)
	}
}
