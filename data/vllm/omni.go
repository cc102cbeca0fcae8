package vllm

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
)

// omniFields are the members of an Omni or TTS result that are not metrics.
type omniFields struct {
	date, modelID, test, name, hardware, baseline jsontree.Value
	prompts, rate, concurrency, completed, failed jsontree.Value
	audioFrames, inputLen, outputLen              jsontree.Value
	backend, tokenizer, burstiness, commit, url   jsontree.Value
	branch                                        jsontree.Value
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
	case "branch":
		return &f.branch
	case "build_url":
		return &f.url
	}
	return nil
}

func isOmniResult(f *results.File) bool { return f.JSON.Has("completed", "num_prompts") }

// isOfVLLMAlone is true of a result of plain `vllm bench serve`: neither its name nor its keys are vllm-omni's.
func isOfVLLMAlone(f *results.File) bool {
	name := path.Base(f.Name)
	if f.JSON.Has("total_audio_frames") && !strings.Contains(name, "qps-") {
		return false
	}
	_, _, isNamed := splitName(name)
	hasThroughput := f.JSON.Has("request_throughput") || f.JSON.Has("request_inthroughput") // as vLLM 0.3 spells it
	return f.JSON.Has("model_id") && hasThroughput && !f.JSON.Has("test_name") && !f.JSON.Has("baseline") && !isNamed
}

var errNoTestName = errors.New(
	"neither its name nor a test_name says which test ran; give it back the name that the runner wrote")

// readOmniResult reads an Omni or TTS result: one flat object, and a file name that says what ran.
func readOmniResult(f *results.File) error {
	var fields omniFields
	readings := make([]results.Reading, 0, usualMetrics)
	for key, value := range f.JSON.Members() {
		field := fields.field(key.Bytes())
		if field == nil {
			if reading, ok := f.ReadingOf(key, value); ok {
				readings = append(readings, reading)
			}
			continue
		}
		if field.Exists() {
			if err := f.JSON.CheckKeys(); err != nil {
				return err
			}
		}
		*field = value
	}
	stem, namedTime, named := splitName(path.Base(f.Name))
	if !named && fields.test.Text() == "" {
		return errNoTestName
	}
	audio := fields.audio(readings)
	ran := fields.shared(f, stem, audio)
	record := results.Record{
		Subject:  ran.subject,
		Time:     cmp.Or(f.TimeOf(fields.date.Text()), namedTime),
		Commit:   fields.commit.Text(),
		Branch:   fields.branch.Text(),
		URL:      fields.url.Text(),
		Settings: ran.settings,
		Retried:  true,
	}
	asked, completed, failed := fields.prompts.Float(), fields.completed.Float(), fields.failed.Float()
	f.Count(&record, results.Requests{Asked: asked, Completed: completed, Failed: failed})
	if record.Failure == "" && fields.date.Kind() == jsontree.Null {
		record.Failure = "it crashed: the run has no date"
	}
	if record.Failure == "" && audio == AudioNone && f.JSON.Get("total_output_tokens").Float() == 0 {
		record.Failure = results.EmptyReplies
	}
	return f.Add(record, readings...)
}

func (f *omniFields) completedAny() bool { return f.completed.Float() > 0 }

func (f *omniFields) audio(readings []results.Reading) Audio {
	frames := f.audioFrames.Float()
	if frames > 0 {
		return AudioProduced
	}
	if frames != 0 || !f.completedAny() {
		return AudioUnknown
	}
	for _, reading := range readings {
		if reading.Value > 0 && strings.Contains(reading.Metric, "audio") {
			return AudioUnknown
		}
	}
	return AudioNone
}
