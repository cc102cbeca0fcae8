// Package scenario reads the files of inference-engine-benchmark-system: each is one run of a scenario on an engine.
package scenario

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
)

// Format is a scenario file. The manifests and comparisons beside it are no runs.
var Format = results.Format{
	Name:        "scenario files",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"scenario_name"},
}

func recognises(f *results.File) bool {
	namesEngine := f.JSON.Has("engine_name") || f.JSON.Has("run_metadata")
	return f.JSON.Has("scenario_name") && namesEngine && (f.JSON.Has("metrics") || f.JSON.Has("requests"))
}

var errUnknownShape = errors.New(
	"it is a scenario file without metrics.ttft or metrics.throughput; if its harness wrote it so, upgrade plumbline")

func read(f *results.File) error {
	at, err := f.TimeIfAny(f.JSON.Get("timestamp").Trimmed())
	if err := cmp.Or(f.JSON.CheckKeys(), f.CheckUnversioned(), err); err != nil {
		return err
	}
	ttft, throughput := f.JSON.At("metrics", "ttft"), f.JSON.At("metrics", "throughput")
	if !ttft.Has("p50") || !throughput.Has("tokens_per_sec") {
		return errUnknownShape
	}
	record := results.Record{
		Subject:  subjectOf(f.JSON),
		Time:     at,
		Settings: &model.Settings{Values: map[string]string{}},
	}
	f.JSON.Get("scenario_config").Flatten("", record.Settings.Values)
	delete(record.Settings.Values, "description")
	f.Count(&record, requestsOf(f.JSON))
	return f.Add(record,
		results.Reading{Metric: "ttft_p50_ms", Value: ttft.Get("p50").Float()},
		results.Reading{Metric: "ttft_p95_ms", Value: ttft.Get("p95").Float()},
		results.Reading{Metric: "tpot_p95_ms", Value: slowTimePerToken(f.JSON)},
		results.Reading{Metric: "tokens_per_second", Value: throughput.Get("tokens_per_sec").Float()},
	)
}

func subjectOf(run jsontree.Value) *results.Subject {
	about := run.Get("run_metadata")
	// Early files name only the client's class, such as VLLMClient.
	client := strings.ToLower(strings.TrimSuffix(run.Get("engine_name").Trimmed(), "Client"))
	subject := &results.Subject{
		Model:  cmp.Or(about.Get("model").Trimmed(), results.DefaultName),
		Config: cmp.Or(run.Get("scenario_name").Trimmed(), results.DefaultName),
		Engine: cmp.Or(about.Get("engine_variant").Trimmed(), about.Get("engine").Trimmed(), client),
	}
	trait := func(name, key string) string {
		value := run.At("scenario_config", key).Float()
		if math.IsNaN(value) {
			return ""
		}
		return name + "=" + model.Spell(value)
	}
	subject.SetWorkload(
		trait("in", "prompt_tokens"), trait("out", "max_output_tokens"),
		trait("c", "concurrency"), trait("n", "num_requests"))
	return subject
}

// succeeded is false of a request whose reply was empty, too.
func succeeded(request jsontree.Value) bool {
	return request.Get("success").Is(true) && request.Get("output_tokens").Float() != 0
}

func requestsOf(run jsontree.Value) results.Requests {
	counts := run.At("metrics", "throughput")
	requests := results.Requests{
		Asked:     counts.Get("total_requests").Float(),
		Completed: counts.Get("successful_requests").Float(),
		Failed:    counts.Get("failed_requests").Float(),
	}
	listed := run.Get("requests").Elements()
	all := len(listed)
	failed := len(slices.DeleteFunc(listed, succeeded))
	if all > 0 && (math.IsNaN(requests.Completed) || float64(failed) > requests.Failed) {
		return results.Requests{Asked: float64(all), Completed: float64(all - failed), Failed: float64(failed)}
	}
	return requests
}

// slowTimePerToken is the 95th percentile, over the successful requests, of the time for each token after the first.
func slowTimePerToken(run jsontree.Value) float64 {
	var times []float64
	for _, request := range run.Get("requests").Elements() {
		if succeeded(request) {
			ttft, total := request.Get("ttft_ms").Float(), request.Get("total_ms").Float()
			times = append(times, results.TimePerToken(ttft, total, request.Get("output_tokens").Float()))
		}
	}
	return results.Percentile(times, 95)
}
