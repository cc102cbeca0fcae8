// Package sglangserve reads what SGLang's bench_serving appends to its file: one object a line, without a date.
package sglangserve

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/data/results/serving"
	"plumbline/model"
	"plumbline/model/words"
)

// Format is the output of `python -m sglang.bench_serving`.
var Format = serving.Format(
	"SGLang bench_serving", isRun, addRun, "sharegpt_output_len", "total_output_tokens_retokenized")

func isRun(object jsontree.Value) bool {
	return object.Has("backend", "dataset_name", "completed", "request_rate")
}

var errNoRun = errors.New("it lacks bench_serving's settings or metrics; if SGLang wrote it, upgrade plumbline")

func addRun(f *results.File, object jsontree.Value) error {
	var readings []results.Reading
	for key, value := range object.Members() {
		if reading, ok := serving.ReadingOf(f, key, value); ok && serving.IsMeasured(reading.Metric) {
			readings = append(readings, reading)
		}
	}
	hasDirection := func(reading results.Reading) bool { return meaning.Direction(reading.Metric) == model.Higher }
	if !isRun(object) || !slices.ContainsFunc(readings, hasDirection) {
		return errNoRun
	}
	// The harness writes no time, but a wrapper may add one.
	at, err := f.TimeIfAny(cmp.Or(object.Get("date").Trimmed(), object.Get("timestamp").Trimmed()))
	if err := cmp.Or(object.CheckKeys(), err); err != nil {
		return err
	}
	server := serverOf(object)
	record := results.Record{
		Subject: &results.Subject{
			Model:       cmp.Or(server.Get("model_path").Trimmed(), object.Get("model").Trimmed(), results.DefaultName),
			Config:      words.Join(" ", object.Get("tag").Trimmed(), workloadOf(object), serving.Load(object)),
			Engine:      object.Get("backend").Trimmed(),
			Profile:     parallelismOf(server),
			Bookkeeping: serving.Bookkeeping,
		},
		Time:     at,
		Settings: settingsOf(object, server),
	}
	outputLength := object.Get("sharegpt_output_len")
	if hasRandomLengths(object) {
		outputLength = object.Get("random_output_len")
	}
	serving.Count(f, &record, object, askedOf(object, f.Name), outputLength.Float())
	return f.Add(record, readings...)
}

// serverOf returns the server's options; those of the first that decodes, where others prefill.
func serverOf(object jsontree.Value) jsontree.Value {
	info := object.Get("server_info")
	return cmp.Or(info.At("decode", "0"), info.Get("server_args"), info)
}

func hasRandomLengths(object jsontree.Value) bool {
	dataset := object.Get("dataset_name").Trimmed()
	return strings.HasPrefix(dataset, "random") || dataset == "image"
}

// workloadOf names the dataset and its lengths. Every line has the lengths of all datasets, used or not.
func workloadOf(object jsontree.Value) string {
	dataset := object.Get("dataset_name").Trimmed()
	if !hasRandomLengths(object) {
		return words.Join(" ", dataset, serving.Setting("out", object.Get("sharegpt_output_len")))
	}
	input := serving.Setting("in", object.Get("random_input_len"))
	output := serving.Setting("out", object.Get("random_output_len"))
	var spread string
	if ratio := object.Get("random_range_ratio"); ratio.Float() != 0 {
		spread = serving.Setting("range", ratio)
	}
	return words.Join(" ", dataset, input, output, spread)
}

func parallelismOf(server jsontree.Value) string {
	var parts []string
	for _, kind := range []string{"tp", "dp", "pp", "ep"} {
		if size := server.Get(kind + "_size"); size.Float() > 1 {
			parts = append(parts, serving.Setting(kind, size))
		}
	}
	return strings.Join(parts, " ")
}

// watched are the server's options whose change is drift. Of its hundreds, many differ at every start.
var watched = []string{
	"dtype", "quantization", "kv_cache_dtype", "attention_backend", "speculative_algorithm", "context_length",
	"chunked_prefill_size", "max_running_requests", "schedule_policy", "page_size",
	"disable_radix_cache", "disable_cuda_graph", "enable_torch_compile", "enable_dp_attention",
}

// settingsOf includes the number of requests, which the config cannot: a line says only how many completed.
func settingsOf(object, server jsontree.Value) *model.Settings {
	values := map[string]string{}
	object.Get("completed").Flatten("completed", values)
	for _, name := range watched {
		server.Get(name).Flatten(name, values)
	}
	return &model.Settings{Values: values}
}

// defaultName is the file's name where none was chosen: backend, day, prompts and two lengths.
var defaultName = regexp.MustCompile(`^[a-z-]+_\d{4}_(\d+)_\d+_\d+\.jsonl$`)

// askedOf learns the number of requests from the list that --output-details adds, or else from the file's name.
func askedOf(object jsontree.Value, file string) float64 {
	if listed := object.Get("errors").Len(); listed > 0 {
		return float64(listed)
	}
	if name := defaultName.FindStringSubmatch(path.Base(file)); name != nil && hasRandomLengths(object) {
		asked, _ := strconv.ParseFloat(name[1], 64) // it is all digits
		return asked
	}
	return object.Get("num_prompts").Float()
}
