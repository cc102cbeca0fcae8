// Package vllmserve reads what `vllm bench serve` saves: one object, or one a line.
package vllmserve

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/data/results/serving"
	"plumbline/model"
	"plumbline/model/words"
)

// Format is the output of --save-result and --append-result.
var Format = serving.Format("vllm bench serve", isRun, addRun, "model_id", "tokenizer_id")

func isRun(object jsontree.Value) bool {
	return object.Has("model_id") && (object.Has("request_throughput") || object.Has("request_inthroughput"))
}

var errNoRun = errors.New(
	"it lacks the model_id, completed or request_throughput of `vllm bench serve`; if vLLM wrote it, upgrade plumbline")

func addRun(f *results.File, object jsontree.Value) error {
	if !isRun(object) || !object.Has("completed") {
		return errNoRun
	}
	at, err := f.StatedTime(object.Get("date").Trimmed())
	if err := cmp.Or(object.CheckKeys(), err); err != nil {
		return err
	}
	run := run{record: results.Record{Time: at}}
	for key, value := range object.Members() {
		run.take(f, key, value)
	}
	run.describe(object)
	serving.Count(f, &run.record, object, object.Get("num_prompts").Float(), run.outputLength.Float())
	return f.Add(run.record, run.readings...)
}

// describe gives the record its subject and its settings.
func (r *run) describe(object jsontree.Value) {
	prompts := serving.Setting("n", object.Get("num_prompts"))
	subject := &results.Subject{
		Model:       cmp.Or(object.Get("model_id").Trimmed(), results.DefaultName),
		Config:      words.Join(" ", r.dataset, r.input, r.output, serving.Load(object), shapeOf(object), prompts),
		Engine:      cmp.Or(object.Get("backend").Trimmed(), object.Get("endpoint_type").Trimmed()),
		Profile:     words.Join(" ", object.Get("label").Trimmed(), r.variant()),
		Hardware:    r.hardware,
		Bookkeeping: serving.Bookkeeping,
	}
	var input, output string
	if r.input == "" {
		input = roughLength("in", object.Get("total_input_tokens"), object, 4)
	}
	if r.output == "" {
		output = roughLength("out", object.Get("total_output_tokens"), object, 2) // answers vary more than prompts
	}
	subject.SetWorkload(input, output)
	r.record.Subject = subject
	r.record.Settings = &model.Settings{Values: map[string]string{
		"tokenizer_id": object.Get("tokenizer_id").Trimmed(),
		"lengths":      subject.Workload,
	}}
}

// shapeOf spells how the requests arrive, unless that is at a steady rate and at random.
func shapeOf(object jsontree.Value) string {
	var bursts, ramp string
	if burstiness := object.Get("burstiness"); burstiness.Float() != 1 {
		bursts = serving.Setting("burstiness", burstiness)
	}
	if strategy := object.Get("ramp_up_strategy").Trimmed(); strategy != "" {
		from, to := object.Get("ramp_up_start_rps").Canonical(), object.Get("ramp_up_end_rps").Canonical()
		ramp = fmt.Sprintf("%s=%s..%s", strategy, from, to)
	}
	return words.Join(" ", bursts, ramp)
}

// roughLength gives a request's mean number of tokens as "in~1024", rounded to one of some marks between powers of two.
// vLLM does not save the lengths that were asked for. This tells the loads of a sweep apart, and is the same from build
// to build.
func roughLength(name string, total, object jsontree.Value, marks float64) string {
	mean := total.Float() / object.Get("completed").Float()
	if !(mean >= 1) || math.IsInf(mean, 0) {
		return ""
	}
	spacing := max(1, math.Exp2(math.Floor(math.Log2(mean)))/marks)
	return name + "~" + model.Spell(spacing*math.Round(mean/spacing))
}
