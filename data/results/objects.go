package results

import (
	"bytes"
	"errors"

	"plumbline/data/jsontree"
	"plumbline/data/textfile"
)

// FirstObject returns the file's one JSON object, or else the first of its LeadingObjects.
func (f *File) FirstObject() jsontree.Value {
	if f.JSON.Kind() == jsontree.Object {
		return f.JSON
	}
	for object := range f.LeadingObjects {
		return object
	}
	return jsontree.Value{}
}

// LeadingObjects yields the first element of the file's array, or the objects on its first lines. It looks at several,
// so that a damaged line does not hide the rest.
func (f *File) LeadingObjects(yield func(jsontree.Value) bool) {
	if f.JSON.Kind() == jsontree.Array {
		yield(f.JSON.At("0"))
		return
	}
	if !f.StartsLikeJSON() && !f.HasExtension(".jsonl", ".ndjson") {
		return
	}
	looked := 0
	for line := range bytes.Lines(f.Text) {
		looked++
		if looked > MaxTitleLines || bytes.Equal(bytes.TrimSpace(line), []byte("{")) {
			return
		}
		if object, _ := jsontree.Parse(line); object.Kind() == jsontree.Object && !yield(object) {
			return
		}
	}
}

// EachObject reads the file's one JSON object, or each in its array or on its lines. One of several that cannot be
// read costs only itself.
func (f *File) EachObject(read func(object jsontree.Value) error) error {
	if f.JSON.Kind() == jsontree.Object {
		return read(f.JSON)
	}
	if err := f.CheckLength(); err != nil {
		return err
	}
	var bad BadLines
	f.EachListed(&bad, func(_ int, object jsontree.Value) error { return read(object) })
	f.SkipLines(&bad)
	return nil
}

// EachListed reads each value of the file's array or, if it is none, on its lines. What fails is added to bad.
func (f *File) EachListed(bad *BadLines, read func(line int, value jsontree.Value) error) {
	if f.JSON.Kind() == jsontree.Array {
		f.eachElement(read, bad)
	} else {
		f.eachLine(read, bad)
	}
}

func (f *File) eachElement(read func(int, jsontree.Value) error, bad *BadLines) {
	line, counted := 1, 0
	for _, object := range f.JSON.Elements() {
		start, _ := object.Span()
		line += bytes.Count(f.Text[counted:start], []byte("\n"))
		counted = start
		bad.Add(line, read(line, object))
	}
}

func (f *File) eachLine(read func(int, jsontree.Value) error, bad *BadLines) {
	var parser jsontree.Parser
	line := 0
	for text := range bytes.Lines(f.Text) {
		line++
		text = bytes.TrimPrefix(text, []byte("\ufeff")) // where a second file was appended
		if len(bytes.Trim(text, " \t\r\n\x1a")) == 0 {
			continue
		}
		object, err := parser.Parse(text)
		if fault, ok := errors.AsType[*textfile.Fault](err); ok {
			bad.Add(line, errors.New(fault.Cause))
		} else {
			bad.Add(line, read(line, object))
		}
	}
}
