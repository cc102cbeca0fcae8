package results

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"plumbline/data/jsontree"
	"plumbline/data/textfile"
)

func (f *File) startsLikeJSON() bool {
	text := bytes.TrimLeft(f.Text, " \t\r\n")
	return len(text) > 0 && (text[0] == '{' || text[0] == '[')
}

// IsJSONLines reports whether the text is not one JSON value, and begins with a line that is an object.
func (f *File) IsJSONLines() bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(f.Text), []byte("\n"))
	object, _ := jsontree.Parse(first)
	return !f.JSON.Exists() && object.Kind() == jsontree.Object
}

// whyNotJSON explains a jsonError, with the remedy.
func (f *File) whyNotJSON() error {
	if !jsontree.IsCutShort(f.jsonError) && f.IsJSONLines() {
		return errors.New("it is JSON Lines in none of the result formats; describe it with a [[source]]")
	}
	return fmt.Errorf("%w; fetch it again or remove it", f.jsonError)
}

var arrayOfObjects = regexp.MustCompile(`^\s*\[\s*\{`)

// LeadingObjects yields the first object of the file's array, even a damaged one, or else the objects on its first
// lines. It looks at several, so that a damaged line does not hide the rest.
func (f *File) LeadingObjects(yield func(jsontree.Value) bool) {
	if opening := arrayOfObjects.Find(f.Text); opening != nil {
		yield(jsontree.ParseFirst(f.Text[len(opening)-1:]))
		return
	}
	if !f.startsLikeJSON() && !f.HasExtension(".jsonl", ".ndjson") || f.JSON.Kind() == jsontree.Array {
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

// EachListed reads each value of the file's array or, if it is none, on its lines. One that fails costs only itself.
func (f *File) EachListed(read func(line int, value jsontree.Value) error) error {
	if f.JSON.Kind() == jsontree.Array {
		line, counted := 1, 0
		for _, value := range f.JSON.Elements() {
			start, _ := value.Span()
			line += bytes.Count(f.Text[counted:start], []byte("\n"))
			counted = start
			f.SkipLine(line, read(line, value))
		}
		return nil
	}
	if arrayOfObjects.Match(f.Text) {
		return f.whyNotJSON()
	}
	return f.EachLine(func([]byte) bool { return true }, read)
}

// EachLine reads the JSON on each line that is wanted and not blank. One that fails costs only itself.
func (f *File) EachLine(wanted func(text []byte) bool, read func(line int, value jsontree.Value) error) error {
	if err := f.CheckLength(); err != nil {
		return err
	}
	var parser jsontree.Parser
	line := 0
	for text := range bytes.Lines(f.Text) {
		line++
		text = bytes.Trim(text, "\ufeff \t\r\n\x1a") // the byte-order mark of a second file that was appended
		if len(text) == 0 || !wanted(text) {
			continue
		}
		value, err := parser.Parse(text)
		if fault, ok := errors.AsType[*textfile.Fault](err); ok {
			f.SkipLine(line, errors.New(fault.Cause))
		} else {
			f.SkipLine(line, read(line, value))
		}
	}
	return nil
}
