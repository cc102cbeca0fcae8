package sglangserve

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// sample is synthetic, with the keys of python/sglang/bench_serving.py in their order.
const sample = `{"tag": null, "backend": "sglang", "dataset_name": "random", "request_rate": Infinity, ` +
	`"max_concurrency": 8, "sharegpt_output_len": null, "random_input_len": 1024, "random_output_len": 128, ` +
	`"random_range_ratio": 0.0, "server_info": {"model_path": "m", "tp_size": 1, "random_seed": 5}, ` +
	`"completed": 4, "output_throughput": 900.5, "p99_ttft_ms": 80, "concurrency": 7.6, "accept_length": null}` + "\n"

func changed(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }

func TestSettingsAreNeverMetrics(t *testing.T) {
	const run = "2026-06-01 m random in=1024 out=128 c=8 / sglang "
	want := run + "output_throughput=900.5tok/s higher\n" + run + "p99_ttft_ms=80\n" + run + "concurrency=7.6"
	if got := resultstest.Digest("2026-06-01.jsonl", sample, results.Options{}, Format); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatIsRead(t *testing.T) {
	const server = `{"model_path": "m", "tp_size": 1, "random_seed": 5}`
	resultstest.Check(t, Format, "a.jsonl", map[string]string{
		sample + changed(`: 8,`, `: 16,`):                     "=7.6\nm random in=1024 out=128 c=16 /",
		changed(`"tag": null`, `"tag": "fp8"`):                "m fp8 random in=1024",
		changed(`Infinity`, `"trace"`):                        "c=8 rate=trace /",
		changed(`"random",`, `"sharegpt",`):                   "m sharegpt c=8 /",
		changed(`ratio": 0.0`, `ratio": 0.5`):                 "out=128 range=0.5 c=8",
		changed(`"tp_size": 1`, `"tp_size": 4`):               "/ sglang / tp=4 ",
		changed(server, `null`):                               "default random",
		changed(server, `{"decode": [`+server+`]}`):           "m random",
		changed(`"p99_ttft_ms"`, `"median_ttft"`):             "median_ttft=80ms lower",
		changed(`"completed": 4`, `"completed": 0`):           "it crashed",
		changed(`null}`, `null, "errors": ["","","","",""]}`): "only 4 of 5 requests completed",
		changed(`"output_throughput"`, `"speed"`):             "! skipped: it lacks bench_serving's settings",
		sample[:150] + "\n" + sample:                          "=7.6\n! skipped 1 line (line 1:",
		sample[:150]:                                          "the JSON ends too early",
		"":                                                    "! skipped: the file is empty",
	})
	resultstest.Check(t, Format, "sglang_0601_5_1024_128.jsonl", map[string]string{
		sample: "only 4 of 5 requests completed",
	})
}

func FuzzServing(f *testing.F) { resultstest.Fuzz(f, Format, "a.jsonl", sample, sample+sample) }

func TestFewerRequestsThanBeforeDropARunUntilTheyAreTheRule(t *testing.T) {
	fewer := changed(`"completed": 4`, `"completed": 3`)
	for times, isDropped := range map[int]bool{1: true, 4: true, 5: false} {
		got := resultstest.Digest("a.jsonl", sample+strings.Repeat(fewer, times), results.Options{}, Format)
		if strings.Contains(got, "only 3 requests completed, and 4 before") != isDropped {
			t.Errorf("%d runs give\n%s", times, got)
		}
	}
}
