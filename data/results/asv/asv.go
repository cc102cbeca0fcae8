// Package asv reads the results of airspeed velocity: one file for each machine, commit and environment.
// The benchmark's class or module is the model, its name and parameters the config, and the environment the variant.
package asv

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/private"
)

// Format is a file below asv's results_dir, of version 1 or 2.
var Format = results.Format{
	Name:        "asv",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"env_name", "result_columns", "ci_99", "param_names"},
}

// recognises also takes benchmarks.json and machine.json, which give no run but may be recorded with the results.
func recognises(f *results.File) bool {
	isMachine := path.Base(f.Name) == "machine.json" && f.JSON.Has("machine", "version")
	return isResult(f.JSON) || isSuite(f.JSON) || isMachine
}

func isResult(file jsontree.Value) bool {
	return file.Has("commit_hash", "params") && file.Get("results").Kind() == jsontree.Object
}

func read(f *results.File) error {
	if !isResult(f.JSON) {
		return nil
	}
	benchmarks := f.JSON.Get("results")
	if err := cmp.Or(f.CheckVersion(2, f.JSON.Get("version")), f.JSON.CheckKeys(), benchmarks.CheckKeys()); err != nil {
		return err
	}
	record := recordOf(f)
	if record.Time.IsZero() {
		return errors.New("its date cannot be read; fetch it again or remove it")
	}
	suite, err := suiteFor(f)
	if err != nil {
		return err
	}
	f.OwnCommits = true
	batch := f.NewBatch()
	for name, written := range benchmarks.Members() {
		batch.Skip(name.Text(), add(batch, record, suite.describe(name.Text()), entryOf(f.JSON, name.Text(), written)))
	}
	return batch.Close()
}

// recordOf holds what a file's runs share. They are dated by their commit, as in asv's own graphs, since one sitting
// may measure years of history.
func recordOf(f *results.File) results.Record {
	subject := &results.Subject{Engine: environmentOf(f.JSON), IsProcessor: true, ZeroIsValid: isTracked}
	subject.Hardware = f.JSON.At("params", "cpu").Trimmed()
	return results.Record{
		Subject: subject,
		Time:    f.TimeOf(f.JSON.Get("date").Trimmed()),
		Commit:  f.JSON.Get("commit_hash").Trimmed(),
		Labels:  &model.Labels{{Name: "machine", Value: f.JSON.At("params", "machine").Trimmed()}},
	}
}

// environmentOf spells the Python, the pinned packages and the variables. env_name has them too, but with private
// paths and values.
func environmentOf(file jsontree.Value) string {
	var pins []string
	for _, settings := range []jsontree.Value{file.Get("requirements"), file.Get("env_vars")} {
		for name, value := range settings.Members() {
			if value.Text() != "" {
				pins = append(pins, name.Text()+"="+private.InName(name.Text(), value.Text()))
			}
		}
	}
	slices.Sort(pins)
	python := "py" + private.InName("python", file.Get("python").Text())
	return strings.Join(append([]string{python}, pins...), " ")
}

// entry is one benchmark's part of a file.
type entry struct {
	result  jsontree.Value // a list with a value for each combination of the parameters; null if all failed
	params  jsontree.Value // for each parameter, a list of its values
	version string         // a digest of the benchmark's code
}

// entryOf reads a row under result_columns, or in version 1 an object or a bare number.
func entryOf(file jsontree.Value, name string, written jsontree.Value) entry {
	columns := file.Get("result_columns").Elements()
	field := func(key string) jsontree.Value {
		at := slices.IndexFunc(columns, func(column jsontree.Value) bool { return column.Text() == key })
		if row := written.Elements(); at >= 0 && at < len(row) {
			return row[at]
		}
		return written.Get(key)
	}
	version := cmp.Or(field("version"), file.Get("benchmark_version").Get(name)).Text()
	if len(columns) == 0 && written.Kind() != jsontree.Object {
		return entry{result: written, version: version}
	}
	return entry{result: field("result"), params: field("params"), version: version}
}

// add gives a run for each combination of a benchmark's parameters. Null is one that failed, and NaN one that the
// benchmark skips.
func add(batch *results.Batch, record results.Record, about benchmark, e entry) error {
	const shortDigest = 8
	values := e.result.Elements()
	if e.result.Kind() != jsontree.Array {
		values = []jsontree.Value{e.result}
	}
	configs, err := about.configs(e.params)
	if err != nil {
		return err
	}
	if !e.result.Exists() || e.result.Kind() == jsontree.Null {
		values = make([]jsontree.Value, len(configs))
	}
	if len(values) != len(configs) {
		return fmt.Errorf("it has %d values for %d combinations of its parameters", len(values), len(configs))
	}
	record.Settings = &model.Settings{Values: map[string]string{"code": e.version[:min(len(e.version), shortDigest)]}}
	for i, value := range values {
		run, subject := record, *record.Subject
		subject.Model, subject.Config = about.class, batch.Distinct(about.class, configs[i])
		if !value.Exists() || value.Kind() == jsontree.Null {
			run.Failure = results.BenchmarkFailed
		} else if value.Kind() == jsontree.Number && math.IsNaN(value.Float()) {
			continue
		}
		batch.Add(subject, run, about.reading(value.Float()))
	}
	return nil
}
