// Package cli lays results out for the command line: as a table, JSON, CSV or markdown.
package cli

// Format is a value of --format.
type Format string

// The formats.
const (
	Table    Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
)

// Formats lists the formats.
var Formats = []Format{Table, JSON, CSV, Markdown}
