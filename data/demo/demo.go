// Package demo writes a synthetic project in vllm-omni's formats, the same every time.
package demo

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
)

// Owner is who the demo's user plays.
const Owner = "@demo/speech"

const (
	nights     = 12 * 7
	usualNoise = 0.012
	prompts    = 40
)

var newestNight = time.Date(2026, time.June, 14, 18, 0, 0, 0, time.UTC)

const mark = "# Synthetic data, made by `plumbline demo`.\n"

// Wrote reports whether a configuration is the demo's.
func Wrote(configuration []byte) bool { return strings.HasPrefix(string(configuration), mark) }

// project collects the files, by path below its folder.
type project struct {
	random *rand.Rand
	files  map[string]string
}

// Write fills a folder with baselines, twelve weeks of results, and a configuration.
func Write(dir string) error {
	p := &project{random: rand.New(rand.NewPCG(2026, 6)), files: map[string]string{}}
	var settings strings.Builder
	settings.WriteString(mark + "baselines = [\"baselines\"]\nresults = [\"nightly\"]\n\n" +
		"[links]\nbuild = \"https://ci.example.com/builds/{build}\"\n")
	for _, s := range scenes {
		fmt.Fprintf(&settings, "\n[[model]]\nname = %q\nmatch = [%q]\nowners = [%q]\n", s.name, s.id, s.owner)
		p.addBaselines(s)
		for night := range nights {
			if s.runsOn(night) {
				p.addNight(s, night)
			}
		}
	}
	for path, content := range p.files {
		path = filepath.Join(dir, filepath.FromSlash(path))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			return err
		}
	}
	// The configuration goes last: it is what marks the demo as complete.
	return os.WriteFile(filepath.Join(dir, config.FileName), []byte(settings.String()), 0o666)
}

// reading is one metric's healthy level; cost says how it follows a slowdown.
type reading struct {
	metric string
	level  float64
	cost   float64
}

func (w workload) readings(step int) []reading {
	if w.concurrencies == nil {
		return []reading{{"latency_mean", w.cost, 1}, {"throughput_qps", 1 / w.cost, -1}, {"peak_memory_mb_mean", math.Round(31000 + 410*w.cost), 0}}
	}
	load := float64(w.concurrencies[step])
	crowding := 1 + math.Pow(load, 0.8)/4
	return []reading{{"median_audio_ttfp_ms", w.cost * crowding, 1}, {"median_audio_rtf", 0.11 * crowding, 1}, {"audio_throughput", 7 * load / crowding, -1}}
}

func (w workload) steps() int { return max(1, len(w.concurrencies)) }

// entry spells a case's settings, without its braces.
func (w workload) entry(indent string) string {
	if w.concurrencies != nil {
		sweep := strings.Join(strings.Fields(fmt.Sprint(w.concurrencies)), ", ")
		return fmt.Sprintf(`"dataset_name": %q,%s"num_prompts": [%d],%[2]s"max_concurrency": %[4]s`, w.name, indent, prompts, sweep)
	}
	return fmt.Sprintf(`"name": %q,%s"dataset": "random",%[2]s"num-prompts": %d,%[2]s"max-concurrency": 1`, w.name, indent, prompts)
}

func (p *project) addBaselines(s scene) {
	const indent = "\n        "
	var entries []string
	for _, w := range s.cases {
		var metrics []string
		for m, first := range w.readings(0) {
			var values []string
			for step := range w.steps() {
				r := w.readings(step)[m]
				slack := 1.03 + 0.1*p.random.Float64()
				if s.neverMet && step == 3 && r.cost > 0 {
					slack = 0.85
				}
				if r.cost < 0 {
					slack = 1 / slack
				}
				value, _ := strconv.ParseFloat(strconv.FormatFloat(r.level*slack, 'e', 2, 64), 64)
				values = append(values, model.Spell(value))
			}
			text := values[0]
			if w.concurrencies != nil {
				text = "[" + strings.Join(values, ", ") + "]"
			}
			metrics = append(metrics, fmt.Sprintf("%s  %q: %s", indent, first.metric, text))
		}
		entries = append(entries, fmt.Sprintf("\n      {%s%s,%[1]s\"baseline\": {%[3]s%[1]s}\n      }", indent, w.entry(indent), strings.Join(metrics, ",")))
	}
	p.files["baselines/"+s.test+".json"] = fmt.Sprintf("[\n  {\n    \"test_name\": %q,\n    \"server_params\": %s,\n    \"benchmark_params\": [%s\n    ]\n  }\n]\n",
		s.test, s.server(0), strings.Join(entries, ","))
}

func (s scene) server(night int) string {
	return fmt.Sprintf(`{"model": %q, "serve_args": {"enforce-eager": %t}}`, s.id, s.stepSetting && night <= s.stepNight)
}

// measure spells one run's metrics, with a tail latency that no baseline gates yet.
func (p *project) measure(s scene, w workload, step, night int) string {
	var metrics []string
	for m, r := range w.readings(step) {
		noise := usualNoise * math.Abs(r.cost)
		if m == 0 && s.noise > 0 {
			noise = s.noise
		}
		value := r.level * math.Pow(s.drag(night), r.cost) * math.Exp(noise*p.random.NormFloat64())
		metrics = append(metrics, fmt.Sprintf("%q: %.6g", r.metric, value))
		if m == 0 {
			tail := strings.NewReplacer("median", "p99", "mean", "p99").Replace(r.metric)
			metrics = append(metrics, fmt.Sprintf("%q: %.6g", tail, value*1.4))
		}
	}
	return strings.Join(metrics, ", ")
}

func (p *project) addNight(s scene, night int) {
	build := 9000 + 37*(nights-night)
	stamp := newestNight.AddDate(0, 0, -night).Format(results.StampLayout)
	folder := fmt.Sprintf("nightly/%d/", build)
	var records []string
	for _, w := range s.cases {
		if w.concurrencies == nil {
			records = append(records, fmt.Sprintf(`{"test_name": %q, "timestamp": %q, "commit_sha": "%07x", "server_params": %s, "benchmark_params": {%s}, `+
				`"result": {"completed_requests": %d, "failed_requests": 0, %s}}`,
				s.test, stamp, uint32(build)*2654435761>>4, s.server(night), w.entry(" "), prompts, p.measure(s, w, 0, night)))
		}
		for step, concurrency := range w.concurrencies {
			name := fmt.Sprintf("%sresult_%s_%s_%d_%d_%s.json", folder, s.test, w.name, concurrency, prompts, stamp)
			if s.crashNight != 0 && night == s.crashNight {
				p.files[name] = `{"date": null, "num_prompts": 0, "completed": 0, "failed": 0, "median_audio_ttfp_ms": 0, "median_audio_rtf": 0, "audio_throughput": 0}`
				break
			}
			p.files[name] = fmt.Sprintf(`{"date": %q, "model_id": %q, "num_prompts": %d, "request_rate": "inf", "max_concurrency": %d, "completed": %[3]d, "failed": 0, %[5]s}`,
				stamp, s.id, prompts, concurrency, p.measure(s, w, step, night))
		}
	}
	if len(records) > 0 {
		p.files[fmt.Sprintf("%sdiffusion_result_%s_%s.json", folder, s.test, stamp)] = "[\n" + strings.Join(records, ",\n") + "\n]\n"
	}
}
