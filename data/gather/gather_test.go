package gather

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plumbline/data/config"
	"plumbline/data/render/cli"
	"plumbline/model/explain"
	"plumbline/model/review"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// planOf plans baselines against result files, given by name.
func planOf(t *testing.T, baselines string, files map[string]string) *review.Review {
	t.Helper()
	dir := t.TempDir()
	files["../b.json"] = baselines
	for name, content := range files {
		path := filepath.Join(dir, "results", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	request := Request{Config: &config.Config{}, Inputs: config.Inputs{Baselines: []string{filepath.Join(dir, "b.json")}, Results: []string{filepath.Join(dir, "results")}}}
	documents, err := request.Documents()
	if err != nil {
		t.Fatal(err)
	}
	r, err := Plan(context.Background(), request, documents, RowsOnly)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// evidence spells the rows that have runs, and the warnings.
func evidence(r *review.Review) string {
	var lines []string
	for _, row := range r.Rows() {
		if len(row.Series().Values)+len(row.Drops()) > 0 {
			lines = append(lines, fmt.Sprint(row.Title(), " ", row.Series().Values, " ", strings.Join(explain.Concerns(row), "; ")))
		}
	}
	for _, warning := range r.Warnings {
		lines = append(lines, "! "+warning.Message)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

const omniBaselines = `[
{"test_name": "test_a", "server_params": {"model": "m"}, "benchmark_params": [
  {"dataset_name": "random", "num_prompts": [4], "max_concurrency": [1], "baseline": {"H100": {"audio_rtf": [1]}, "A3": {"audio_rtf": [1]}}},
  {"dataset_name": "random", "num_prompts": [4], "max_concurrency": [1], "extra_body": {"modalities": ["text"]}, "baseline": {"ttft_ms": [1]}},
  {"dataset_name": "random", "num_prompts": [4], "request_rate": [1.0], "baseline": {"ttft_ms": [1]}},
  {"name": "long_text", "dataset_name": "seed_tts", "random_input_len": 9, "num_prompts": [4], "max_concurrency": [1], "baseline": {"ttft_ms": [1]}},
  {"task": "x", "dataset_name": "twin", "num_prompts": [4], "max_concurrency": [1], "baseline": {"ttft_ms": [1]}},
  {"task": "y", "dataset_name": "twin", "num_prompts": [4], "max_concurrency": [1], "baseline": {"ttft_ms": [1]}}]},
{"test_name": "test_a_chunk", "server_params": {"model": "m"}, "benchmark_params": [
  {"dataset_name": "random", "num_prompts": [4], "max_concurrency": [1], "baseline": {"ttft_ms": [1]}}]}]`

func TestOmniResultsFindTheirCase(t *testing.T) {
	const ran = `"num_prompts": 4, "completed": 4, "model_id": "m", "max_concurrency": 1, "ttft_ms": 7`
	const audio = ran + `, "audio_rtf": 8, "total_audio_frames": 9`
	for _, c := range []struct{ stem, body, want string }{
		{"test_a_random_1_4", audio, "a random c=1 · H100 audio_rtf [8]"},
		{"test_a_random_1_4", ran + `, "total_audio_frames": 0`, "a random text-only c=1 · H100 ttft_ms [7]"},
		{"test_a_910_random_1_4_inna_outna", audio, "a random c=1 · A3 audio_rtf [8]"},
		{"test_a_random_1_4", audio + `, "Hardware": "910"`, "a random c=1 · A3 audio_rtf [8]"},
		{"test_a_chunk_random_1_4", audio, "a_chunk random c=1 · H100 ttft_ms [7]"},
		{"test_a_random_1.0_4", `"num_prompts": 4, "completed": 4, "request_rate": 1.0, "max_concurrency": null, "ttft_ms": 7`, "a random qps=1.0 · H100 ttft_ms [7]"},
		{"test_a_H100_long_text_seed_tts_1_4_in9_outna", ran, "a long_text c=1 · H100 ttft_ms [7]"},
		{"test_a_long_text_seed_tts_1_4_in5_outna", ran, "a long_text c=1 · H100 ttft_ms [] dropped: Jun 1, its workload differs: the input length is 5, not 9"},
		{"test_a_chunk_random_1_8", strings.ReplaceAll(ran, "4", "8"), "a_chunk random c=1 · H100 ttft_ms [] dropped: Jun 1, its workload differs: num_prompts is 8, not 4"},
		{"test_a_chunk_random_1_4", strings.Replace(ran, `"m"`, `"other"`, 1), "a_chunk random c=1 · H100 ttft_ms [7] drift: server_params.model is m in the file but other in the runs since Jun 1"},
		{"test_a_random_1_4", `"date": null, "num_prompts": 0, "completed": 0, "baseline": {"ttft_ms": 1}`, "a random text-only c=1 · H100 ttft_ms [] dropped: Jun 1, it crashed: no request completed"},
		{"test_a_twin_1_4", ran, "! 1 run of Jun 1 not used: a_twin c=1 n=4 fits no case: it fits 2 cases (test_a twin x c=1; test_a twin y c=1); give each entry a name of its own"},
		{"test_a_other_random_1_4", ran, "! 1 run of Jun 1 not used: a_other_random c=1 n=4 fits no case: no baseline file has its test and dataset"},
	} {
		if got := evidence(planOf(t, omniBaselines, map[string]string{"result_" + c.stem + "_20260601-120000.json": "{" + c.body + "}"})); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.stem, got, c.want)
		}
	}
}

func TestBuildsDiffusionWorkloadsAndDrift(t *testing.T) {
	const baselines = `[{"test_name": "t", "server_params": {"model": "m", "tp": 2}, "benchmark_params": [{"name": "a", "dataset": "r", "width": 512, "num-prompts": 2, "max-concurrency": 1, "baseline": {"latency": 9}}]}]`
	files := map[string]string{}
	add := func(folder, stamp string, tp, width, latency int) {
		files[folder+"/diffusion_result_t_"+stamp+".json"] = fmt.Sprintf(`[{"test_name": "t", "timestamp": %q, "server_params": {"model": "m", "tp": %d}, "benchmark_params":
			{"name": "a", "dataset": "r", "width": %d, "num-prompts": 2, "max-concurrency": 1, "request-rate": "inf"}, "result": {"completed_requests": 2, "latency": %d}}]`, stamp, tp, width, latency)
	}
	add("2026/11/logs", "20260601-235000", 1, 512, 90)
	add("2026/11/logs", "20260602-001000", 1, 512, 10)
	add("2026/12", "20260602-230000", 1, 256, 3)
	add("2026/13", "20260603-230000", 2, 512, 10)
	add("2026", "20260604-230000", 2, 512, 10)
	add("2026", "20260605-230000", 2, 512, 10)
	add("copy", "20260603-230000", 2, 512, 10)
	r := planOf(t, baselines, files)
	want := "a latency [10 10 10 10] dropped: Jun 1, retried later in the same build; Jun 2, its workload differs: width is 256, not 512; drift: server_params.tp: 1 → 2 on Jun 3 (build 13)"
	if got := evidence(r); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := fmt.Sprint(r.Rows()[0].Series().Builds); got != "[Jun 1 (build 11) Jun 3 (build 13) Jun 4 Jun 5]" {
		t.Error(got)
	}
}

func TestTablesThatOverlapOrStateUnits(t *testing.T) {
	const baselines, header = `{"m": {"c": {"Latency": 9, "tokens_per_s": 9}}}`, "date,model,config,"
	for want, files := range map[string]map[string]string{
		"c Latency [1 1 2]":    {"a.csv": header + "latency\n2026-06-01,m,c,1\n2026-06-01,m,c,1\n", "b.csv": header + "score,latency\n2026-06-01,m,c,5,1\n2026-06-01,m,c,5,1\n2026-06-02,m,c,5,2\n"},
		"c Latency [1 1]":      {"1/a.csv": header + "latency\n2026-06-01,m,c,1\n", "2/a.csv": header + "latency\n2026-06-01,m,c,1\n"},
		"c tokens_per_s [100]": {"a.csv": header + "metric,value,unit\n2026-06-01,m,c,tokens_per_s,6000,tokens/min\n"},
		"c Latency [] dropped": {"a.csv": header + "metric,value,unit\n2026-06-01,m,c,latency,990,us\n2026-06-02,m,c,latency,1.01,\n"},
	} {
		if got := evidence(planOf(t, baselines, files)); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheOrderOfFilesAndLinesNeverChangesAPlan(t *testing.T) {
	const baselines = `{"m": {"a": {"latency_ms": 100, "qps": 100}, "b": {"latency_ms": 100}}}`
	rapid.Check(t, func(r *rapid.T) {
		line := rapid.Custom(func(r *rapid.T) string {
			day := rapid.IntRange(1, 12).Draw(r, "day")
			build := rapid.SampledFrom([]string{"", fmt.Sprint(day, 0), fmt.Sprint(day, 1)}).Draw(r, "build")
			return fmt.Sprintf("2026-06-%02d,%s,m,%s,%s,%v\n", day, strings.ReplaceAll(build, " ", ""), rapid.SampledFrom([]string{"a", "b"}).Draw(r, "config"),
				rapid.SampledFrom([]string{"latency_ms", "qps"}).Draw(r, "metric"), rapid.Float64Range(1, 200).Draw(r, "value"))
		})
		// Values are distinct, since an equal line in another file is by design a copy.
		lines := rapid.SliceOfNDistinct(line, 1, 80, func(l string) string { return l[strings.LastIndexByte(l, ','):] }).Draw(r, "lines")
		plan := func(lines []string, fileCount int) string {
			files := map[string]string{}
			for i, l := range lines {
				name := fmt.Sprint(i%fileCount, ".csv")
				if files[name] == "" {
					files[name] = "date,build,model,config,metric,value\n"
				}
				files[name] += l
			}
			return string(cli.Plan(planOf(t, baselines, files), cli.JSON))
		}
		if one, other := plan(lines, 1), plan(rapid.Permutation(lines).Draw(r, "shuffled"), rapid.IntRange(1, 4).Draw(r, "files")); one != other {
			r.Fatalf("the plans differ:\n%s\n%s", one, other)
		}
	})
}
