package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// quarter is a synthetic project shaped like vllm-omni's: for each unit of scale, 60 result
// files a night and 306 rows. Its files have the keys and the size of real ones.
type quarter struct {
	*project
	scale  int
	random *rand.Rand
}

const quarterNights = 84

var quarterEnd = time.Date(2026, time.June, 14, 18, 0, 0, 0, time.UTC)

var (
	quarterSweep   = []int{1, 2, 4, 8, 16, 32}
	quarterGated   = []string{"mean_ttft_ms", "mean_e2el_ms", "mean_audio_rtf", "audio_throughput"}
	quarterMetrics = func() []string {
		metrics := strings.Fields("duration request_throughput output_throughput total_token_throughput " +
			"total_audio_duration_s audio_throughput")
		for _, name := range strings.Fields("ttft_ms tpot_ms itl_ms e2el_ms audio_rtf audio_ttfp_ms audio_duration_s") {
			metrics = append(metrics, "mean_"+name, "median_"+name, "p99_"+name)
		}
		return metrics
	}()
)

const omniTests, diffusionTests, diffusionCases = 9, 6, 5

// The files' texts, as formats.
const (
	omniBaselines = `[{"test_name": "test_omni_%d", "server_params": {"model": "synthetic/omni-%d"}, ` +
		`"benchmark_params": [` + "\n" +
		`{"dataset_name": "random", "num_prompts": [40], "max_concurrency": [1, 2, 4, 8, 16, 32], "baseline": {%s}}]}]`

	diffusionBaselines = `[{"test_name": "test_image_%d", "server_params": %s, "benchmark_params": [%s]}]`

	omniResult = `{"date": %q, "endpoint_type": "openai-chat-omni", "backend": "openai-chat-omni", "label": null, ` +
		`"model_id": "synthetic/omni-%d", "tokenizer_id": "synthetic/omni-%[2]d", ` +
		`"num_prompts": 40, "request_rate": "inf", "burstiness": 1.0, "max_concurrency": %d, ` +
		`"completed": 40, "failed": 0, "total_input_tokens": 10000, "total_output_tokens": 2090, ` +
		`"request_goodput": null, "total_audio_frames": 11505315, "max_output_tokens_per_s": 118.0, ` +
		`"max_concurrent_requests": 2, "rtfx": 0.0, %s}`

	diffusionResult = `  {
    "test_name": "test_image_%d",
    "timestamp": %q,
    "server_params": %s,
    "benchmark_params": {%s},
    "result": {
      "completed_requests": 10,
      "failed_requests": 0,
      %s,
      "stage_durations_mean": {%s},
      "stage_durations_p50": {%s},
      "stage_durations_p99": {%s}
    }
  }`
)

var (
	diffusionStages  = []string{"Pipeline.text_encoder.forward", "Pipeline.diffuse", "Pipeline.vae.decode"}
	diffusionMetrics = []string{
		"duration", "throughput_qps", "latency_mean", "latency_median", "latency_p99", "latency_p95", "latency_p50",
		"peak_memory_mb_max", "peak_memory_mb_mean",
	}
)

func newQuarter(p *project, scale, nights int) *quarter {
	q := &quarter{project: p, scale: scale, random: rand.New(rand.NewPCG(1, 2))}
	q.write("plumbline.toml", "baselines = [\"baselines\"]\nresults = [\"nightly\"]\n")
	var lists, entries []string
	for _, metric := range quarterGated {
		lists = append(lists, fmt.Sprintf("%q: [110, 110, 110, 110, 110, 110]", metric))
	}
	for c := range diffusionCases {
		entries = append(entries, "{"+diffusionEntry(c)+"}")
	}
	for t := range omniTests * scale {
		text := fmt.Sprintf(omniBaselines, t, t/3, strings.Join(lists, ",\n"))
		q.write(fmt.Sprintf("baselines/test_omni_%d.json", t), text)
	}
	for t := range diffusionTests * scale {
		text := fmt.Sprintf(diffusionBaselines, t, diffusionServer(t), strings.Join(entries, ",\n"))
		q.write(fmt.Sprintf("baselines/test_image_%d.json", t), text)
	}
	q.addNights(0, nights)
	return q
}

func diffusionServer(test int) string {
	return fmt.Sprintf(`{"model": "synthetic/image-%d", "serve_args": {"ulysses-degree": 2, `+
		`"cfg-parallel-size": 2, "enable-diffusion-pipeline-profiler": true}}`, test)
}

func diffusionEntry(index int) string {
	return fmt.Sprintf(`"name": "case_%d", "dataset": "random", "task": "t2i", "width": 512, "height": 512, `+
		`"num-inference-steps": 20, "num-prompts": 10, "max-concurrency": 1, `+
		`"enable-negative-prompt": true, `+
		`"baseline": {"throughput_qps": 90, "latency_mean": 110, "peak_memory_mb_mean": 110}`, index)
}

func (q *quarter) readings(separator string, metrics ...string) string {
	parts := make([]string, len(metrics))
	for i, metric := range metrics {
		parts[i] = fmt.Sprintf("%q: %v", metric, 100+2*q.random.NormFloat64())
	}
	return strings.Join(parts, separator)
}

// addNights writes the nights from..to, counted back from the newest.
func (q *quarter) addNights(from, to int) {
	for night := from; night < to; night++ {
		stamp := quarterEnd.AddDate(0, 0, -night).Format("20060102-150405")
		folder := fmt.Sprintf("nightly/%d/tests/dfx/perf/results/", 90000-50*night)
		for t := range omniTests * q.scale {
			for _, concurrency := range quarterSweep {
				name := fmt.Sprintf("result_test_omni_%d_random_%d_40_%s.json", t, concurrency, stamp)
				readings := q.readings(", ", quarterMetrics...)
				q.write(folder+name, fmt.Sprintf(omniResult, stamp, t/3, concurrency, readings))
			}
		}
		for t := range diffusionTests * q.scale {
			var records []string
			for c := range diffusionCases {
				records = append(records, q.diffusionRecord(t, c, stamp))
			}
			name := fmt.Sprintf("diffusion_result_test_image_%d_%s.json", t, stamp)
			q.write(folder+name, "[\n"+strings.Join(records, ",\n")+"\n]")
		}
	}
}

func (q *quarter) diffusionRecord(test, index int, stamp string) string {
	const nextLine = ",\n      "
	stages := func() string { return q.readings(nextLine+"  ", diffusionStages...) }
	entry := strings.ReplaceAll(diffusionEntry(index), ", ", nextLine)
	readings := q.readings(nextLine, diffusionMetrics...)
	server := diffusionServer(test)
	return fmt.Sprintf(diffusionResult, test, stamp, server, entry, readings, stages(), stages(), stages())
}
