// Package serving holds what the load generators of vLLM and SGLang, which share an ancestor, write alike.
// It is no format itself.
package serving

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
)

// Bookkeeping names the numbers that read like a metric, and only describe the run.
var Bookkeeping = []string{"duration", "benchmark_duration", "wall_duration", "failed"}

// meanings has the metrics whose names state no unit.
var meanings = map[string]results.Reading{
	"request_throughput":      {Unit: "req/s", Better: model.Higher},
	"request_goodput":         {Unit: "req/s", Better: model.Higher},
	"input_throughput":        {Unit: "tok/s", Better: model.Higher},
	"output_throughput":       {Unit: "tok/s", Better: model.Higher},
	"total_throughput":        {Unit: "tok/s", Better: model.Higher},
	"output_token_throughput": {Unit: "tok/s", Better: model.Higher},
	"total_token_throughput":  {Unit: "tok/s", Better: model.Higher},

	"accept_length":                 {Better: model.Higher},
	"spec_decode_acceptance_length": {Better: model.Higher},
	"spec_decode_acceptance_rate":   {Unit: "%", Better: model.Higher},

	// As early releases of SGLang name them.
	"mean_e2e_latency":   {Unit: "ms", Better: model.Lower},
	"median_e2e_latency": {Unit: "ms", Better: model.Lower},
	"median_ttft":        {Unit: "ms", Better: model.Lower},
	"median_itl":         {Unit: "ms", Better: model.Lower},
}

var (
	statistic = regexp.MustCompile(`^(mean|median|std|min|max|p[\d.]+)_\w+_ms$`)
	counter   = regexp.MustCompile(`^(total_(input|output)|spec_decode_|max_output_tokens_per_s$|rtfx$)`)
	counters  = []string{"duration", "concurrency", "max_concurrent_requests"}
)

// respelled mends the slips of some releases of vLLM, such as "request_goodput:".
func respelled(key string) string {
	if key == "request_inthroughput" {
		return "request_throughput"
	}
	return strings.TrimSuffix(key, ":")
}

// IsMeasured reports whether a key is one under which the harnesses write what they measured.
func IsMeasured(key string) bool {
	_, hasMeaning := meanings[respelled(key)]
	return hasMeaning || statistic.MatchString(key) || counter.MatchString(key) || slices.Contains(counters, key)
}

// ReadingOf takes a number with its unit. Null stands for a metric that was not asked for, and is left out.
func ReadingOf(f *results.File, key, value jsontree.Value) (reading results.Reading, ok bool) {
	reading, ok = f.ReadingOf(key, value)
	reading.Metric = respelled(reading.Metric)
	meaning := meanings[reading.Metric]
	reading.Unit = meaning.Unit
	reading.Better = meaning.Better
	return reading, ok && value.Kind() != jsontree.Null
}

// Setting spells a setting as "name=value"; "" if it is absent, null or blank.
func Setting(name string, value jsontree.Value) string {
	if len(value.Bytes()) == 0 {
		return ""
	}
	return name + "=" + value.Canonical()
}

// Load spells a run's concurrency and rate, as "c=8 rate=2". A rate without limit is named only if it stands alone.
func Load(run jsontree.Value) string {
	concurrency := Setting("c", run.Get("max_concurrency"))
	rate := run.Get("request_rate")
	switch {
	case rate.Text() != "" && !math.IsInf(rate.Float(), 1):
		return strings.TrimSpace(concurrency + " " + Setting("rate", rate))
	case concurrency == "":
		return "rate=inf"
	}
	return concurrency
}

// Format returns a load generator's format, whose files hold one run, or one a line, or an array of them.
// Lines that the user has given a model and a config are left to be read as a table.
func Format(
	name string, isRun func(jsontree.Value) bool, add func(*results.File, jsontree.Value) error, typicalKeys ...string,
) results.Format {
	recognises := func(f *results.File) bool {
		first := f.FirstObject()
		isTable := first.Has("model", "config") && f.JSON.Kind() != jsontree.Object
		return isRun(first) && !isTable
	}
	read := func(f *results.File) error {
		if f.JSON.Kind() == jsontree.Object {
			return add(f, f.JSON)
		}
		return f.EachListed(func(_ int, run jsontree.Value) error { return add(f, run) })
	}
	return results.Format{Name: name, Recognises: recognises, Read: read, TypicalKeys: typicalKeys}
}

// Count fails a record for its requests, and for replies that were empty or far shorter than the length that was
// asked for, which is NaN if it is not known. The lists that --save-detailed and --output-details add may show
// failures that the totals do not.
func Count(f *results.File, record *results.Record, run jsontree.Value, asked, outputLength float64) {
	requests := results.Requests{
		Asked:     asked,
		Completed: run.Get("completed").Float(),
		Failed:    run.Get("failed").Float(),
	}
	hasError := func(text jsontree.Value) bool { return text.Text() != "" }
	isEmpty := func(length jsontree.Value) bool { return length.Float() == 0 && outputLength != 0 }
	errors, lengths := run.Get("errors").Elements(), run.Get("output_lens").Elements()
	lost := float64(max(model.Count(errors, hasError), model.Count(lengths, isEmpty)))
	if lost > 0 && !(requests.Failed >= lost) {
		all := float64(max(len(errors), len(lengths)))
		requests = results.Requests{Asked: all, Completed: all - lost, Failed: lost}
	}
	f.Count(record, requests)
	if math.IsNaN(requests.Asked) && requests.Completed > 0 {
		record.Unchecked.Completed = requests.Completed
	}

	tokens := run.Get("total_output_tokens").Float()
	switch {
	case record.Failure != "" || outputLength == 0:
	case tokens == 0 || run.Get("total_output_tokens_retokenized").Float() == 0:
		record.Failure = results.EmptyReplies
	case tokens/requests.Completed < results.ShortestReply*outputLength:
		record.Failure = "its replies had under a tenth of the " + model.Spell(outputLength) + " tokens asked for"
	case math.IsNaN(outputLength) && tokens > 0:
		record.Unchecked.ReplyLength = tokens / requests.Completed
	}
}
