// Package pytest reads the JSON of pytest-benchmark. The test's file is the model, and the test the config.
package pytest

import (
	"cmp"
	"errors"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// Format is what --benchmark-json and --benchmark-save write.
var Format = results.Format{
	Name:        "pytest-benchmark",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"machine_info", "commit_info"},
}

func recognises(f *results.File) bool {
	benchmarks := f.JSON.Get("benchmarks")
	return benchmarks.Exists() && (f.JSON.Has("machine_info") || benchmarks.At("0", "fullname").Exists())
}

func read(f *results.File) error {
	at, err := f.StatedTime(f.JSON.Get("datetime").Text())
	if err != nil {
		return err
	}
	machine := f.JSON.Get("machine_info")
	python := words.Join(" ", machine.Get("python_implementation").Text(), machine.Get("python_version").Text())
	record := results.Record{
		Time:     at,
		Commit:   known(f.JSON.At("commit_info", "id")),
		Branch:   known(f.JSON.At("commit_info", "branch")),
		Settings: &model.Settings{Values: map[string]string{"python": python}},
	}
	cpu := machine.Get("cpu")
	hardware := cmp.Or(known(cpu.Get("brand_raw")), known(cpu.Get("brand"))) // py-cpuinfo has had both keys
	batch := f.NewBatch()
	for _, benchmark := range f.JSON.Get("benchmarks").Elements() {
		name := cmp.Or(benchmark.Get("fullname").Text(), benchmark.Get("name").Text())
		if name == "" || !benchmark.At("stats", "mean").Exists() {
			batch.Skip(name, errors.New("it lacks fullname or stats.mean"))
			continue
		}
		file, test, hasFile := strings.Cut(name, "::")
		if !hasFile {
			file, test = "", name
		}
		config := batch.Distinct(file, test)
		subject := results.Subject{Model: file, Config: config, Hardware: hardware, IsProcessor: true}
		if config == test {
			subject.Aliases = []string{name}
		}
		batch.Add(subject, record, results.Statistics(benchmark.Get("stats"), "s")...)
	}
	return batch.Close()
}

// known is a text, unless the harness writes it for what it could not find out.
func known(value jsontree.Value) string {
	switch text := value.Trimmed(); text {
	case "unversioned", "unknown", "(unknown)", "(detached head)":
		return ""
	default:
		return text
	}
}
