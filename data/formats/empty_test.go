package formats

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

func TestRepliesThatAreEmptyOrFarTooShortDropARun(t *testing.T) {
	const (
		served = `"completed": 2, "request_throughput": 9, `
		vllm   = `{"model_id": "m", "output_len": "100", "num_prompts": 2, ` + served
		sglang = `{"backend": "b", "dataset_name": "random", "request_rate": 1, "random_output_len": 100, ` + served
		omni   = `{"test_name": "t", "total_output_tokens": 0, "num_prompts": 2, ` + served
	)
	for content, want := range map[string]string{
		vllm + `"total_output_tokens": 0}`:                                           "were empty",
		vllm + `"total_output_tokens": 2}`:                                           "under a tenth of the 100 tokens",
		vllm + `"total_output_tokens": 100, "output_lens": [0, 100]}`:                "1 of its requests failed",
		vllm + `"total_output_tokens": 60, "errors": ["", ""]}`:                      "",
		sglang + `"total_output_tokens": 200, "total_output_tokens_retokenized": 0}`: "were empty",
		sglang + `"total_output_tokens": 200, "errors": ["", "refused"]}`:            "1 of its requests failed",
		omni + `"total_audio_frames": 0}`:                                            "were empty",
		omni + `"total_audio_frames": 9}`:                                            "",
	} {
		runs, warnings := results.Read("a.json", []byte(content), Results(), results.Options{})
		if len(runs) == 0 || !strings.Contains(runs[0].Failure, want) || want == "" && runs[0].Failure != "" {
			t.Errorf("%s gives\n%s", content, resultstest.Spell(runs, warnings))
		}
	}
}

func TestRepliesFarShorterThanOnEarlierDaysDropARun(t *testing.T) {
	run := func(day, tokens string) string {
		return `{"model_id": "m", "num_prompts": 1, "completed": 1, "request_throughput": 9, ` +
			`"date": "2026-06-0` + day + `", "total_output_tokens": ` + tokens + "}\n"
	}
	for lines, want := range map[string]int{
		run("1", "128") + run("2", "1") + run("3", "1"):                   2,
		run("1", "128") + run("2", "100"):                                 0,
		run("1", "128") + run("2", "128") + run("2", "1") + run("3", "1"): 0,
	} {
		got := resultstest.Digest("a.jsonl", lines, results.Options{}, Results()...)
		if strings.Count(got, "tokens=1 its replies fell from 128") != want {
			t.Errorf("%s gives\n%s", lines, got)
		}
	}
}
