package vllmserve

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// sample is synthetic, with the keys of vllm/benchmarks/serve.py in their order.
const sample = `{"date": "20260601-120000", "endpoint_type": "vllm", "backend": "vllm", "label": null, ` +
	`"model_id": "m", "tokenizer_id": "m", "num_prompts": 40, "request_rate": "inf", "burstiness": 1.0, ` +
	`"max_concurrency": 8, "completed": 40, "failed": 0, "total_input_tokens": 40920, "request_throughput": 2.5, ` +
	`"request_goodput": null, "ttfts": [0.1, 0.2], "p99.9_ttft_ms": 90.5}`

func changed(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }

func with(members string) string { return changed(`"request_rate"`, members+`, "request_rate"`) }

func TestSettingsAreNeverMetrics(t *testing.T) {
	content := with(`"tp": "2", "max_num_seqs": 64, "best_of": 1, "run_number": 3, "framework": "trt"`)
	const run = "2026-06-01 m c=8 n=40 / vllm / framework=trt max_num_seqs=64 tp=2 "
	want := run + "total_input_tokens=40920\n" +
		run + "request_throughput=2.5req/s higher\n" +
		run + "p99.9_ttft_ms=90.5"
	if got := resultstest.Digest("a.json", content, results.Options{}, Format); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatIsRead(t *testing.T) {
	const ramp = `"ramp_up_strategy": "linear", "ramp_up_start_rps": 1, "ramp_up_end_rps": 9`
	resultstest.Check(t, Format, "a.json", map[string]string{
		changed(`"inf"`, `2.0`):                       "m c=8 rate=2 n=40 / vllm",
		changed(`"inf"`, `Infinity`, `: 8`, `: null`): "m rate=inf n=40 / vllm",
		changed(`: 1.0`, `: 0.5`):                     "c=8 burstiness=0.5 n=40",
		changed(`"label": null`, `"label": "fp8"`):    "/ vllm / fp8 ",
		changed(`goodput": null`, `goodput:": 2`):     "request_goodput=2req/s higher",
		changed(`"failed": 0`, `"failed": 2`):         "2 of its requests failed",
		changed(`"completed": 40`, `"completed": 39`): "only 39 of 40 requests completed",
		changed(`"20260601-120000"`, `"soon"`):        `! skipped: "soon" is not a date`,
		changed(`"completed"`, `"done"`):              "! skipped: it lacks the model_id, completed or",

		with(ramp): "c=8 linear=1..9 n=40",
		with(`"input_len": "128", "output_len": "64"`):     "m in=128 out=64 c=8 n=40 / vllm total",
		with(`"build": "7", "gpu": "L4", "note": "rainy"`): "2026-06-01 7 m c=8 n=40 / vllm L4 total",
		with(`"max_concurrency": 4`):                       `"max_concurrency" is there twice`,
		sample + "\n" + changed(`: 8`, `: 16`):             "=90.5\n2026-06-01 m c=16 n=40",
		"[" + sample + "," + changed(`: 8`, `: 16`) + "]":  "=90.5\n2026-06-01 m c=16 n=40",
		sample + "\n" + sample[:200]:                       "=90.5\n! skipped 1 line (line 2: the JSON ends too early",
		sample[:200]:                                       "! skipped: line 1, column 201: the JSON ends too early",
		"":                                                 "! skipped: the file is empty",
	})
}

func FuzzServe(f *testing.F) { resultstest.Fuzz(f, Format, "a.json", sample, sample+"\n"+sample) }
