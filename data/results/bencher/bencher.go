// Package bencher reads the Bencher Metric Format. The benchmark is the config, and the measure the metric.
package bencher

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// Format is {benchmark: {measure: {value}}}, or in version 1 {benchmark: [{parameters, measures}]}.
var Format = results.Format{
	Name:        "Bencher Metric Format",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"lower_value"},
	Opening: regexp.MustCompile(`^\s*\{\s*"([^"\\]|\\.)+"\s*:\s*` +
		`(\{\s*"[^"]+"\s*:\s*\{\s*"(lower_|upper_)?value"\s*:\s*\d|\[\s*\{\s*"(measures|parameters)"[^\]]*"value")`),
}

// builtIn gives the units of Bencher's own measures. Those of a project's measures are kept on its server.
var builtIn = map[string]string{"latency": "ns", "throughput": "per_s", "build_time": "s", "file_size": "bytes"}

var bounds = []string{"lower_value", "upper_value"}

// recognises passes over a file whose path has "baseline" and that has no sure sign of Bencher,
// since a plain baseline file has the same shape if its only metric is called "value".
func recognises(f *results.File) bool {
	hasMeasure, hasBuiltIn := false, false
	for _, benchmark := range f.JSON.Members() {
		if benchmark.At("0", "measures").Kind() == jsontree.Object && benchmark.Kind() == jsontree.Array {
			return true
		}
		if benchmark.Kind() != jsontree.Object {
			return false
		}
		for name, measure := range benchmark.Members() {
			hasBound := measure.Has(bounds[0]) || measure.Has(bounds[1])
			if hasBound && measure.Has("value") {
				return true
			}
			if measure.Len() != 1 || !results.IsReading(measure.Get("value")) {
				return false
			}
			hasMeasure = true
			hasBuiltIn = hasBuiltIn || builtIn[quantity.Fold(name.Text())] != ""
		}
	}
	return hasBuiltIn || hasMeasure && !strings.Contains(strings.ToLower(f.Name), "baseline")
}

func read(f *results.File) error {
	batch := f.NewBatch()
	for key, benchmark := range f.JSON.Members() {
		name := strings.TrimSuffix(key.Text(), "-bencher-ignore")
		if benchmark.Kind() != jsontree.Array {
			batch.Skip(name, add(batch, name, benchmark))
		}
		for _, entry := range benchmark.Elements() {
			config := results.WithParameters(name, entry.Get("parameters"))
			batch.Skip(config, add(batch, config, entry.Get("measures")))
		}
	}
	return batch.Close()
}

func add(batch *results.Batch, config string, measures jsontree.Value) error {
	var readings []results.Reading
	for measure, values := range measures.Members() {
		for key, value := range values.Members() {
			if key.Text() == "value" || value.Kind() == jsontree.Number && !slices.Contains(bounds, key.Text()) {
				metric := metricOf(measure.Text(), key.Text())
				readings = append(readings, results.Reading{Metric: metric, Value: value.Float()})
			}
		}
	}
	if config == "" || len(readings) == 0 {
		return errors.New("it lacks a name or a measure")
	}
	batch.Add(results.Subject{Config: config, ZeroIsValid: zeroIsValid}, results.Record{}, readings...)
	return nil
}

// metricOf names a measure's value, or another of its figures such as p99, with the unit if that is known.
func metricOf(measure, figure string) string {
	if figure == "value" {
		figure = ""
	}
	if unit, isBuiltIn := builtIn[quantity.Fold(measure)]; isBuiltIn {
		return words.Join("_", quantity.Fold(measure), figure, unit)
	}
	return words.Join("_", measure, figure)
}

func zeroIsValid(metric string) bool {
	return metric != "latency_ns" && metric != "throughput_per_s" && metric != "build_time_s"
}
