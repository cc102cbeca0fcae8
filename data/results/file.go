package results

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	"plumbline/data/jsontree"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// File is one file, as a format sees it. It is valid only until Read returns.
type File struct {
	Options
	Name string         // as messages show it, with slashes
	Text []byte         // in UTF-8, without a byte-order mark
	JSON jsontree.Value // absent unless the whole text is one JSON object or array
	// OwnCommits is set by a format whose files are of other commits than the one that was checked out.
	OwnCommits bool

	entry     entry
	reader    *reader
	format    *Format
	textError error
	jsonError error
	pathDate  *time.Time // once it has been asked for

	values     int // read so far
	badLines   int
	lineFaults []string // of the first few

	cohorts    map[cohortKey]*Cohort
	lastKey    cohortKey
	lastCohort *Cohort
}

// Path is where the file is on disk.
func (f *File) Path() string { return f.entry.path() }

// NamedByUser reports whether the user gave this very file, and not a folder that holds it.
func (f *File) NamedByUser() bool { return f.entry.namedByUser }

// Expected reports whether the file must be a result: the user gave it, or a harness named it so.
func (f *File) Expected() bool { return f.entry.expected() }

// HasExtension reports whether the name ends in one of these, given in lower case with the dot.
func (f *File) HasExtension(extensions ...string) bool { return f.entry.hasExtension(extensions...) }

// Warn reports a doubt about the file that costs no run.
func (f *File) Warn(message string) { f.reader.warn(model.Warning{File: f.Name, Message: message}) }

// Skip reports a part of the file that cannot be used, while the rest is.
func (f *File) Skip(cause error) { f.reader.warn(skipped(f.Name, cause)) }

// SkipLine is Skip for one line, unless the cause is nil. A file's bad lines share one warning.
func (f *File) SkipLine(line int, cause error) {
	const shown = 3
	if cause == nil {
		return
	}
	f.badLines++
	if f.badLines <= shown {
		f.lineFaults = append(f.lineFaults, fmt.Sprintf("line %d: %s", line, withRemedy(cause)))
	} else if f.badLines == shown+1 {
		f.lineFaults = append(f.lineFaults, "…")
	}
}

func (f *File) warnOfBadLines() {
	if f.badLines > 0 {
		count, causes := words.Count(f.badLines, "line"), strings.Join(f.lineFaults, "; ")
		message := fmt.Sprintf("skipped %s (%s); mend or remove them", count, causes)
		f.reader.warn(model.Warning{File: f.Name, Message: message, Skipped: true})
	}
}

func skipped(name string, cause error) model.Warning {
	return model.Warning{File: name, Message: "skipped: " + withRemedy(cause), Skipped: true}
}

// withRemedy spells an error, and adds to an ambiguous date or number the setting that settles it.
func withRemedy(err error) string {
	switch {
	case errors.Is(err, quantity.ErrAmbiguousDate):
		return err.Error() + `; give --date-order dmy or mdy, or set date_order under [read] in plumbline.toml`
	case errors.Is(err, quantity.ErrAmbiguousNumber):
		return err.Error() + `; give --decimal "." or ",", or set decimal under [read] in plumbline.toml`
	}
	return err.Error()
}

// CheckLength returns ErrTooManyRows if a file that is read line by line has too many.
func (f *File) CheckLength() error {
	if bytes.Count(f.Text, []byte("\n")) > MaxRows+MaxTitleLines {
		return ErrTooManyRows
	}
	return nil
}

// CheckVersion refuses a file that states a later version of its format than the newest that is known.
func (f *File) CheckVersion(newest int, stated ...jsontree.Value) error {
	for _, version := range stated {
		if version.Float() > float64(newest) {
			const later = "it is version %s of its format (%s), and this plumbline reads up to %d; upgrade plumbline"
			return fmt.Errorf(later, version.Text(), f.format.Name, newest)
		}
	}
	return nil
}

// CheckUnversioned is CheckVersion for a format that has had no versions so far.
func (f *File) CheckUnversioned() error {
	return f.CheckVersion(1, f.JSON.Get("schema_version"), f.JSON.Get("schema"), f.JSON.Get("version"))
}
