package demo

import (
	"fmt"
	"math"
	"strings"
)

const prompts = 40

// workload is one entry of a baseline file: a sweep if it has concurrencies, else a diffusion case.
type workload struct {
	name          string
	concurrencies []int
	latency       float64 // at the first step: milliseconds for a sweep, seconds otherwise
}

func sweep(name string, milliseconds float64, concurrencies ...int) workload {
	return workload{name: name, concurrencies: concurrencies, latency: milliseconds}
}

func diffusion(name string, seconds float64) workload { return workload{name: name, latency: seconds} }

func (w workload) isSweep() bool { return w.concurrencies != nil }

func (w workload) steps() int { return max(1, len(w.concurrencies)) }

// level is one metric's healthy value.
type level struct {
	metric string
	value  float64
	power  float64 // 1 if it rises with a slowdown, -1 if it falls, 0 if it stays
}

func (w workload) levels(step int) []level {
	if !w.isSweep() {
		return []level{
			{"latency_mean", w.latency, 1},
			{"throughput_qps", 1 / w.latency, -1},
			{"peak_memory_mb_mean", math.Round(31000 + 410*w.latency), 0},
		}
	}
	load := float64(w.concurrencies[step])
	crowding := 1 + math.Pow(load, 0.8)/4
	return []level{
		{"median_audio_ttfp_ms", w.latency * crowding, 1},
		{"median_audio_rtf", 0.11 * crowding, 1},
		{"audio_throughput", 7 * load / crowding, -1},
	}
}

// settings spells the entry's settings as JSON members.
func (w workload) settings() []string {
	if w.isSweep() {
		return []string{
			fmt.Sprintf(`"dataset_name": %q`, w.name),
			fmt.Sprintf(`"num_prompts": [%d]`, prompts),
			`"max_concurrency": ` + strings.ReplaceAll(fmt.Sprint(w.concurrencies), " ", ", "),
		}
	}
	return []string{
		fmt.Sprintf(`"name": %q`, w.name),
		`"dataset": "random"`,
		fmt.Sprintf(`"num-prompts": %d`, prompts),
		`"max-concurrency": 1`,
	}
}
