// Package jmh reads the JSON of the Java Microbenchmark Harness.
// The class is the model; the method, its parameters and the mode are the config.
package jmh

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// Format is what -rf json writes.
var Format = results.Format{
	Name:        "JMH",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"jmhVersion", "primaryMetric"},
}

func recognises(f *results.File) bool {
	first := f.JSON.At("0")
	return first.Has("jmhVersion") || first.Has("primaryMetric")
}

func read(f *results.File) error {
	batch := f.NewBatch()
	for _, result := range f.JSON.Elements() {
		readings, err := readingsOf(result)
		if err != nil {
			batch.Skip(result.Get("benchmark").Text(), err)
			continue
		}
		settings := &model.Settings{Values: map[string]string{"jdkVersion": result.Get("jdkVersion").Text()}}
		batch.Add(subjectOf(result), results.Record{Settings: settings}, readings...)
	}
	return batch.Close()
}

func subjectOf(result jsontree.Value) results.Subject {
	name := result.Get("benchmark").Text()
	dot := strings.LastIndexByte(name, '.')
	config := results.WithParameters(name[dot+1:], result.Get("params"))
	if threads := result.Get("threads"); threads.Float() > 1 {
		config += " threads=" + threads.Canonical()
	}
	config += " mode=" + result.Get("mode").Text()
	return results.Subject{Model: name[:max(dot, 0)], Config: config, ZeroIsValid: isSecondary}
}

func isSecondary(metric string) bool {
	metric = strings.TrimPrefix(metric, "median_")
	return metric != "ops/s" && metric != "ns/op"
}

// metricOfMode is what each mode measures. The name gives the mode's direction.
var metricOfMode = map[string]string{"thrpt": "ops/s", "avgt": "ns/op", "sample": "ns/op", "ss": "ns/op"}

func readingsOf(result jsontree.Value) ([]results.Reading, error) {
	score := result.At("primaryMetric", "score")
	if result.Get("benchmark").Text() == "" || !score.Exists() {
		return nil, errors.New("it lacks benchmark or primaryMetric.score")
	}
	mode := result.Get("mode").Text()
	unit := result.At("primaryMetric", "scoreUnit").Text()
	primary := readingOf(score.Float(), unit)
	if metric, known := metricOfMode[mode]; !known || primary.Metric != metric {
		return nil, fmt.Errorf("the mode %q with the unit %q is unknown", mode, unit)
	}
	readings := []results.Reading{primary}
	if median := result.At("primaryMetric", "scorePercentiles", "50.0"); median.Exists() {
		value := readingOf(median.Float(), unit).Value
		readings = append(readings, results.Reading{Metric: "median_" + primary.Metric, Value: value})
	}
	for name, metric := range result.Get("secondaryMetrics").Members() {
		reading := secondaryOf(plainName(name.Text(), result.Get("benchmark").Text()), metric)
		unit := metric.Get("scoreUnit").Text()
		isTotal := mode != "ss" && (unit == "counts" || unit == "#" || quantity.IsTimeUnit(unit))
		if isTotal && meaning.Direction(reading.Metric) != "" {
			reading.Better = results.Undirected
		}
		// A profiler that only prints text has the score NaN.
		if !math.IsNaN(reading.Value) && isSecondary(reading.Metric) {
			readings = append(readings, reading)
		}
	}
	return readings, nil
}

// readingOf also knows days, which are no unit elsewhere: in a table, "day" is a date.
func readingOf(score float64, unit string) results.Reading {
	const hoursInDay = 24
	switch unit {
	case "ops/day":
		return results.ReadingByUnit(score/hoursInDay, "ops/hr")
	case "day/op":
		return results.ReadingByUnit(score*hoursInDay, "hr/op")
	}
	return results.ReadingByUnit(score, unit)
}

// secondaryOf names a profiler's or a counter's value with its unit, as gc.time_ms.
func secondaryOf(name string, metric jsontree.Value) results.Reading {
	reading := readingOf(metric.Get("score").Float(), metric.Get("scoreUnit").Text())
	switch unit := reading.Metric; {
	case name == "gc.alloc.rate.norm" && unit == "B/op":
	case unit == "counts" || unit == "#":
		reading.Metric = name
	case strings.HasPrefix(unit, "#/"):
		reading.Metric = name + unit[1:]
	default:
		reading.Metric = words.Join("_", name, unit)
	}
	return reading
}

// plainName spells a secondary metric as newer versions do. Older ones write ·gc.time and method·p0.99.
func plainName(name, benchmark string) string {
	method := benchmark[strings.LastIndexByte(benchmark, '.')+1:]
	name = strings.TrimPrefix(name, method+"·")
	return strings.ReplaceAll(strings.TrimPrefix(name, "·"), "·", ":")
}
