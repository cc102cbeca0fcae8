package results

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"reflect"

	"plumbline/data/jsontree"
	"plumbline/data/textfile"
	"plumbline/model"
)

// reader reads files one at a time, and keeps their runs. Each worker has its own.
type reader struct {
	catalog  catalog
	options  Options
	cohorts  []*Cohort
	results  [][]Result
	warnings []model.Warning

	recognised []recognisedFile
	passedOver []passedOver

	// These serve one file after another; BenchmarkPlan needs them all.
	file       File
	lastOrigin *origin
	buffer     []byte
	parser     jsontree.Parser

	moved  movedSubjects
	names  map[string]string
	shapes map[string]*shape
	key    []byte               // for looking up a shape
	shared map[reflect.Type]any // for each type T, a map[string]*T
}

type recognisedFile struct {
	name   string
	format *Format
}

func newReader(formats catalog, options Options) *reader {
	return &reader{
		catalog: formats,
		options: options,
		moved:   movedSubjects{},
		names:   map[string]string{},
		shapes:  map[string]*shape{},
		shared:  map[reflect.Type]any{},
	}
}

// Read returns the runs in one file's content, and the warnings about it.
func Read(name string, raw []byte, formats []Format, options Options) ([]*Run, []model.Warning) {
	r := newReader(formats, options)
	dir, base := path.Split(name)
	parent := &folder{name: dir}
	r.read(parent.entry(base, r.catalog), raw)
	assignBuilds(r.cohorts)
	results := resultsOf(r)
	markBlankHardware(results)
	dropShortfalls(results, options.MaxFailedPct)
	r.warnings = append(r.warnings, dropThousands(results)...)
	return Runs(results), r.warnings
}

// FormatOf returns the first of the formats that recognises a file's content, or nil.
func FormatOf(name string, raw []byte, formats []Format) *Format {
	r := newReader(formats, Options{})
	return r.catalog.formatOf(r.parsedFile(entry{base: name, folder: &folder{}}, raw))
}

func (r *reader) newFile(e entry, raw []byte) *File {
	text, err := textfile.Decode(raw)
	if bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")) // as old Mac programs save
	}
	r.file = File{Options: r.options, Name: e.name(), Text: text, entry: e, textError: err, reader: r}
	return &r.file
}

func (r *reader) parsedFile(e entry, raw []byte) *File {
	f := r.newFile(e, raw)
	if f.StartsLikeJSON() {
		f.JSON, f.jsonError = r.parser.Parse(f.Text)
	}
	return f
}

func (r *reader) read(e entry, raw []byte) {
	f := r.parsedFile(e, raw)
	cohorts, warnings := len(r.cohorts), len(r.warnings)
	var err error
	if f.format = r.catalog.formatOf(f); f.format != nil {
		r.recognised = append(r.recognised, recognisedFile{f.Name, f.format})
		if err = f.textError; err == nil {
			err = f.format.Read(f)
		}
	} else {
		err = r.damage(f)
	}
	switch {
	case err != nil:
		r.cohorts = r.cohorts[:cohorts] // their results then never get a build
		r.skip(f.Name, err)
	case len(r.cohorts) > cohorts:
		f.fileUnderCheckout(r.cohorts[cohorts:])
	case len(r.warnings) == warnings:
		r.passOver(f.Name, cmp.Or(f.whyRemnant(), errNoFormat))
	}
}

func (r *reader) skip(name string, cause error) {
	r.warnings = append(r.warnings, skipped(name, cause))
}

func skipped(name string, cause error) model.Warning {
	return model.Warning{File: name, Message: "skipped: " + cause.Error(), Skipped: true}
}

// damage explains a file that no format recognised but that looks like a result; nil for any other file.
func (r *reader) damage(f *File) error {
	cause := f.whyRemnant()
	switch {
	case errors.Is(cause, errEmpty) && (f.Expected() || f.HasExtension(".json", ".jsonl", ".csv", ".tsv")):
		return cause
	case f.textError != nil && (f.Expected() || f.HasExtension(".json", ".jsonl", ".csv", ".tsv")):
		return f.textError
	case f.jsonError != nil && (f.Expected() || r.catalog.hasTypicalKey(f.Text)):
		return f.CheckJSON()
	case !f.JSON.Exists() && f.HasExtension(".json") && r.catalog.hasTypicalKey(f.Text):
		return errors.New("it has other text before its JSON; remove that")
	case cause != nil && f.NamedLikeResult():
		return cause
	case f.Expected():
		return errNoFormat
	}
	return nil
}
