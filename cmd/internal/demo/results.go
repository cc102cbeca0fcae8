package demo

import (
	"fmt"
	"math"
	"strings"
	"time"
)

const usualNoise = 0.012

var newestNight = time.Date(2026, time.June, 14, 18, 0, 0, 0, time.UTC)

const (
	sweepResult = `{"date": %q, "model_id": %q, "num_prompts": %d, "request_rate": "inf", "max_concurrency": %d, ` +
		`"completed": %d, "failed": 0, %s}`
	crashedResult = `{"date": null, "num_prompts": 0, "completed": 0, "failed": 0, ` +
		`"median_audio_ttfp_ms": 0, "median_audio_rtf": 0, "audio_throughput": 0}`
	diffusionResult = `{"test_name": %q, "timestamp": %q, "commit_sha": %q, "server_params": %s, ` +
		`"benchmark_params": {%s}, "result": {"completed_requests": %d, "failed_requests": 0, %s}}`
)

func buildOf(night int) int { return 9000 + 37*(nights-night) }

func timeOf(night int) time.Time { return newestNight.AddDate(0, 0, -night) }

func stampOf(night int) string { return timeOf(night).Format("20060102-150405") }

func resultPath(stem string, night int) string {
	return fmt.Sprintf("nightly/%d/%s_%s.json", buildOf(night), stem, stampOf(night))
}

func (p *project) addResults(s scenario, night int) {
	var runs []string
	for _, w := range s.cases {
		if w.isSweep() {
			p.addSweep(s, w, night)
		} else {
			runs = append(runs, p.diffusionRun(s, w, night))
		}
	}
	if len(runs) > 0 {
		p.files[resultPath("diffusion_result_"+s.test, night)] = "[\n" + strings.Join(runs, ",\n") + "\n]\n"
	}
}

func (p *project) addSweep(s scenario, w workload, night int) {
	for step, concurrency := range w.concurrencies {
		path := resultPath(fmt.Sprintf("result_%s_%s_%d_%d", s.test, w.name, concurrency, prompts), night)
		if s.crashNight != 0 && night == s.crashNight {
			p.files[path] = crashedResult
			return
		}
		metrics := p.measure(s, w, step, night)
		p.files[path] = fmt.Sprintf(sweepResult, stampOf(night), s.id, prompts, concurrency, prompts, metrics)
	}
}

func (p *project) diffusionRun(s scenario, w workload, night int) string {
	settings := strings.Join(w.settings(), ", ")
	metrics := p.measure(s, w, 0, night)
	server := s.server(night)
	return fmt.Sprintf(diffusionResult, s.test, stampOf(night), p.commits[night], server, settings, prompts, metrics)
}

// measure spells one run's metrics, with a tail latency that has no baseline yet.
func (p *project) measure(s scenario, w workload, step, night int) string {
	var members []string
	for i, level := range w.levels(step) {
		noise := usualNoise * math.Abs(level.power)
		if i == 0 && s.noise > 0 {
			noise = s.noise
		}
		slowdown := s.slowdown(measurement{workload: w, point: step, metric: i}, night)
		value := level.value * math.Pow(slowdown, level.power) * math.Exp(noise*p.random.NormFloat64())
		members = append(members, fmt.Sprintf("%q: %.6g", level.metric, value))
		if i == 0 {
			tail := strings.NewReplacer("median", "p99", "mean", "p99").Replace(level.metric)
			members = append(members, fmt.Sprintf("%q: %.6g", tail, value*1.4))
		}
	}
	return strings.Join(members, ", ")
}
