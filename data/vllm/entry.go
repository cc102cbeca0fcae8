// Package vllm knows how vllm-omni describes a benchmark: the entries of its baseline
// files, its results, and which result belongs to which entry.
package vllm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
	"plumbline/model/words"
)

// DefaultHardware is the hardware that vllm-omni leaves out of its file names.
const DefaultHardware = "H100"

// Entry is one element of a test's benchmark_params, or the copy of one in a diffusion result.
type Entry struct {
	Test, ModelID       string
	Diffusion           bool
	Name, Dataset       string
	Task, Phase         string
	InputLen, OutputLen string
	Modalities          string
	Size                string
	Disabled            bool
	Unasserted          bool
	Loads               []Load
	// Listed means that the sweep is written as lists, so a new baseline should be one too.
	Listed bool
	// Workload holds the keys that make runs incomparable, other than the sweep's; Settings holds the rest.
	Workload, Settings *model.Settings
}

var (
	sweepKeys    = []string{"num-prompts", "max-concurrency", "request-rate"}
	switchKeys   = []string{"baseline", "enabled", "skip-performance-assertion", "name"}
	workloadKeys = []string{
		"dataset", "task", "width", "height", "num-frames", "fps", "num-inference-steps",
		"num-input-images", "random-request-config", "random-input-len", "random-output-len",
	}
)

// ReadEntry reads an entry of a test, or of a diffusion result.
func ReadEntry(test, entry jsontree.Value) (*Entry, error) {
	server := test.Get("server_params")
	e := &Entry{
		Test:       test.Get("test_name").Text(),
		ModelID:    server.Get("model").Text(),
		Diffusion:  !entry.Has("dataset_name"),
		Name:       entry.Get("name").Text(),
		Dataset:    cmp.Or(entry.Get("dataset_name").Text(), entry.Get("dataset").Text()),
		Task:       entry.Get("task").Text(),
		Phase:      entry.Get("eval_phase").Text(),
		InputLen:   entry.Get("random_input_len").Canonical(),
		OutputLen:  entry.Get("random_output_len").Canonical(),
		Disabled:   entry.Get("enabled").Is(false),
		Unasserted: entry.Get("skip-performance-assertion").Is(true),
		Workload:   &model.Settings{Values: map[string]string{}},
		Settings:   &model.Settings{Values: map[string]string{}, StandIns: map[string]string{}},
	}
	e.Settings.Partial = !server.Exists()
	var modalities []string
	for _, modality := range entry.At("extra_body", "modalities").Elements() {
		modalities = append(modalities, modality.Text())
	}
	slices.Sort(modalities)
	e.Modalities = strings.Join(modalities, "+")

	sweep := map[string]jsontree.Value{}
	server.Flatten("server_params", e.Settings.Values)
	for key, value := range entry.Members() {
		name := strings.ReplaceAll(key.Text(), "_", "-")
		switch {
		case slices.Contains(sweepKeys, name):
			sweep[name] = value
		case slices.Contains(workloadKeys, name) || strings.HasPrefix(name, "warmup"):
			value.Flatten(key.Text(), e.Workload.Values)
		case !slices.Contains(switchKeys, name):
			value.Flatten(key.Text(), e.Settings.Values)
		}
	}
	// The runner writes the content of a key such as config-inline to a temporary file, and records its path as config.
	for key := range e.Settings.Values {
		if recorded, _, isInline := strings.Cut(key+".", "-inline."); isInline {
			e.Settings.StandIns[recorded] = recorded + "-inline"
		}
	}
	e.Size = e.size()
	return e, e.readSweep(sweep["num-prompts"], sweep["request-rate"], sweep["max-concurrency"])
}

// size spells the lengths, or the resolution, frames and steps.
func (e *Entry) size() string {
	spell := func(format, value string) string {
		if value == "" {
			return ""
		}
		return fmt.Sprintf(format, value)
	}
	workload := e.Workload.Values
	return words.Join(" ",
		spell("in%s", e.InputLen),
		spell("out%s", e.OutputLen),
		words.Join("x", workload["width"], workload["height"]),
		spell("%sf", workload["num-frames"]),
		spell("steps%s", workload["num-inference-steps"]),
	)
}

// TextOnly reports whether the entry asks for no audio.
func (e *Entry) TextOnly() bool { return e.Modalities == "text" }

// Family is the part of the entry's identity that a change of size leaves alone.
func (e *Entry) Family() string {
	if e.Diffusion {
		return words.Join(" ", e.Name, e.Task, e.Phase, e.Modalities)
	}
	return words.Join(" ", e.Name, e.Dataset, e.Task, e.Phase, e.Modalities)
}

// Identity tells the entry from the others of its test. Saved reviews depend on it.
func (e *Entry) Identity() string { return words.Join(" ", e.Family(), e.Size) }
