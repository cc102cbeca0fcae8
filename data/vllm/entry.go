// Package vllm knows how vllm-omni describes a benchmark: the entries of its baseline
// files, what its results claim to have run, and which claim fits which entry.
package vllm

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
	"plumbline/model/words"
)

// DefaultHardware is the hardware that vllm-omni leaves out of its file names.
const DefaultHardware = "H100"

// Load is how hard one step drives the server: a request rate, or a concurrency.
type Load struct {
	IsRate bool
	Value  float64 // 0 if the step sets neither
}

// String spells the load as "c=4" or "qps=0.5".
func (l Load) String() string {
	switch {
	case l.IsRate:
		return "qps=" + model.Spell(l.Value)
	case l.Value == 0:
		return ""
	}
	return "c=" + model.Spell(l.Value)
}

// Label is String, but with a whole rate spelled as the runner spells it: "qps=2.0".
func (l Load) Label() string {
	return l.String() + words.If(l.IsRate && l.Value == math.Trunc(l.Value), ".0")
}

// LoadOf reads one step's load. A rate of "inf" is no rate.
func LoadOf(rate, concurrency float64) Load {
	switch {
	case rate > 0 && !math.IsInf(rate, 0):
		return Load{IsRate: true, Value: rate}
	case concurrency > 0 && !math.IsInf(concurrency, 0):
		return Load{Value: concurrency}
	}
	return Load{}
}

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
	Steps               []Step
	// Listed means that the sweep is written as lists, so a new baseline should be one too.
	Listed bool
	// Workload holds the keys that make runs incomparable, other than the sweep's; Settings holds the rest.
	Workload, Settings *model.Settings
}

// Step is one point of an entry's sweep.
type Step struct {
	Index   int // rate steps and concurrency steps each count from 0
	Load    Load
	Prompts string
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
		Diffusion:  !entry.Get("dataset_name").Exists(),
		Name:       entry.Get("name").Text(),
		Dataset:    cmp.Or(entry.Get("dataset_name").Text(), entry.Get("dataset").Text()),
		Task:       entry.Get("task").Text(),
		Phase:      entry.Get("eval_phase").Text(),
		InputLen:   entry.Get("random_input_len").Canonical(),
		OutputLen:  entry.Get("random_output_len").Canonical(),
		Disabled:   entry.Get("enabled").Is(false),
		Unasserted: entry.Get("skip-performance-assertion").Is(true),
		Workload:   &model.Settings{Values: map[string]string{}},
		Settings:   &model.Settings{Values: map[string]string{}, Partial: !server.Exists()},
	}
	var modalities []string
	for _, modality := range entry.At("extra_body", "modalities").Elements() {
		modalities = append(modalities, modality.Text())
	}
	slices.Sort(modalities)
	e.Modalities = strings.Join(modalities, "+")

	sweep := map[string]jsontree.Value{}
	server.Flatten("server_params", e.Settings.Values)
	for key, value := range entry.Members() {
		switch name := strings.ReplaceAll(key.Text(), "_", "-"); {
		case slices.Contains(sweepKeys, name):
			sweep[name] = value
		case slices.Contains(workloadKeys, name) || strings.HasPrefix(name, "warmup"):
			value.Flatten(key.Text(), e.Workload.Values)
		case !slices.Contains(switchKeys, name):
			value.Flatten(key.Text(), e.Settings.Values)
		}
	}
	e.Size = e.size()
	return e, e.readSweep(sweep["num-prompts"], sweep["request-rate"], sweep["max-concurrency"])
}

func (e *Entry) size() string {
	part := func(prefix, value, suffix string) string { return words.If(value != "", prefix+value+suffix) }
	workload := e.Workload.Values
	return words.Join(" ", part("in", e.InputLen, ""), part("out", e.OutputLen, ""),
		words.Join("x", workload["width"], workload["height"]),
		part("", workload["num-frames"], "f"), part("steps", workload["num-inference-steps"], ""))
}

func (e *Entry) readSweep(prompts, rates, concurrencies jsontree.Value) error {
	counts := scalars(prompts)
	e.Listed = slices.ContainsFunc([]jsontree.Value{prompts, rates, concurrencies}, func(v jsontree.Value) bool { return v.Kind() == jsontree.Array })
	sweep := func(key jsontree.Value, loadOf func(float64) Load) error {
		loads := scalars(key)
		if len(loads) > 1 && len(counts) > 1 && len(loads) != len(counts) {
			return key.Errorf("this list has %d steps but the list of prompts has %d; give both the same length", len(loads), len(counts))
		}
		for i := 0; len(loads) > 0 && i < max(len(loads), len(counts)); i++ {
			if load := loadOf(broadcast(loads, i).Float()); load != (Load{}) {
				e.Steps = append(e.Steps, Step{Index: i, Load: load, Prompts: broadcast(counts, i).Canonical()})
			}
		}
		return nil
	}
	if err := sweep(rates, func(v float64) Load { return LoadOf(v, 0) }); err != nil {
		return err
	}
	if err := sweep(concurrencies, func(v float64) Load { return LoadOf(0, v) }); err != nil {
		return err
	}
	if len(e.Steps) == 0 {
		for i := range max(1, len(counts)) {
			e.Steps = append(e.Steps, Step{Index: i, Prompts: broadcast(counts, i).Canonical()})
		}
	}
	return nil
}

func scalars(v jsontree.Value) []jsontree.Value {
	switch v.Kind() {
	case jsontree.Array:
		return v.Elements()
	case jsontree.Absent, jsontree.Null:
		return nil
	}
	return []jsontree.Value{v}
}

func broadcast(values []jsontree.Value, index int) jsontree.Value {
	if len(values) == 0 {
		return jsontree.Value{}
	}
	return values[min(index, len(values)-1)]
}

// TextOnly reports whether the entry asks for no audio.
func (e *Entry) TextOnly() bool { return e.Modalities == "text" }

// Family is the part of the entry's identity that a change of size leaves alone.
func (e *Entry) Family() string {
	return words.Join(" ", e.Name, words.If(!e.Diffusion, e.Dataset), e.Task, e.Phase, e.Modalities)
}

// Identity tells the entry from the others of its test. Saved reviews depend on it.
func (e *Entry) Identity() string { return words.Join(" ", e.Family(), e.Size) }
