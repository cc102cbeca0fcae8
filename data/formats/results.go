// Package formats lists the formats that plumbline reads. No other package imports one.
package formats

import (
	"plumbline/data/config"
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
	"plumbline/data/results/source"
	"plumbline/data/results/table"
	"plumbline/data/results/vllmserve"
	"plumbline/data/vllm"
)

// The names of the formats that `init` treats apart.
var (
	Table = table.Name
	ASV   = asv.Format.Name
)

// Results lists the formats of result files. The first that recognises a file reads it, so a particular one goes
// before a general one.
func Results() []results.Format {
	return []results.Format{
		vllm.Results,
		vllmserve.Format,
		sglangserve.Format,
		sglangdump.Format,
		scenario.Format,
		matrix.Format,
		asv.Format,
		table.JSON,
		pytest.Format,
		googlebench.Format,
		jmh.Format,
		hyperfine.Format,
		dotnet.Format,
		action.History,
		action.Custom,
		bencher.Format,
		gobench.Format,
		gobench.Events,
		cargo.Format,
		table.Delimited,
	}
}

// Sources returns the files that a configuration's [[source]] tables name. Their format goes before all others.
func Sources(settings *config.Config) *source.Files {
	return source.Find(settings.Home(), settings.SourceMappings)
}

// SourceOfTrial returns the format of a trial's files, where a [[source]] names files that are called alike.
func SourceOfTrial(settings *config.Config, location string) results.Format {
	return source.ForTrial(settings.SourceMappings, location).Format()
}

// SourceOfDraft returns the format of a file that is about to be moved, if a [[source]] names its destination.
func SourceOfDraft(settings *config.Config, draft, destination string) results.Format {
	return source.ForDraft(settings.Home(), settings.SourceMappings, draft, destination).Format()
}
