package results

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// File is one file, as a format sees it. Its Text and JSON are valid only until Read returns.
type File struct {
	Options
	Name string         // as messages show it, with slashes
	Text []byte         // in UTF-8, without a byte-order mark
	JSON jsontree.Value // absent unless the whole text is one JSON object or array
	// OwnCommits is set by a format whose files are of other commits than the one that was checked out.
	OwnCommits bool

	entry     entry
	format    *Format
	textError error
	jsonError error
	reader    *reader
	pathDate  *time.Time // once it has been asked for

	cohorts    map[cohortKey]*Cohort
	lastKey    cohortKey
	lastCohort *Cohort
}

// NamedByUser reports whether the user gave this very file, and not a folder that holds it.
func (f *File) NamedByUser() bool { return f.entry.namedByUser }

// Expected reports whether the file must be a result: the user gave it, or a harness named it so.
func (f *File) Expected() bool { return f.entry.expected() }

// HasExtension reports whether the name ends in one of these, given in lower case with the dot.
func (f *File) HasExtension(extensions ...string) bool { return hasExtension(f.Name, extensions...) }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// StartsLikeJSON reports whether the text opens an object or an array.
func (f *File) StartsLikeJSON() bool {
	text := bytes.TrimLeft(f.Text, " \t\r\n")
	return len(text) > 0 && (text[0] == '{' || text[0] == '[')
}

// PathDate is the date in a build file, or else in the file's name or a folder's; the zero time if there is none.
func (f *File) PathDate() time.Time {
	if f.pathDate == nil {
		f.pathDate = new(f.findPathDate())
	}
	return *f.pathDate
}

func (f *File) findPathDate() time.Time {
	if stated := f.entry.folder.stated.time; !stated.IsZero() {
		return stated
	}
	if at, isStamped := stampIn(f.entry.base); isStamped {
		return at
	}
	date := model.DateIn(f.entry.base)
	if date == 0 {
		date = f.entry.folder.date
	}
	if date == 0 {
		return time.Time{}
	}
	return date.Time()
}

// Skip reports a part of the file that cannot be used, while the rest is.
func (f *File) Skip(cause error) { f.reader.skip(f.Name, cause) }

// Warn reports a doubt about the file that costs no run.
func (f *File) Warn(message string) {
	f.reader.warnings = append(f.reader.warnings, model.Warning{File: f.Name, Message: message})
}

// CheckUnversioned refuses a JSON file that states a later version of a format which has had none so far.
func (f *File) CheckUnversioned(what string) error {
	for _, key := range []string{"schema_version", "schema", "version"} {
		if version := f.JSON.Get(key); version.Float() >= 2 {
			const message = "it is %s of %s %s, which this plumbline does not know; upgrade plumbline"
			return fmt.Errorf(message, what, key, version.Text())
		}
	}
	return nil
}
