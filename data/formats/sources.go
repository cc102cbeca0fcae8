package formats

import (
	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/data/results/source"
)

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
