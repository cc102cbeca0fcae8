// Package results finds result files, offers each to the formats, and sorts their runs into builds.
// It knows no format itself: data/formats lists them.
package results

import (
	"plumbline/model"
	"plumbline/model/quantity"
)

// Format reads one kind of result file. Its methods are called from several goroutines at once.
type Format interface {
	// Recognises reports whether a file's content is in this format. The first format to say so reads it.
	// A large file is offered first by its beginning alone, without JSON. JSON that no format wants is not read on.
	Recognises(*File) bool
	// Read adds the file's records to it. An error skips the whole file, and gives the cause and the remedy.
	Read(*File) error
}

// JSONFormat is a Format of JSON files. Without this method, its large and its damaged files are passed over.
type JSONFormat interface {
	Format
	// TypicalKeys are keys that mark a text as a result even where it cannot be parsed.
	TypicalKeys() []string
}

// NamedFormat is a Format whose harness names its files. Such a file is never passed over in silence.
type NamedFormat interface {
	Format
	// ReadName reports whether the harness could have written that name, and the date in it, or 0.
	// A file that is older than the history by its name is not opened.
	ReadName(name string) (date model.Date, isResult bool)
}

// Options settle what a file leaves open.
type Options struct {
	DateOrder quantity.DateOrder
	Decimal   quantity.Mark
	// Branch is the one whose runs count; "" for main or master, or else the only one.
	Branch string
	// MaxFailedPct is the share of its requests that a run may lose and still count.
	MaxFailedPct float64
	// IgnoredColumn picks the columns and configuration lines that are not to be read. It may be nil.
	IgnoredColumn func(name string) bool
	// SplitBy names the columns and settings whose values join the config, as in "short dtype=fp8".
	SplitBy []string
}

// Ignores reports whether a column, or a configuration line, is not to be read.
func (o Options) Ignores(name string) bool { return o.IgnoredColumn != nil && o.IgnoredColumn(name) }
