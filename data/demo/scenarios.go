package demo

import "fmt"

const nights = 12 * 7

// scenario is a model and what happens to it over the twelve weeks. Nights count back from the newest, 0.
type scenario struct {
	name, id, owner, test string
	cases                 []workload
	// stepNight is the first night at stepFactor times the latency; stepSetting changes with it.
	stepNight    int
	stepFactor   float64
	stepSetting  bool
	crashNight   int     // the first step of each sweep crashes, and the rest leave no file
	spikeNight   int     // one night at three times the latency
	creepPerWeek float64 // added to the slowdown each week
	noise        float64 // of the first metric, in place of the usual
	everyNth     int     // runs only on every nth night
	neverMet     bool    // the last step's baselines were placeholders
}

var scenarios = []scenario{
	{
		name: "Lyre TTS", id: "demo/Lyre-TTS-2B", owner: "@demo/speech", test: "test_lyre_tts",
		crashNight: 4, neverMet: true,
		cases: []workload{sweep("short-text", 85, 1, 8, 16, 64), sweep("long-text", 210, 1, 8)},
	},
	{
		name: "Lyre Voice Clone", id: "demo/Lyre-Clone-2B", owner: "@demo/speech", test: "test_lyre_clone",
		noise: 0.11,
		cases: []workload{sweep("clone", 320, 1, 4, 16)},
	},
	{
		name: "Orrery Omni", id: "demo/Orrery-Omni-30B", owner: "@demo/omni", test: "test_orrery_omni",
		stepNight: 37, stepFactor: 0.8,
		cases: []workload{sweep("random", 140, 1, 4, 8, 16, 32), sweep("random-mm", 260, 1, 4, 8)},
	},
	{
		name: "Quill Image", id: "demo/Quill-Image", owner: "@demo/image", test: "test_quill_image",
		stepNight: 4, stepFactor: 1.32, stepSetting: true,
		cases: []workload{
			diffusion("512x512_steps20", 2.4),
			diffusion("1024x1024_steps30", 11.2),
			diffusion("1536x1536_steps35", 24.5),
		},
	},
	{
		name: "Quill Edit", id: "demo/Quill-Edit", owner: "@demo/image", test: "test_quill_edit",
		stepNight: 4, stepFactor: 1.21,
		cases: []workload{diffusion("512x512_steps20", 8.9), diffusion("1536x1536_steps35", 46)},
	},
	{
		name: "Fresco Layers", id: "demo/Fresco-Layers", owner: "@demo/image", test: "test_fresco",
		spikeNight: 2,
		cases:      []workload{diffusion("640x640_steps20", 15.1), diffusion("1024x1024_steps35", 61)},
	},
	{
		name: "Zoetrope Video", id: "demo/Zoetrope-14B", owner: "@demo/video", test: "test_zoetrope",
		creepPerWeek: 0.014,
		cases:        []workload{diffusion("832x480_steps4", 26), diffusion("1280x720_steps4", 88)},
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
		everyNth: 5,
		cases:    []workload{diffusion("512x512_steps50", 39)},
	},
}

func (s scenario) runsOn(night int) bool { return s.everyNth == 0 || night%s.everyNth == 0 }

// slowdown is how much slower than on its first night the model is, apart from noise.
func (s scenario) slowdown(night int) float64 {
	factor := 1 + s.creepPerWeek*float64(nights-1-night)/7
	if s.stepFactor != 0 && night <= s.stepNight {
		factor *= s.stepFactor
	}
	if s.spikeNight != 0 && night == s.spikeNight {
		factor *= 3
	}
	return factor
}

// server spells the model's server_params on one night.
func (s scenario) server(night int) string {
	eager := s.stepSetting && night <= s.stepNight
	return fmt.Sprintf(`{"model": %q, "serve_args": {"enforce-eager": %t}}`, s.id, eager)
}
