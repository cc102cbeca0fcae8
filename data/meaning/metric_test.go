package meaning

import (
	"strings"
	"testing"

	"plumbline/model"
)

func TestNamesThatGiveADirection(t *testing.T) {
	for want, metrics := range map[model.Direction]string{
		model.Higher: `throughput_qps rtfx tokens_per_s tokens_per_second images_per_minute MB/s tok/s tokens_s fps
			throughput_mb_s requestGoodput audio_throughput max_output_tokens_per_s total_token_throughput
			tokens/s/gpu tokens_per_sec_per_gpu tokens_per_gpu_per_second i/s it/s ops/ms GiB/s queries_sec msgs_s
			prefill_tokens_per_second train_samples_per_second transactions_per_second read_iops write_mb_per_s
			bandwidth_gbps speedup tflops throughput_per_gpu instructions_per_cycle bytes_per_second
			accuracy top1_accuracy accuracy_pct f1_score recall_at_10 bleu psnr_db ms_ssim
			hit_rate cache_hit_ratio hit-ratio success_rate pass_rate draft_acceptance_rate availability`,
		model.Lower: `mean_audio_rtf latency_p99 p50_seconds total_s wall_seconds peak_memory_mb_min peak_memory_mb_mean
			ttfc
			p99_audio_ttfp_ms latency_std_dev mean_e2el_ms ns/op B/op allocs/op sec/op L1-miss-ns/op ms_per_token s/it
			time runtime duration elapsed instructions cycles wall_time cpu_time real_time elapsed_time compile_time
			build_duration time_to_first_token time_per_output_token_ms time_between_tokens_ms per_token_latency
			first_token_s decode_per_token_ms seconds_per_image cycles_per_byte cycles_per_instruction epoch_time
			instructions_retired cpu-cycles cache_hit_latency_ms gc_pause_ms replication_lag lock_wait_time rtt jitter
			memory memory_usage peak_rss max_rss_kb heap_bytes allocations binary_size cost_per_request
			file_size_bytes request_duration_med request_duration_p(95) http_req_duration_p(99.9) response_time_95%
			compile_time_instruction_count memory_q3 duration_95th_percentile min_s median_ns/op
			errors_per_second timeouts_per_minute dropped_frames_per_sec failed_requests_per_second errors_s stalls/s
			page_faults_per_sec retransmits/s deadlocks_per_hour error_rate error_count errors_per_request miss_rate
			cache-misses branch_misses packet_loss_pct timeout_rate drop_rate val_loss perplexity wer mean_rmsd`,
	} {
		for metric := range strings.FieldsSeq(metrics) {
			if got := Direction(metric); got != want {
				t.Errorf("%s: %q, want %q", metric, got, want)
			}
		}
	}
}

func TestNamesThatGiveNone(t *testing.T) {
	const metrics = `audio_duration_s mean_audio_duration_s generated_audio_seconds title score score_min batch_size
		total_output_tokens tokens_per_request bytes_per_token bytes_per_cycle requests_per_error completed
		memory_throughput memory_bandwidth memory_bandwidth_gbps memory_gb_s memory_efficiency memory_clock_mhz
		memory_hit_rate latency_speedup latency_reduction_pct latency_improvement time_saved_ms memory_savings
		latency_ratio latency_score latency_samples latency_budget_ms latency_at_100_qps error_qps error_reduction
		requests_under_100_ms_pct ttft_slo_attainment frames_within_16_ms error_free_rate error_budget_remaining
		false_hit_rate stale_hit_rate jank_frames_per_sec incorrect_tokens_per_s usable_memory requests_in_time
		error_detection_rate free_memory_mb memory_available_bytes gpu_utilization gpu_memory_utilization cpu_percent
		idle_time uptime_seconds mtbf_hours time_between_failures_s mean_time_to_failure cache_ttl_s battery_life_hours
		timeout_s init-timeout start_time timestamp_ms time_steps runtime_version real_time_factor requests_us_east
		throughput_drop_pct throughput_stddev throughput_loss throughput_ratio accuracy_drop bandwidth_used
		widgets_per_second context_switches_per_sec gcs/s interrupts_s alloc_mb_per_s swap_mb_s slow_queries_per_second
		skipped_frames_per_second log_bytes_per_second cycles_per_second gc_ms_per_s audio_s_per_s token_s ops_ms
		tokens_per_gpu_hour requests_per_cpu_second rate_limit_hits request_rate compression_ratio gflops precision
		http_500_rps http_5xx_per_second status_429_qps file_size input_file_size_bytes Megabytes`
	for metric := range strings.FieldsSeq(metrics) {
		if got := Direction(metric); got != "" {
			t.Errorf("%s: %q, want none", metric, got)
		}
	}
}

func TestOnlyTellingNamesMarkAMetric(t *testing.T) {
	for name, want := range map[string]bool{
		"TTFT (ms)": true, "memory_bandwidth": true, "widgets_per_second": true, "allocs/op": true,
		"time": false, "runtime": false, "errors": false, "": false,
	} {
		if got := IsMetric(name); got != want {
			t.Errorf("%q: %v", name, got)
		}
	}
}

func FuzzDirectionOf(f *testing.F) {
	for _, seed := range []string{"", "/", "per_s", "a/b/", "%", "tokens_per_gpu_per_second"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, metric string) {
		if got := Direction("free_" + metric); got != "" {
			t.Errorf("free_%s: %q", metric, got)
		}
		Direction(metric)
	})
}

func TestATotalThatGrowsWithThroughputHasNoDirection(t *testing.T) {
	for want, metrics := range map[model.Direction]string{
		"": `http_reqs http_reqs_count iterations data_received data_sent_bytes requests total_requests bytes_read
			transfer_mb total_input_tokens total_output_tokens total_audio_duration_s
			gc_time_ms gc.time total_gc_time_ms gc_pause_total_ms gc_count total_alloc_bytes total_allocations
			process_cpu_seconds_total total_cpu_time total_wait_ms http_req_duration_sum http_req_duration_count
			ttft_ms_sum cumulative_latency_ms request_duration_seconds_count`,
		model.Lower: `total_s total_time total_duration_ms total_latency_ms total_memory_mb total_errors error_count
			gc_pause_ms gc_time_p99_ms gc_time_mean_ms gc_time_ms_per_request total_alloc_bytes_per_op cpu_time_s
			allocated_bytes total_cycles http_req_duration_avg`,
	} {
		for metric := range strings.FieldsSeq(metrics) {
			if got := Direction(metric); got != want {
				t.Errorf("%s: %q, want %q", metric, got, want)
			}
		}
	}
}
