// Package results finds result files, offers each to the formats, and sorts their runs into builds.
// It knows no format itself: data/formats lists them.
package results

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"plumbline/model"
	"plumbline/model/quantity"
)

// Format is one kind of result file. Its functions are called from several goroutines at once.
type Format struct {
	// Name is what people call it.
	Name string
	// Recognises reports whether a file's content is in this format. The first format to say so reads it.
	// A large file is offered first by its beginning alone, without JSON. JSON that no format wants is not read on.
	Recognises func(*File) bool
	// Read adds the file's records to it. An error skips the whole file, and gives the cause and the remedy.
	Read func(*File) error
	// TypicalKeys mark JSON as a result even where it is large or damaged, and so has not been parsed.
	TypicalKeys []string
	// Opening, if set, does the same by how the JSON begins. It is for a format whose keys are too common.
	Opening *regexp.Regexp
	// ReadName, if set, reports whether the harness could have written that name, and the date in it, or 0.
	// Such a file is never passed over in silence, nor opened if its date is older than the history.
	ReadName func(name string) (date model.Date, isResult bool)
}

// catalog is all the formats, in the order in which they are offered a file.
type catalog []Format

// formatOf returns the first format that recognises a file, or nil.
func (c catalog) formatOf(f *File) *Format {
	for i := range c {
		if c[i].Recognises(f) {
			return &c[i]
		}
	}
	return nil
}

func (c catalog) readName(name string) (date model.Date, isResult bool) {
	for i := 0; i < len(c) && !isResult; i++ {
		if c[i].ReadName != nil {
			date, isResult = c[i].ReadName(name)
		}
	}
	return date, isResult
}

// resembles reports whether JSON that has not been parsed has the typical keys or the opening of some format.
func (c catalog) resembles(text []byte) bool {
	opening := text[:min(len(text), 4096)]
	isInText := func(key string) bool { return bytes.Contains(text, []byte(`"`+key+`"`)) }
	return slices.ContainsFunc(c, func(format Format) bool {
		opensSo := format.Opening != nil && format.Opening.Match(opening)
		return opensSo || slices.ContainsFunc(format.TypicalKeys, isInText)
	})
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
	// IsTrial means that the files are of one run that is to be judged, such as a pull request's.
	// They then need no date, and no failure in them may go unsaid.
	IsTrial bool
}

// Ignores reports whether a column, or a configuration line, is not to be read.
func (o Options) Ignores(name string) bool { return o.IgnoredColumn != nil && o.IgnoredColumn(name) }

// Limits on one file.
const (
	MaxRows       = 1_000_000 // lines, and values read
	MaxCells      = 10 * MaxRows
	MaxTitleLines = 30 // above the first row, the header included
)

// ErrTooManyRows marks a file past MaxRows or MaxCells.
var ErrTooManyRows = fmt.Errorf(
	"it is past the limit of %d lines or values, or %d cells; split it, for example by year", MaxRows, MaxCells)
