package vllmserve

import (
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/data/results/serving"
	"plumbline/model/private"
)

// run sorts an object's members: settings and the user's --metadata sit among the metrics.
type run struct {
	record                           results.Record
	readings                         []results.Reading
	dataset, input, output, hardware string
	outputLength                     jsontree.Value
	settings                         []string
}

// ownKeys are read by name, or say nothing about what ran.
var ownKeys = []string{
	"date", "backend", "endpoint_type", "label", "model_id", "tokenizer_id", "num_prompts", "completed", "failed",
	"request_rate", "max_concurrency", "burstiness", "ramp_up_strategy", "ramp_up_start_rps", "ramp_up_end_rps",
	"run_number", "run", "iteration", "repeat", "_benchmark_name",
}

// oldDefaults are what early releases always wrote, and later ones never do.
var oldDefaults = []string{"best_of=1", "use_beam_search=false", "version=N/A"}

// numericSetting matches the options that a sweep or a wrapper adds as numbers. Metadata is always text.
var numericSetting = regexp.MustCompile(`^(max_num_|max_model_|gpu_memory_util|best_of$|[tdep]p$)|_(size|len|ratio)$`)

func (r *run) take(f *results.File, key, value jsontree.Value) {
	name := strings.ReplaceAll(strings.ToLower(key.Trimmed()), "-", "_")
	if slices.Contains(ownKeys, name) || f.Ignores(key.Trimmed()) || r.takeDescription(name, value) {
		return
	}
	isNumber := value.Kind() == jsontree.Number
	if serving.IsMeasured(name) || isNumber && !meaning.IsSetting(name) && !numericSetting.MatchString(name) {
		if reading, ok := serving.ReadingOf(f, key, value); ok {
			r.readings = append(r.readings, reading)
		}
		return
	}
	setting := serving.Setting(name, value)
	if setting != "" && !slices.Contains(oldDefaults, setting) && !meaning.IsRemark(name) {
		r.settings = append(r.settings, name+"="+private.InName(name, value.Canonical()))
	}
}

// takeDescription takes the metadata that has a place of its own, and reports whether this is such.
func (r *run) takeDescription(name string, value jsontree.Value) bool {
	switch name {
	case "random_input_len", "input_len", "isl":
		r.input = serving.Setting("in", value)
	case "random_output_len", "output_len", "osl":
		r.output = serving.Setting("out", value)
		r.outputLength = value
	case "dataset", "dataset_name":
		r.dataset = value.Trimmed()
	case "hardware", "gpu", "gpu_type", "device":
		r.hardware = value.Trimmed()
	case "commit", "commit_sha", "commit_id", "commit_hash", "git_commit", "git_sha", "sha":
		r.record.Commit = value.Trimmed()
	case "branch", "git_branch":
		r.record.Branch = value.Trimmed()
	case "build", "build_id", "build_number":
		r.record.Build = value.Trimmed()
	case "build_url":
		r.record.URL = value.Trimmed()
	default:
		return false
	}
	return true
}

// variant spells the other settings, in an order that does not depend on the command line's.
func (r *run) variant() string { return strings.Join(slices.Sorted(slices.Values(r.settings)), " ") }
