// Package sglangdump reads the timings of one request that SGLang's diffusion runtime writes for --perf-dump-path.
// The scenario, which only the file's name gives, is both model and config, as in SGLang's baselines.
package sglangdump

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/stats"
)

// Format is the dump.
var Format = results.Format{
	Name:        "SGLang diffusion dump",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"denoise_steps_ms"},
	Opening:     regexp.MustCompile(`^\s*\{[^{}]*"request_id"[^{}]*"commit_hash"[^{}]*(\[|$)`),
}

func recognises(f *results.File) bool {
	if f.JSON.Has("commit_hash", "request_id") {
		return f.JSON.Has("steps") || f.JSON.Has("total_duration_ms")
	}
	return f.JSON.Has("total_duration_ms", "denoise_steps_ms")
}

var errUnknownShape = errors.New("it is an SGLang dump without a number in total_duration_ms, or without a name " +
	"and a duration_ms for each of its steps; if SGLang wrote it so, upgrade plumbline")

func read(f *results.File) error {
	readings, shapeErr := readingsOf(f.JSON)
	at, timeErr := f.TimeIfAny(f.JSON.Get("timestamp").Trimmed())
	if err := cmp.Or(f.JSON.CheckKeys(), f.CheckUnversioned(), shapeErr, timeErr); err != nil {
		return err
	}
	scenario, saysCold := scenarioOf(f.Name)
	scenario = cmp.Or(scenario, results.DefaultName)
	record := results.Record{
		Subject:  &results.Subject{Model: scenario, Config: scenario, Cold: saysCold || isCold(f.JSON)},
		Time:     at,
		Commit:   f.JSON.Get("commit_hash").Trimmed(),
		Settings: &model.Settings{Values: map[string]string{}, Partial: true},
	}
	f.JSON.At("meta", "model").Flatten("model", record.Settings.Values)
	if steps := len(f.JSON.Get("denoise_steps_ms").Elements()); steps > 0 {
		record.Settings.Values["denoise_steps"] = model.Spell(float64(steps))
	}
	return f.Add(record, readings...)
}

func readingsOf(dump jsontree.Value) ([]results.Reading, error) {
	var readings []results.Reading
	add := func(metric string, value float64) {
		reading := results.Reading{Metric: metric, Value: value, Unit: "ms", Better: model.Lower}
		if unit, named := quantity.UnitOf(metric); named && unit.Name != reading.Unit {
			reading.Unit = "" // or SecondPassStage would be converted to seconds
		}
		readings = append(readings, reading)
	}
	total := dump.Get("total_duration_ms")
	if !total.Exists() || dump.Get("steps").Kind() == jsontree.Object {
		return nil, errUnknownShape
	}
	add("e2e_ms", total.Float())
	if steps := denoiseSteps(dump); len(steps) > 0 {
		mean, median := math.NaN(), math.NaN()
		if !slices.ContainsFunc(steps, math.IsNaN) {
			mean = stats.Mean(steps)
			median = stats.Median(steps)
		}
		add("avg_denoise_ms", mean)
		add("median_denoise_ms", median)
	}
	for _, stage := range dump.Get("steps").Elements() {
		if stage.Get("name").Trimmed() == "" || !stage.Has("duration_ms") {
			return nil, errUnknownShape
		}
		add(stage.Get("name").Trimmed(), stage.Get("duration_ms").Float())
	}
	return readings, nil
}

func denoiseSteps(dump jsontree.Value) []float64 {
	var durations []float64
	for _, step := range dump.Get("denoise_steps_ms").Elements() {
		durations = append(durations, cmp.Or(step.Get("duration_ms"), step).Float())
	}
	return durations
}
