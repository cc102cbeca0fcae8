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

// SourceOfDraft returns the format of a file that is about to be moved, if a [[source]] names its destination.
func SourceOfDraft(settings *config.Config, draft, destination string) results.Format {
	return source.ForDraft(settings.Home(), settings.SourceMappings, draft, destination).Format()
}
