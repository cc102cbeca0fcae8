package vllm

import (
	"plumbline/data/results"
	"plumbline/model"
)

// Results is the format of the runner's result files: Omni and TTS, and diffusion.
var Results = results.Format{
	Name:        "vllm-omni",
	Recognises:  recognisesResult,
	Read:        readResult,
	TypicalKeys: []string{"model_id", "completed", "test_name"},
	ReadName:    readName,
}

func readName(name string) (date model.Date, isResult bool) {
	if _, at, ok := splitName(name); ok {
		return model.DateOf(at), true
	}
	return 0, IsResultName(name)
}

func recognisesResult(f *results.File) bool {
	return isOmniResult(f) && !isOfVLLMAlone(f) || isDiffusionResult(f)
}

func readResult(f *results.File) error {
	if f.JSON.Has("completed", "num_prompts") {
		return readOmniResult(f)
	}
	return readDiffusionResult(f)
}

var bookkeeping = []string{"duration", "failed", "failed_requests"}

// The metrics that each kind of case usually has baselines for.
var (
	usualOfOmni      = []string{"mean_ttft_ms", "mean_e2el_ms", "mean_audio_ttfp_ms", "mean_audio_rtf"}
	usualOfSpeech    = []string{"median_audio_ttfp_ms", "median_audio_rtf", "audio_throughput"}
	usualOfDiffusion = []string{"throughput_qps", "latency_mean", "peak_memory_mb_mean"}
)

// newSubject returns a run's subject, with what holds for every result of the runner.
func newSubject(modelID, config string, identity *RunIdentity, usual []string) *results.Subject {
	return &results.Subject{
		Model:           modelID,
		Config:          config,
		Hardware:        identity.Hardware,
		Identity:        identity,
		ImpliedHardware: DefaultHardware,
		ExactMetrics:    true,
		Bookkeeping:     bookkeeping,
		Usual:           usual,
	}
}

// usualMetrics is room for the metrics of most results.
const usualMetrics = 64
