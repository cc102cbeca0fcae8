package results

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"syscall"

	"plumbline/data/jsontree"
	"plumbline/data/textfile"
	"plumbline/model"
)

// reader reads files one at a time, and keeps their runs. Each worker has its own.
type reader struct {
	catalog catalog
	options Options

	files    []offeredFile
	cohorts  []*Cohort
	results  []*Result
	warnings []model.Warning

	// These serve one file after another; BenchmarkPlan needs them all.
	file   File
	buffer []byte
	parser jsontree.Parser
	sharing
}

// offeredFile is what came of offering a file to the formats.
type offeredFile struct {
	name     string
	format   *Format // nil if none recognised it
	gaveRuns bool
	// passedOver says why it gave neither a run nor a warning. That is told if a file with a like name gave a run.
	passedOver error
}

func newReader(formats catalog, options Options) *reader {
	return &reader{catalog: formats, options: options, sharing: newSharing()}
}

// Read returns the runs in one file's content, and the warnings about it.
func Read(name string, raw []byte, formats []Format, options Options) ([]*Run, []model.Warning) {
	r := newReader(formats, options)
	dir, base := path.Split(name)
	parent := &folder{name: dir}
	r.read(parent.entry(base, r.catalog), raw)
	assignBuilds(r.cohorts)
	all := resultsOf(r)
	warnings := compareRuns(all, options)
	return Runs(all), append(r.warnings, warnings...)
}

// FormatOf returns the first of the formats that recognises a file's content, or nil.
func FormatOf(name string, raw []byte, formats []Format) *Format {
	r := newReader(formats, Options{})
	return r.catalog.formatOf(r.parsedFile(entry{base: name, folder: &folder{}}, raw))
}

// smallFile is the size below which a file is read whole before anything is known about it.
const smallFile = 256 << 10

// load reads a file from disk, unless it is large and its beginning shows that it is no result.
func (r *reader) load(e entry) {
	defer func() { r.file = File{} }() // which frees a large text
	head, err := r.readHead(e.path())
	if err == nil && len(head) < smallFile {
		r.read(e, head)
		return
	}
	isResult := e.expected()
	if err == nil && !isResult {
		f := r.newFile(e, head)
		isJSON := f.startsLikeJSON() && !e.hasExtension(".txt", ".log", ".out")
		isLog := !isJSON && !bytes.Contains(f.Text, []byte{0}) // in which results may come late
		isResult = isJSON && r.catalog.resembles(f.Text) || r.catalog.formatOf(f) != nil
		if !isResult && !isLog {
			r.files = append(r.files, offeredFile{name: e.name(), passedOver: errNoFormat})
			return
		}
	}
	raw, err := textfile.Read(e.path())
	if err == nil {
		r.read(e, raw)
		return
	}
	cause := fmt.Errorf("it cannot be read: %w", textfile.Cause(err))
	if isResult || e.isLink || e.hasExtension(".json", ".jsonl", ".csv", ".tsv", ".txt") {
		r.warn(skipped(e.name(), cause))
	} else {
		r.files = append(r.files, offeredFile{name: e.name(), passedOver: cause})
	}
}

// readHead returns up to smallFile bytes of a file, which are valid until the next call. An os.File would add a
// twentieth to the time of a scan. After any error, load tries again with one.
func (r *reader) readHead(location string) ([]byte, error) {
	handle, err := syscall.Open(location, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = syscall.Close(handle) }() // it was only read
	r.buffer = slices.Grow(r.buffer, smallFile)
	for size := 0; ; {
		more, err := syscall.Read(handle, r.buffer[size:smallFile])
		if err != nil || more == 0 {
			return r.buffer[:size], err
		}
		size += more
	}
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
	if f.startsLikeJSON() {
		f.JSON, f.jsonError = r.parser.Parse(f.Text)
	}
	return f
}

func (r *reader) read(e entry, raw []byte) {
	f := r.parsedFile(e, raw)
	f.format = r.catalog.formatOf(f)
	offered := offeredFile{name: f.Name, format: f.format}
	cohorts, warnings := len(r.cohorts), len(r.warnings)
	switch err := f.read(); {
	case err != nil:
		r.cohorts = r.cohorts[:cohorts] // their results then never get a build
		f.Skip(err)
	case len(r.cohorts) > cohorts:
		f.fileUnderCheckout(r.cohorts[cohorts:])
		offered.gaveRuns = true
	case len(r.warnings) == warnings:
		offered.passedOver = cmp.Or(f.whyRemnant(), errNoFormat)
	}
	r.files = append(r.files, offered)
}

// read adds the file's runs, or says why it must be skipped.
func (f *File) read() error {
	if f.format == nil {
		return f.damage()
	}
	if f.textError != nil {
		return f.textError
	}
	err := f.format.Read(f)
	if f.values > MaxRows {
		return ErrTooManyRows
	}
	f.warnOfBadLines()
	return err
}

func (r *reader) warn(warning model.Warning) { r.warnings = append(r.warnings, warning) }
