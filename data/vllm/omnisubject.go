package vllm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// omniRun is what many Omni or TTS results have in common.
type omniRun struct {
	subject *results.Subject
	// settings are the few that a result records, named as in a baseline file.
	settings *model.Settings
}

// shared says what a result ran, from its fields and its file name's stem.
func (f *omniFields) shared(file *results.File, stem string, audio Audio) *omniRun {
	var crash []byte
	if !f.completedAny() {
		crash = append([]byte("crashed"), f.baseline.Raw()...)
	}
	key := results.Key{
		[]byte("omni"), []byte(stem), f.modelID.Raw(), f.test.Raw(), f.name.Raw(), f.hardware.Raw(),
		f.prompts.Raw(), f.rate.Raw(), f.concurrency.Raw(), f.inputLen.Raw(), f.outputLen.Raw(), {byte(audio)}, crash,
		f.backend.Raw(), f.tokenizer.Raw(), f.burstiness.Raw(),
	}
	return results.Shared(file, key, func() *omniRun {
		identity := f.identity(stem, audio)
		usual := usualOfOmni
		if strings.Contains(f.backend.Text(), "speech") {
			usual = usualOfSpeech
		}
		settings := &model.Settings{Values: map[string]string{}, Partial: true}
		f.modelID.Flatten("server_params.model", settings.Values)
		f.backend.Flatten("backend", settings.Values)
		f.tokenizer.Flatten("tokenizer_id", settings.Values)
		f.burstiness.Flatten("burstiness", settings.Values)
		return &omniRun{newSubject(f.modelID.Text(), omniConfig(identity), identity, usual), settings}
	})
}

func (f *omniFields) identity(stem string, audio Audio) *RunIdentity {
	run := &RunIdentity{
		OmniName: parseOmniName(stem),
		Test:     f.test.Text(),
		Name:     f.name.Text(),
		Hardware: f.hardware.Text(),
		Pace:     paceOf(f.rate.Float(), f.concurrency.Float()),
		Crashed:  !f.completedAny(),
		Audio:    audio,
	}
	if run.Hardware == "" && (f.hardware.Kind() == jsontree.String || run.namesUnknownHardware()) {
		run.Hardware = results.UnknownHardware
	}
	if run.Crashed {
		run.Gated = baselineMetrics(f.baseline)
		return run
	}
	run.Prompts = f.prompts.Canonical()
	run.InputLen = cmp.Or(run.InputLen, f.inputLen.Canonical())
	run.OutputLen = cmp.Or(run.OutputLen, f.outputLen.Canonical())
	return run
}

// omniConfig names a run's config where no baseline file does, as "qwen_random in100 out100 c=4 n=40".
func omniConfig(run *RunIdentity) string {
	head := cmp.Or(run.Head, words.Join("_", run.Test, run.Name))
	if run.Hardware != "" {
		head = strings.Replace(head, "_"+run.hardwareInName()+"_", "_", 1)
	}
	parts := []string{strings.TrimPrefix(head, "test_")}
	if run.InputLen != "" && run.InputLen != "na" {
		parts = append(parts, "in"+run.InputLen)
	}
	if run.OutputLen != "" && run.OutputLen != "na" {
		parts = append(parts, "out"+run.OutputLen)
	}
	if run.Audio == AudioNone {
		parts = append(parts, "text-only")
	}
	pace := run.Pace
	if pace == (Pace{}) {
		pace.Value, _ = strconv.ParseFloat(run.Load, 64)
		pace.IsRate = run.namesRate()
	}
	parts = append(parts, pace.Label(), "n="+run.Prompts)
	return words.Join(" ", parts...)
}

// baselineMetrics lists the metrics of a baseline block, under any hardware, sorted and joined.
func baselineMetrics(block jsontree.Value) string {
	var metrics []string
	for key, value := range block.Members() {
		if value.Kind() != jsontree.Object {
			metrics = append(metrics, key.Text())
		}
		for inner := range value.Members() {
			metrics = append(metrics, inner.Text())
		}
	}
	slices.Sort(metrics)
	return strings.Join(slices.Compact(metrics), " ")
}
