package demo

import (
	"fmt"
	"slices"
	"strings"
)

const nights = 12 * 7

// scenario is a model and what happens to it over the twelve weeks. Nights count back from the newest, 0.
type scenario struct {
	name, id, owner, test string
	cases                 []workload
	steps                 []step
	crashNight            int     // the first step of each sweep crashes, and the rest leave no file
	spikeNight            int     // one night at three times the latency
	creepPerWeek          float64 // added to the slowdown each week
	noise                 float64 // of the first metric, in place of the usual
	everyNth              int     // runs only on every nth night
}

// step is a lasting change of speed.
type step struct {
	night  int     // the first at the new level
	factor float64 // of the latency
	// workload and concurrency narrow it to one case, and one point of its sweep.
	workload    string
	concurrency int
	onlyLatency bool
	setting     bool   // a server setting changes with it
	commit      string // the title of the commit that caused it
}

// knownNight is when the regression began that May's review kept.
const knownNight = 40

var scenarios = []scenario{
	{
		name: "Lyre TTS", id: "demo/Lyre-TTS-2B", owner: Owner, test: "test_lyre_tts",
		cases: []workload{sweep("short-text", 85, 1, 8, 16, 64), sweep("long-text", 210, 1, 8)},
		steps: []step{
			{night: 9, factor: 1.24, workload: "short-text", concurrency: 64, commit: "Batch audio chunks by length"},
			{night: 18, factor: 0.84, workload: "long-text", concurrency: 1, commit: "Cache the text encoder's output"},
			{
				night: knownNight, factor: 1.3, workload: "long-text", concurrency: 8, onlyLatency: true,
				commit: "Normalise long texts before the first chunk",
			},
		},
		crashNight: 2,
	},
	{
		name: "Lyre Voice Clone", id: "demo/Lyre-Clone-2B", owner: Owner, test: "test_lyre_clone",
		cases: []workload{sweep("clone", 320, 1, 4, 16)},
		steps: []step{{night: 24, factor: 0.7, workload: "clone", concurrency: 16, commit: "Share speaker embeddings"}},
		noise: 0.1,
	},
	{
		name: "Orrery Omni", id: "demo/Orrery-Omni-30B", owner: "@demo/omni", test: "test_orrery_omni",
		cases: []workload{sweep("random", 140, 1, 4, 8, 16, 32), sweep("random-mm", 260, 1, 4, 8)},
		steps: []step{{night: 21, factor: 0.8, workload: "random-mm", commit: "Decode images on the device"}},
	},
	{
		name: "Quill Image", id: "demo/Quill-Image", owner: "@demo/image", test: "test_quill_image",
		cases: []workload{
			diffusion("512x512_steps20", 2.4),
			diffusion("1024x1024_steps30", 11.2),
			diffusion("1536x1536_steps35", 24.5),
		},
		steps: []step{{night: 4, factor: 1.32, setting: true, commit: "Run eagerly until the graph capture is mended"}},
	},
	{
		name: "Quill Edit", id: "demo/Quill-Edit", owner: "@demo/image", test: "test_quill_edit",
		cases: []workload{diffusion("512x512_steps20", 8.9), diffusion("1536x1536_steps35", 46)},
		steps: []step{{night: 4, factor: 1.21}},
	},
	{
		name: "Fresco Layers", id: "demo/Fresco-Layers", owner: "@demo/image", test: "test_fresco",
		cases:      []workload{diffusion("640x640_steps20", 15.1), diffusion("1024x1024_steps35", 61)},
		spikeNight: 2,
	},
	{
		name: "Zoetrope Video", id: "demo/Zoetrope-14B", owner: "@demo/video", test: "test_zoetrope",
		cases:        []workload{diffusion("832x480_steps4", 26), diffusion("1280x720_steps4", 88)},
		creepPerWeek: 0.014,
	},
	{
		name: "Zoetrope Turbo", id: "demo/Zoetrope-Turbo", owner: "@demo/video", test: "test_zoetrope_turbo",
		cases: []workload{diffusion("832x480_steps4", 7.3)},
	},
	{
		name: "Reed ASR", id: "demo/Reed-ASR-1B", owner: "@demo/asr", test: "test_reed",
		cases: []workload{sweep("meetings", 48, 1, 16)},
	},
	{
		name: "Atlas 3D", id: "demo/Atlas-3D", owner: "@demo/research", test: "test_atlas",
		cases:    []workload{diffusion("512x512_steps50", 39)},
		everyNth: 5,
	},
}

func (s scenario) runsOn(night int) bool { return s.everyNth == 0 || night%s.everyNth == 0 }

// folder is where the model's code is in the demo's repository.
func (s scenario) folder() string { return "models/" + strings.TrimPrefix(s.test, "test_") }

// measurement names one metric at one point of a case.
type measurement struct {
	workload
	point, metric int
}

func (s step) reaches(m measurement) bool {
	if s.workload != "" && s.workload != m.name {
		return false
	}
	atPoint := s.concurrency == 0 || s.concurrency == m.concurrencies[m.point]
	return atPoint && (!s.onlyLatency || m.metric == 0)
}

// slowdown is how much slower than on its first night a measurement is, apart from noise.
func (s scenario) slowdown(m measurement, night int) float64 {
	factor := 1 + s.creepPerWeek*float64(nights-1-night)/7
	for _, step := range s.steps {
		if night <= step.night && step.reaches(m) {
			factor *= step.factor
		}
	}
	if s.spikeNight != 0 && night == s.spikeNight {
		factor *= 3
	}
	return factor
}

// server spells the model's server_params on one night.
func (s scenario) server(night int) string {
	eager := slices.ContainsFunc(s.steps, func(step step) bool { return step.setting && night <= step.night })
	return fmt.Sprintf(`{"model": %q, "serve_args": {"enforce-eager": %t}}`, s.id, eager)
}
