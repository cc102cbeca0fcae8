package formats

import (
	"errors"
	"strings"
	"testing"

	"plumbline/data/baseline"
)

func TestResultsAreNoBaselines(t *testing.T) {
	for harness, content := range map[string]string{
		"pytest-benchmark":      `{"machine_info": {"cpu": {"count": 8}}, "benchmarks": []}`,
		"BenchmarkDotNet":       `{"HostEnvironmentInfo": {"ChronometerFrequency": {"Hertz": 9}}, "Benchmarks": []}`,
		"SGLang diffusion dump": `{"total_duration_ms": 9, "denoise_steps_ms": [], "memory": {"end": {"peak_mb": 5}}}`,
		"JMH":                   `[{"jmhVersion": "1.37"}]`,
		"Bencher Metric Format": `{"sort": [{"measures": {"latency": {"value": 2}}}]}`,
	} {
		_, err := Baselines().Parse("a.json", "a.json", []byte(content))
		if !errors.Is(err, baseline.ErrNotBaseline) || !strings.Contains(err.Error(), "results ("+harness+")") {
			t.Errorf("%s: got %v", harness, err)
		}
	}
}

func TestBaselinesInBenchersShapeAreReadWithAWarning(t *testing.T) {
	for content, want := range map[string]int{
		`{"sort": {"latency": {"value": 2}}}`:                 1,
		`{"sort": {"speed": {"value": 2, "lower_value": 1}}}`: 1,
		`{"chat": {"short": {"value": 2}}}`:                   0,
		`{"chat": {"latency": {"p50_ms": 2}}}`:                0,
	} {
		document, err := Baselines().Parse("a.json", "a.json", []byte(content))
		if err != nil {
			t.Fatal(err)
		}
		if got := baseline.LikeResults([]*baseline.Document{document}); len(got) != want {
			t.Errorf("%s: got %v", content, got)
		}
	}
}
