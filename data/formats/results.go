// Package formats lists the formats that plumbline reads. No other package imports one.
package formats

import (
	"plumbline/data/results"
	"plumbline/data/results/action"
	"plumbline/data/results/asv"
	"plumbline/data/results/bencher"
	"plumbline/data/results/cargo"
	"plumbline/data/results/dotnet"
	"plumbline/data/results/gobench"
	"plumbline/data/results/googlebench"
	"plumbline/data/results/hyperfine"
	"plumbline/data/results/jmh"
	"plumbline/data/results/matrix"
	"plumbline/data/results/pytest"
	"plumbline/data/results/scenario"
	"plumbline/data/results/sglangdump"
	"plumbline/data/results/sglangserve"
	"plumbline/data/results/table"
	"plumbline/data/results/vllmserve"
	"plumbline/data/vllm"
)

// Table is the name of the formats that any program may write.
const Table = "a table"

// ASV is the name of the format whose files lie in a folder for each machine.
const ASV = "asv"

// resultFormats are in the order in which they are offered a file, so a particular one goes before a general one.
var resultFormats = []struct {
	format results.Format
	name   string
}{
	{vllm.Results{}, "vllm-omni"},
	{vllmserve.Format{}, "vllm bench serve"},
	{sglangserve.Format{}, "SGLang bench_serving"},
	{sglangdump.Format{}, "SGLang diffusion dump"},
	{scenario.Format{}, "scenario files"},
	{matrix.Format{}, "serving matrix"},
	{asv.Format{}, ASV},
	{table.JSON{}, Table},
	{pytest.Format{}, "pytest-benchmark"},
	{googlebench.Format{}, "Google Benchmark"},
	{jmh.Format{}, "JMH"},
	{hyperfine.Format{}, "hyperfine"},
	{dotnet.Format{}, "BenchmarkDotNet"},
	{action.History{}, "github-action-benchmark history"},
	{action.Custom{}, "github-action-benchmark custom JSON"},
	{bencher.Format{}, "Bencher Metric Format"},
	{gobench.Format{}, "go test -bench"},
	{gobench.Events{}, "go test -json"},
	{cargo.Format{}, "cargo bench"},
	{table.Delimited{}, Table},
}

// Results lists the formats of result files. The first that recognises a file reads it.
func Results() []results.Format {
	list := make([]results.Format, len(resultFormats))
	for i, known := range resultFormats {
		list[i] = known.format
	}
	return list
}

// NameOf returns what people call one of the Results.
func NameOf(format results.Format) string {
	for _, known := range resultFormats {
		if known.format == format {
			return known.name
		}
	}
	return ""
}
