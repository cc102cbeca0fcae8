package formats

import (
	"plumbline/data/config"
	"plumbline/data/results/source"
)

// Sources returns the format of the files that a configuration's [[source]] tables name. It goes before all others.
func Sources(settings *config.Config) *source.Format {
	return source.Find(settings.Home(), settings.SourceMappings)
}
