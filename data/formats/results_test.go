package formats

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

func TestOtherFilesAreNoResults(t *testing.T) {
	for name, content := range map[string]string{
		"a.log":     "[INFO] the model is up, config: x\n",
		"meta.json": `{"agent": {"id": 1}}`,
		"gpu.csv":   "timestamp,memory_used_mib\n2026-06-01,7\n",
		"plan.csv":  "id,model,config,metric,pointer\n",
		"a.png":     "\x89PNG\r\n\x1a\n\x00\x00",
		"empty.txt": "",

		"bench.stderr":          "",
		"bench.log":             "[INFO] started",
		"benchmark_errors.json": "[]",
		"lint-results.json":     "[]",
		"output.json":           `{"Action": "output", "Package": "p", "Output": "PASS\n"}`,
	} {
		if got := resultstest.Digest(name, content, results.Options{}, Results()...); got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAHarnessComesBeforeATable(t *testing.T) {
	// On one line, and with these keys, this is a table of JSON Lines too.
	const content = `{"date": "20260601-120000", "num_prompts": 4, "completed": 4, "model_id": "m", "ttft_ms": 5}`
	got := resultstest.Digest("result_test_a_random_1_4_20260601-120000.json", content, results.Options{}, Results()...)
	if want := "2026-06-01 m a_random c=1 n=4 ttft_ms=5"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheRunnersResultsAndTablesStayTheirOwn(t *testing.T) {
	const run = `{"date": "20260601-120000", "num_prompts": 4, "completed": 4, "model_id": "m", "request_throughput": 5`
	const row = run + `, "model": "a", "config": "b"}` + "\n"
	for _, c := range []struct{ name, content, want string }{
		{"vllm-infqps-m-20260601-120000.json", run + "}", "m rate=inf n=4 request_throughput=5req/s"},
		{"result_test_a_random_1_4_20260601-120000.json", run + "}", "m a_random c=1 n=4 request_throughput=5"},
		{"renamed.json", run + `, "test_name": "test_a"}`, "m a n=4 request_throughput=5"},
		{"renamed.json", run + `, "total_audio_frames": 9}`, "give it back the name that the runner wrote"},
		{"table.jsonl", row + row, "a b request_throughput=5"},
	} {
		got := resultstest.Digest(c.name, c.content, results.Options{}, Results()...)
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnEarlyVLLMResultIsNotTheRunners(t *testing.T) {
	const content = `{"backend": "vllm", "version": "N/A", "model_id": "m", "num_prompts": 4, "completed": 4,
		"request_inthroughput": 5}`
	got := resultstest.Digest("a.json", content, results.Options{}, Results()...)
	if want := "m rate=inf n=4 / vllm request_throughput=5req/s higher"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestARemnantIsNamedIfItsNameIsAResults(t *testing.T) {
	const unbuilt = `{"Action": "output", "Package": "p", "Output": "FAIL\tp [build failed]\n"}`
	for _, c := range []struct{ name, content, want string }{
		{"output.txt", "", "the file is empty"},
		{"SortBenchmarks.txt", "\n", "the file is empty"},
		{"jmh-result.json", "[\n]\n\n", "it holds no measurement"},
		{"results-2026-06-01.json", "{}", "it holds no measurement"},
		{"bench.json", `{"context": {"date": "2026-`, "cut short"},
		{"bench.json", unbuilt, "it has no whole benchmark line"},
	} {
		got := resultstest.Digest(c.name, c.content, results.Options{}, Results()...)
		if !strings.HasPrefix(got, "! skipped") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %s", c.name, got, c.want)
		}
	}
}
