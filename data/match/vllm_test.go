package match

import (
	"fmt"
	"strings"
	"testing"
)

const omniBaselines = `[
{"test_name": "test_a", "server_params": {"model": "m"}, "benchmark_params": [
  {"dataset_name": "random", "num_prompts": [4], "max_concurrency": [1],
   "baseline": {"H100": {"audio_rtf": [1]}, "A3": {"audio_rtf": [1]}}},
  {"dataset_name": "random", "num_prompts": [4], "max_concurrency": [1], "extra_body": {"modalities": ["text"]},
   "baseline": {"ttft_ms": [1]}},
  {"dataset_name": "random", "num_prompts": [4], "request_rate": [1.0], "baseline": {"ttft_ms": [1]}},
  {"name": "long_text", "dataset_name": "seed_tts", "random_input_len": 9, "num_prompts": [4], "max_concurrency": [1],
   "baseline": {"ttft_ms": [1]}},
  {"task": "x", "dataset_name": "twin", "num_prompts": [4], "max_concurrency": [1], "baseline": {"ttft_ms": [1]}},
  {"task": "y", "dataset_name": "twin", "num_prompts": [4], "max_concurrency": [1], "baseline": {"ttft_ms": [1]}}]},
{"test_name": "test_a_chunk", "server_params": {"model": "m"}, "benchmark_params": [
  {"dataset_name": "random", "num_prompts": [4], "max_concurrency": [1], "baseline": {"ttft_ms": [1]}}]}]`

func TestOmniResultsFindTheirCase(t *testing.T) {
	const (
		ran     = `"num_prompts": 4, "completed": 4, "model_id": "m", "max_concurrency": 1, "ttft_ms": 7`
		audio   = ran + `, "audio_rtf": 8, "total_audio_frames": 9`
		atRate  = `"num_prompts": 4, "completed": 4, "request_rate": 1.0, "max_concurrency": null, "ttft_ms": 7`
		crashed = `"date": null, "num_prompts": 0, "completed": 0, "baseline": {"ttft_ms": 1}`

		dropped = " c=1 · H100 ttft_ms [] lost a run: Jun 1, "
		unused  = "! 1 run of Jun 1 not used: "
	)
	for _, c := range []struct{ stem, body, want string }{
		{"test_a_random_1_4", audio, "a random c=1 · H100 audio_rtf [8]"},
		{"test_a_random_1_4", ran + `, "total_audio_frames": 0`, "a random text-only c=1 · H100 ttft_ms [7]"},
		{"test_a_910_random_1_4_inna_outna", audio, "a random c=1 · A3 audio_rtf [8]"},
		{"test_a_random_1_4", audio + `, "Hardware": "910"`, "a random c=1 · A3 audio_rtf [8]"},
		{"test_a_chunk_random_1_4", audio, "a_chunk random c=1 · H100 ttft_ms [7]"},
		{"test_a_random_1.0_4", atRate, "a random qps=1.0 · H100 ttft_ms [7]"},
		{"test_a_H100_long_text_seed_tts_1_4_in9_outna", ran, "a long_text c=1 · H100 ttft_ms [7]"},
		{
			"test_a_long_text_seed_tts_1_4_in5_outna", ran,
			"a long_text" + dropped + "its workload differs: the input length is 5, not 9",
		},
		{
			"test_a_chunk_random_1_8", strings.ReplaceAll(ran, "4", "8"),
			"a_chunk random" + dropped + "its workload differs: num_prompts is 8, not 4",
		},
		{
			"test_a_chunk_random_1_4", strings.Replace(ran, `"m"`, `"other"`, 1),
			"a_chunk random c=1 · H100 ttft_ms [7] " +
				"settings changed: server_params.model is m in the file but other in the runs since Jun 1",
		},
		{"test_a_random_1_4", crashed, "a random text-only" + dropped + "it crashed: no request completed"},
		{
			"test_a_twin_1_4", ran,
			unused + "a_twin c=1 n=4 fits no case: it fits 2 cases " +
				"(test_a twin x c=1 in b.json; test_a twin y c=1 in b.json); " +
				"give each entry a name of its own",
		},
		{
			"test_a_other_random_1_4", ran,
			unused + "a_other_random c=1 n=4 fits no case: no baseline file has its test and dataset",
		},
	} {
		files := map[string]string{"result_" + c.stem + "_20260601-120000.json": "{" + c.body + "}"}
		if got := evidence(planOf(t, omniBaselines, files)); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.stem, got, c.want)
		}
	}
}

func TestBuildsDiffusionWorkloadsAndDrift(t *testing.T) {
	const baselines = `[{"test_name": "t", "server_params": {"model": "m", "tp": 2}, "benchmark_params": [
		{"name": "a", "dataset": "r", "width": 512, "num-prompts": 2, "max-concurrency": 1,
		 "baseline": {"latency": 9}}]}]`
	const result = `[{"test_name": "t", "timestamp": %q, "server_params": {"model": "m", "tp": %d}, "benchmark_params":
		{"name": "a", "dataset": "r", "width": %d, "num-prompts": 2, "max-concurrency": 1, "request-rate": "inf"},
		"result": {"completed_requests": 2, "latency": %d}}]`
	files := map[string]string{}
	add := func(folder, stamp string, tp, width, latency int) {
		files[folder+"/diffusion_result_t_"+stamp+".json"] = fmt.Sprintf(result, stamp, tp, width, latency)
	}
	add("2026/11/logs", "20260601-235000", 1, 512, 90)
	add("2026/11/logs", "20260602-001000", 1, 512, 10)
	add("2026/12", "20260602-230000", 1, 256, 3)
	add("2026/13", "20260603-230000", 2, 512, 10)
	add("2026", "20260604-230000", 2, 512, 10)
	add("2026", "20260605-230000", 2, 512, 10)
	add("copy", "20260603-230000", 2, 512, 10)
	r := planOf(t, baselines, files)
	const want = "a latency [10 10 10 10] lost a run: Jun 1, retried later in the same build; " +
		"Jun 2, its workload differs: width is 256, not 512; " +
		"settings changed: server_params.tp: 1 → 2 on Jun 3 (build 13)"
	if got := evidence(r); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := fmt.Sprint(r.Rows()[0].Series().Builds); got != "[Jun 1 (build 11) Jun 3 (build 13) Jun 4 Jun 5]" {
		t.Error(got)
	}
}
