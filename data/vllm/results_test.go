package vllm

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

const (
	omniResultName = "result_test_a_random_1_4_20260601-120000.json"
	omniResult     = `{"date": "20260601-120000", "model_id": "m", "num_prompts": 4, "max_concurrency": 1,
		"request_rate": "inf", "completed": 4, "failed": 0, "mean_ttft_ms": "5", "mean_itl_ms": NaN}`

	diffusionResultName = "diffusion_result_b_20260601-120000.json"
	diffusionResult     = `[{"test_name": "test_b", "timestamp": "20260601-120000", "server_params": {"model": "m"},
		"benchmark_params": {"name": "a", "dataset": "r", "num-prompts": 2, "max-concurrency": 1},
		"result": {"completed_requests": 1, "failed_requests": 0, "latency_mean": 3}}]`
)

func TestOmniResultsAreRead(t *testing.T) {
	const run = "2026-06-01 m a_random c=1 n=4 "
	changed := func(from, to string) string { return strings.Replace(omniResult, from, to, 1) }
	resultstest.Check(t, Results, omniResultName, map[string]string{
		omniResult:                             run + "mean_ttft_ms=5\n" + run + "mean_itl_ms=NaN",
		changed(`"failed": 0`, `"failed": 1`):  "1 of its requests failed",
		changed("mean_itl_ms", "mean_ttft_ms"): "a metric twice",
		changed("mean_itl_ms", "failed"):       `the key "failed" is there twice`,
	})
	resultstest.Check(t, Results, "renamed.json", map[string]string{omniResult: "says which test ran"})
}

func TestDiffusionResultsAreRead(t *testing.T) {
	const want = "2026-06-01 m b a c=1 latency_mean=3 only 1 of 2 requests completed"
	resultstest.Check(t, Results, "d.json", map[string]string{
		diffusionResult:                     want,
		strings.Trim(diffusionResult, "[]"): want,
		"[{}, " + diffusionResult[1:]:       want + "\n! skipped: record 1: it has no test_name",
	})
	resultstest.Check(t, Results, diffusionResultName, map[string]string{"[]": "it holds no runs"})
}

func TestResultNamesGiveTheirDate(t *testing.T) {
	for name, want := range map[string]string{
		omniResultName: "2026-06-01",
		"benchmark_results_b_20260602-120000 (1).JSON": "2026-06-02",
		"result_a_20260631-120000.json":                "",
	} {
		if date, isResult := (Results).ReadName(name); !isResult || date.String() != want {
			t.Errorf("%s: %v, %v", name, date, isResult)
		}
	}
	if _, isResult := (Results).ReadName("test_a_20260601-120000.json"); isResult {
		t.Error("a name without the runner's prefix was taken for a result's")
	}
}

func FuzzOmni(f *testing.F) { resultstest.Fuzz(f, Results, omniResultName, omniResult) }

func FuzzDiffusion(f *testing.F) {
	resultstest.Fuzz(f, Results, diffusionResultName, diffusionResult)
}
