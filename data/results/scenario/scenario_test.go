package scenario

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// sample is synthetic, with the keys that ScenarioResults.to_dict writes. Its requests take 10 and 30 ms a token.
const sample = `{"scenario_name": "ramp", "engine_name": "VLLMClient", "timestamp": 1780315200.75,
 "requests": [{"success": true, "ttft_ms": 20, "total_ms": 120, "output_tokens": 11},
  {"success": true, "ttft_ms": 40, "total_ms": 70, "output_tokens": 1},
  {"success": false, "ttft_ms": 0, "total_ms": 9000, "output_tokens": 0},
  {"success": false, "ttft_ms": 0, "total_ms": 9000, "output_tokens": 0}],
 "metrics": {"ttft": {"p50": 30, "p95": 39},
  "throughput": {"total_requests": 4, "successful_requests": 2, "failed_requests": 2, "tokens_per_sec": 100}},
 "run_metadata": {"model": "m", "engine": "sglang", "engine_variant": "sglang"}}`

func changed(from, to string) string { return strings.Replace(sample, from, to, 1) }

func TestMetrics(t *testing.T) {
	var want []string
	for _, reading := range []string{"ttft_p50_ms=30", "ttft_p95_ms=39", "tpot_p95_ms=29", "tokens_per_second=100"} {
		want = append(want, "2026-06-01 m ramp / sglang "+reading+" 50% failed")
	}
	got := resultstest.Digest("a.json", sample, results.Options{MaxFailedPct: 50}, Format)
	if got != strings.Join(want, "\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestWhatIsRead(t *testing.T) {
	resultstest.Check(t, Format, "a.json", map[string]string{
		sample: "2 of its requests failed",
		changed(`_variant": "sglang"`, `_variant": "sglang-ngram"`):     "m ramp / sglang-ngram ",
		changed(`, "engine": "sglang", "engine_variant": "sglang"`, ``): "m ramp / vllm ",
		changed(`"ttft": {`, `"first": {`):                              "! skipped: it is a scenario file without",
		changed(`"timestamp"`, `"schema_version": 3, "timestamp"`):      "it is version 3 of its",
		sample[:90]: "the JSON ends too early",
	})
	const manifest = `{"model": "m", "tasks": [{"scenario_name": "ramp", "engine": "vllm", "status": "completed"}]}`
	if got := resultstest.Digest("matrix_manifest_1.json", manifest, results.Options{}, Format); got != "" {
		t.Errorf("a manifest gives %s", got)
	}
}

func FuzzScenario(f *testing.F) { resultstest.Fuzz(f, Format, "a.json", sample) }
