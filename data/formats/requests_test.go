package formats

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// Each synthetic run has lost one request of four.
var partialRuns = map[string]string{
	"result_test_a_random_1_4_20260601-120000.json": `{"num_prompts": 4, "completed": 3, "failed": 1, "ttft_ms": 5}`,
	"diffusion_result_a_20260601-120000.json": `[{"test_name": "a", "server_params": {"model": "m"},
		"benchmark_params": {"dataset": "random", "num-prompts": 4, "max-concurrency": 1},
		"result": {"completed_requests": 3, "failed_requests": 1, "latency_mean": 5}}]`,
	"matrix.json": `{"schema": 1, "results": [
		{"case": "a", "status": "FAIL", "attempted": 4, "succeeded": 3, "failed": 1, "p50_seconds": 9}]}`,
	"wide.csv": "model,config,requests,failed,ttft_ms\nm,c,4,1,5\n",
	"requests.csv": "run,status,ttft_ms,total_ms,output_tokens\n" +
		"a,error,,,\na,ok,5,9,3\na,ok,5,9,3\na,ok,5,9,3\n",
}

func TestEveryFormatThatCountsRequestsAllowsForFailures(t *testing.T) {
	for name, content := range partialRuns {
		within := resultstest.Digest(name, content, results.Options{MaxFailedPct: 25}, Results()...)
		if !strings.HasSuffix(within, " 25% failed") {
			t.Errorf("%s does not count: %s", name, within)
		}
		found, _ := results.Read(name, []byte(content), Results(), results.Options{MaxFailedPct: 24})
		if len(found) == 0 || found[0].Failure == "" {
			t.Errorf("%s is not dropped", name)
		}
	}
}
