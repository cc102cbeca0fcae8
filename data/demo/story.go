package demo

// scene is a model and what happens to it over the twelve weeks. Nights count back from the newest, 0.
type scene struct {
	name, id, owner, test string
	cases                 []workload
	// stepNight is the first night at stepFactor times the cost; stepSetting changes with it.
	stepNight    int
	stepFactor   float64
	stepSetting  bool
	crashNight   int     // the first step of each sweep crashes, and the rest leave no file
	spikeNight   int     // one night at three times the latency
	creepPerWeek float64 // added to the cost each week
	noise        float64 // of the first metric, in place of the usual
	everyNth     int     // runs only on every nth night
	neverMet     bool    // the last step's baselines were placeholders
}

// workload is one entry of a baseline file: a sweep if it has concurrencies, else a diffusion case.
type workload struct {
	name          string
	concurrencies []int
	cost          float64 // latency at the first step: milliseconds for a sweep, seconds otherwise
}

var scenes = []scene{
	{name: "Lyre TTS", id: "demo/Lyre-TTS-2B", owner: "@demo/speech", test: "test_lyre_tts", crashNight: 4, neverMet: true,
		cases: []workload{{"short-text", []int{1, 8, 16, 64}, 85}, {"long-text", []int{1, 8}, 210}}},
	{name: "Lyre Voice Clone", id: "demo/Lyre-Clone-2B", owner: "@demo/speech", test: "test_lyre_clone", noise: 0.11,
		cases: []workload{{"clone", []int{1, 4, 16}, 320}}},
	{name: "Orrery Omni", id: "demo/Orrery-Omni-30B", owner: "@demo/omni", test: "test_orrery_omni", stepNight: 37, stepFactor: 0.8,
		cases: []workload{{"random", []int{1, 4, 8, 16, 32}, 140}, {"random-mm", []int{1, 4, 8}, 260}}},
	{name: "Quill Image", id: "demo/Quill-Image", owner: "@demo/image", test: "test_quill_image", stepNight: 4, stepFactor: 1.32, stepSetting: true,
		cases: []workload{{name: "512x512_steps20", cost: 2.4}, {name: "1024x1024_steps30", cost: 11.2}, {name: "1536x1536_steps35", cost: 24.5}}},
	{name: "Quill Edit", id: "demo/Quill-Edit", owner: "@demo/image", test: "test_quill_edit", stepNight: 4, stepFactor: 1.21,
		cases: []workload{{name: "512x512_steps20", cost: 8.9}, {name: "1536x1536_steps35", cost: 46}}},
	{name: "Fresco Layers", id: "demo/Fresco-Layers", owner: "@demo/image", test: "test_fresco", spikeNight: 2,
		cases: []workload{{name: "640x640_steps20", cost: 15.1}, {name: "1024x1024_steps35", cost: 61}}},
	{name: "Zoetrope Video", id: "demo/Zoetrope-14B", owner: "@demo/video", test: "test_zoetrope", creepPerWeek: 0.014,
		cases: []workload{{name: "832x480_steps4", cost: 26}, {name: "1280x720_steps4", cost: 88}}},
	{name: "Zoetrope Turbo", id: "demo/Zoetrope-Turbo", owner: "@demo/video", test: "test_zoetrope_turbo",
		cases: []workload{{name: "832x480_steps4", cost: 7.3}}},
	{name: "Reed ASR", id: "demo/Reed-ASR-1B", owner: "@demo/asr", test: "test_reed",
		cases: []workload{{"meetings", []int{1, 16}, 48}}},
	{name: "Atlas 3D", id: "demo/Atlas-3D", owner: "@demo/research", test: "test_atlas", everyNth: 5,
		cases: []workload{{name: "512x512_steps50", cost: 39}}},
}

func (s scene) runsOn(night int) bool { return s.everyNth == 0 || night%s.everyNth == 0 }

// drag is how much slower than on its first night the model is, apart from noise.
func (s scene) drag(night int) float64 {
	factor := 1 + s.creepPerWeek*float64(nights-1-night)/7
	if s.stepFactor != 0 && night <= s.stepNight {
		factor *= s.stepFactor
	}
	if s.spikeNight != 0 && night == s.spikeNight {
		factor *= 3
	}
	return factor
}
