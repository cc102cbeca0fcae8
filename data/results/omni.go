package results

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/vllm"
	"plumbline/model"
	"plumbline/model/words"
)

// omniFields are the members of an Omni or TTS result that are not metrics.
type omniFields struct {
	date, modelID, test, name, hardware, baseline jsontree.Value
	prompts, rate, concurrency, completed, failed jsontree.Value
	audioFrames, inputLen, outputLen              jsontree.Value
	backend, tokenizer, burstiness, commit, url   jsontree.Value
}

// field returns where a member goes, or nil for a metric.
func (f *omniFields) field(key []byte) *jsontree.Value {
	switch string(key) {
	case "date":
		return &f.date
	case "model_id":
		return &f.modelID
	case "test_name":
		return &f.test
	case "name":
		return &f.name
	case "Hardware", "hardware":
		return &f.hardware
	case "baseline":
		return &f.baseline
	case "num_prompts":
		return &f.prompts
	case "request_rate":
		return &f.rate
	case "max_concurrency":
		return &f.concurrency
	case "completed":
		return &f.completed
	case "failed":
		return &f.failed
	case "total_audio_frames":
		return &f.audioFrames
	case "random_input_len":
		return &f.inputLen
	case "random_output_len":
		return &f.outputLen
	case "backend":
		return &f.backend
	case "tokenizer_id":
		return &f.tokenizer
	case "burstiness":
		return &f.burstiness
	case "commit_sha":
		return &f.commit
	case "build_url":
		return &f.url
	}
	return nil
}

// readOmni reads an Omni or TTS result: one flat object, and a file name that says what ran.
func readOmni(s *source) error {
	if !s.json.Get("completed").Exists() || !s.json.Get("num_prompts").Exists() {
		return errOtherFormat
	}
	var fields omniFields
	hasAudioMetric, duplicate := false, error(nil)
	for key, value := range s.json.Members() {
		name := key.Bytes()
		if field := fields.field(name); field != nil {
			if field.Exists() {
				duplicate = s.json.CheckKeys()
			}
			*field = value
		} else if reading, isReading := readingOf(value); isReading {
			s.addReading(name, reading)
			hasAudioMetric = hasAudioMetric || reading > 0 && bytes.Contains(name, []byte("audio"))
		}
	}
	result := &Result{stated: newOrigin("", fields.commit.Text(), fields.url.Text())}
	if err := cmp.Or(s.takeReadings(&result.Run), duplicate); err != nil {
		return err
	}
	stem, at, named := vllm.SplitName(path.Base(s.name))
	if !named && fields.test.Text() == "" {
		return errors.New("neither its name nor a test_name says which test ran; give it back the name that the runner wrote")
	}
	if own, ok := s.parseTime(fields.date.Text()); ok {
		at = own
	}
	result.Failure = requestFailure(fields.prompts.Float(), fields.completed.Float(), fields.failed.Float())
	if fields.date.Kind() == jsontree.Null {
		result.Failure = cmp.Or(result.Failure, "it crashed: the run has no date")
	}

	audio := vllm.AudioUnknown
	switch frames := fields.audioFrames.Float(); {
	case frames > 0:
		audio = vllm.AudioProduced
	case frames == 0 && fields.completed.Float() > 0 && !hasAudioMetric:
		audio = vllm.AudioNone
	}
	crashed := !(fields.completed.Float() > 0)
	key := s.startKey(stem, fields.modelID.Raw(), fields.test.Raw(), fields.name.Raw(), fields.hardware.Raw(), fields.prompts.Raw(),
		fields.rate.Raw(), fields.concurrency.Raw(), fields.inputLen.Raw(), fields.outputLen.Raw(), []byte{byte(audio)})
	if crashed {
		key = append(append(key, '!'), fields.baseline.Raw()...)
	}
	result.Subject = s.subject(key, func() *Subject { return fields.subject(stem, audio, crashed) })
	result.Settings = s.omniSettings(&fields)
	s.add(result, at)
	return nil
}

// readingOf takes numbers, quoted or not, and null, which is a metric that could not be measured.
func readingOf(value jsontree.Value) (float64, bool) {
	reading := value.Float()
	return reading, value.Kind() == jsontree.Number || value.Kind() == jsontree.Null || !math.IsNaN(reading)
}

func (f *omniFields) subject(stem string, audio vllm.Audio, crashed bool) *Subject {
	claim := &vllm.RunIdentity{Test: f.test.Text(), Name: f.name.Text(), Hardware: f.hardware.Text(), Audio: audio, Crashed: crashed}
	claim.OmniName, _ = vllm.ParseOmniName(stem)
	claim.Load = vllm.LoadOf(f.rate.Float(), f.concurrency.Float())
	if crashed {
		claim.Gated = gatedMetrics(f.baseline)
	} else {
		claim.Prompts = f.prompts.Canonical()
		claim.InputLen, claim.OutputLen = cmp.Or(claim.InputLen, f.inputLen.Canonical()), cmp.Or(claim.OutputLen, f.outputLen.Canonical())
	}
	load := claim.Load
	if named, _ := strconv.ParseFloat(claim.OmniName.Load, 64); load == (vllm.Load{}) {
		load = vllm.Load{IsRate: strings.Contains(claim.OmniName.Load, "."), Value: named}
	}
	head := cmp.Or(claim.Head, words.Join("_", claim.Test, claim.Name))
	if claim.Hardware != "" {
		head = strings.Replace(head, "_"+claim.Hardware+"_", "_", 1)
	}
	length := func(prefix, value string) string { return words.If(value != "" && value != "na", prefix+value) }
	config := words.Join(" ", strings.TrimPrefix(head, "test_"), length("in", claim.InputLen), length("out", claim.OutputLen),
		words.If(audio == vllm.AudioNone, "text-only"), load.Label(), "n="+claim.Prompts)
	return &Subject{Model: f.modelID.Text(), Config: config, Hardware: claim.Hardware, Identity: claim}
}

// gatedMetrics lists the metrics of a baseline block, in any hardware's bucket, as vllm.RunIdentity.Gated.
func gatedMetrics(block jsontree.Value) string {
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

// omniSettings names the few settings that a result records as a baseline file does.
func (r *reader) omniSettings(f *omniFields) *model.Settings {
	key := r.startKey("omni", f.modelID.Raw(), f.backend.Raw(), f.tokenizer.Raw(), f.burstiness.Raw())
	settings := r.settings[string(key)]
	if settings == nil {
		settings = &model.Settings{Values: map[string]string{}, Partial: true}
		f.modelID.Flatten("server_params.model", settings.Values)
		f.backend.Flatten("backend", settings.Values)
		f.tokenizer.Flatten("tokenizer_id", settings.Values)
		f.burstiness.Flatten("burstiness", settings.Values)
		r.settings[string(key)] = settings
	}
	return settings
}
