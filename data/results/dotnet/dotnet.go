// Package dotnet reads the JSON of BenchmarkDotNet.
// The class is the model, the method with its parameters the config, and the job the variant.
package dotnet

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// Format is what the JSON exporters write, brief or full.
var Format = results.Format{
	Name:        "BenchmarkDotNet",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"HostEnvironmentInfo"},
}

func recognises(f *results.File) bool {
	return f.JSON.Has("Benchmarks", "HostEnvironmentInfo") || f.JSON.At("Benchmarks", "0", "Statistics").Exists()
}

func read(f *results.File) error {
	host := f.JSON.Get("HostEnvironmentInfo")
	runtime, _, _ := strings.Cut(host.Get("RuntimeVersion").Text(), " (")
	record := results.Record{Settings: &model.Settings{Values: map[string]string{"RuntimeVersion": runtime}}}
	record.Time = results.TimeInName(f.JSON.Get("Title").Text()) // as in Name-20260601-120000
	hardware := processorOf(host.Get("ProcessorName").Text())
	batch := f.NewBatch()
	for _, benchmark := range f.JSON.Get("Benchmarks").Elements() {
		class, method := nameOf(benchmark)
		statistics := benchmark.Get("Statistics")
		hasFailed := statistics.Kind() == jsontree.Null
		if method == "" || !hasFailed && !statistics.Has("Mean") {
			batch.Skip(method, errors.New("it lacks FullName or Statistics.Mean"))
			continue
		}
		record.Failure = ""
		if hasFailed {
			record.Failure = results.BenchmarkFailed
		}
		job := jobOf(benchmark.Get("DisplayInfo").Text())
		config := batch.Distinct(class+" "+job, method)
		subject := results.Subject{Model: class, Config: config, Engine: job, Hardware: hardware, IsProcessor: true}
		batch.Add(subject, record, readingsOf(benchmark)...)
	}
	return batch.Close()
}

func readingsOf(benchmark jsontree.Value) []results.Reading {
	readings := results.Statistics(benchmark.Get("Statistics"), "ns")
	// Older versions write Memory without the diagnoser too, as zeros from no operations.
	memory := benchmark.Get("Memory")
	allocated := memory.Get("BytesAllocatedPerOperation").Float()
	if !math.IsNaN(allocated) && memory.Get("TotalOperations").Float() != 0 {
		readings = append(readings, results.Reading{Metric: "B/op", Value: allocated})
	}
	return readings
}

// nameOf parts FullName, as Shop.Cart.Add(size: 1.5), before the method.
func nameOf(benchmark jsontree.Value) (class, method string) {
	class = words.Join(".", benchmark.Get("Namespace").Text(), benchmark.Get("Type").Text())
	full := benchmark.Get("FullName").Text()
	if full == "" {
		return class, words.Join(" ", benchmark.Get("Method").Text(), benchmark.Get("Parameters").Text())
	}
	beforeParameters, _, _ := strings.Cut(full, "(")
	dot := strings.LastIndexByte(beforeParameters, '.')
	return full[:max(dot, 0)], full[dot+1:]
}

// clockAndCodeName are the parts of a processor's name that differ between versions, and with the clock's speed.
var clockAndCodeName = regexp.MustCompile(`\s*\([^)]*\)|\s+(CPU\s+)?[\d.,]+\s?GHz`)

func processorOf(name string) string {
	if strings.HasPrefix(name, "Unknown") {
		return ""
	}
	return strings.TrimSpace(clockAndCodeName.ReplaceAllString(name, ""))
}

var (
	// displayInfo is "Class.Method: Job(Key=Value, …) [Parameters]". A method's description is in single quotes.
	displayInfo = regexp.MustCompile(`^(?:[^':]*'.*?'|.*?): (.*?)(?:\((\w+=.*?)\))?(?: \[.*\])?$`)
	// madeUpName is the name of a job that was given none. It differs from run to run.
	madeUpName = regexp.MustCompile(`^(DefaultJob|Job-[A-Z]{6})$`)
	// samplingSetting says how long to measure, and not what.
	samplingSetting = regexp.MustCompile(
		`^(\w*(Iteration|Warmup|Launch|Invocation|Target)Count|\w*IterationTime|UnrollFactor|PowerPlanMode)=`)
)

// jobOf gives what sets a benchmark's job apart, such as its runtime; "" for the default job.
func jobOf(info string) string {
	parts := displayInfo.FindStringSubmatch(info)
	if parts == nil {
		return ""
	}
	name := parts[1]
	var kept []string
	if !madeUpName.MatchString(name) {
		kept = append(kept, name)
	}
	for setting := range strings.SplitSeq(parts[2], ", ") {
		if setting != "" && !samplingSetting.MatchString(setting) && !strings.HasSuffix(setting, "="+name) {
			kept = append(kept, setting)
		}
	}
	return strings.Join(kept, " ")
}
