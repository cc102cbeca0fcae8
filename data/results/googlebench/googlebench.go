// Package googlebench reads the JSON of Google Benchmark. The program is the model, and the benchmark the config.
package googlebench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
)

// Format is what --benchmark_out and --benchmark_format=json write.
var Format = results.Format{
	Name:        "Google Benchmark",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"mhz_per_cpu", "run_type", "real_time"},
}

func recognises(f *results.File) bool {
	benchmarks := f.JSON.Get("benchmarks")
	isRow := benchmarks.At("0").Has("real_time") || benchmarks.At("0").Has("run_type")
	return isRow || benchmarks.Exists() && f.JSON.At("context", "mhz_per_cpu").Exists()
}

func read(f *results.File) error {
	context := f.JSON.Get("context")
	at, err := timeOf(f, context.Get("date").Text())
	if err := cmp.Or(f.CheckVersion(1, context.Get("json_schema_version")), err); err != nil {
		return err
	}
	record := results.Record{Time: at, Settings: settingsOf(context)}
	program := programOf(context.Get("executable").Text())
	batch := f.NewBatch()
	for _, row := range measuredRows(f.JSON.Get("benchmarks").Elements()) {
		record.Failure = failureOf(row.Value)
		readings, err := readingsOf(f, row)
		if row.name == "" {
			err = errors.New("it has no name")
		}
		if err != nil && record.Failure == "" {
			batch.Skip(row.name, err)
			continue
		}
		batch.Add(results.Subject{Model: program, Config: row.name, ZeroIsValid: isCounter}, record, readings...)
	}
	return batch.Close()
}

// timeOf knows two spellings of older versions. Windows's has the month first, whatever the locale.
func timeOf(f *results.File, text string) (time.Time, error) {
	for _, layout := range []string{"01/02/06 15:04:05", "2006/01/02-15:04:05"} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, nil
		}
	}
	return f.StatedTime(text)
}

// programOf leaves out the folder, which differs from build to build.
func programOf(executable string) string {
	return strings.TrimSuffix(executable[strings.LastIndexAny(executable, `/\`)+1:], ".exe")
}

func settingsOf(context jsontree.Value) *model.Settings {
	settings := &model.Settings{Values: map[string]string{}, Partial: true}
	for _, key := range []string{"num_cpus", "library_build_type"} {
		context.Get(key).Flatten(key, settings.Values)
	}
	return settings
}

func failureOf(row jsontree.Value) string {
	switch {
	case row.Get("error_occurred").Is(true):
		return results.BenchmarkFailed
	case row.Get("skipped").Is(true):
		return "the benchmark was skipped"
	}
	return ""
}

// notCounters are the keys of a row that the library itself writes. Any other number is a counter.
var notCounters = []string{
	"family_index", "per_family_instance_index", "repetitions", "repetition_index", "threads", "iterations",
	"real_time", "cpu_time",
}

func isCounter(metric string) bool {
	return !strings.HasSuffix(metric, "real_time_ns") && !strings.HasSuffix(metric, "cpu_time_ns")
}

func readingsOf(f *results.File, row row) ([]results.Reading, error) {
	unit := cmp.Or(row.Get("time_unit").Text(), "ns") // the earliest versions had no other
	var readings []results.Reading
	for _, key := range []string{"real_time", "cpu_time"} {
		if !row.Has(key) {
			continue
		}
		value, isTime := results.TimeIn(row.Get(key).Float(), unit, "ns")
		if !isTime {
			return nil, fmt.Errorf("its time_unit %q is unknown", unit)
		}
		if row.aggregate == "median" {
			key = "median_" + key
		}
		readings = append(readings, results.Reading{Metric: key + "_ns", Value: value})
	}
	if len(readings) == 0 {
		return nil, errors.New("it has no real_time or cpu_time")
	}
	if row.aggregate == "median" {
		return readings, nil
	}
	for key, value := range row.Members() {
		reading, ok := f.ReadingOf(key, value)
		isOwn := slices.Contains(notCounters, reading.Metric) || !isCounter(reading.Metric)
		if ok && value.Kind() != jsontree.String && !isOwn {
			readings = append(readings, reading)
		}
	}
	return readings, nil
}
