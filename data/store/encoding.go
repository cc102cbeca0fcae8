package store

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/jsontree"
	"plumbline/data/textfile"
)

// stored is every kind of file in a review.
type stored interface {
	*manifest | *versioned | *evidenceFile | *decisionsFile | *renameFile | *[]Written
}

// decode reads one of the review's files, and names the place of any fault.
func decode[T stored](path string, raw []byte, into T, options ...json.Options) error {
	text, _ := textfile.Decode(raw)
	err := json.Unmarshal(text, into, options...)
	if err == nil {
		return nil
	}
	if line := textfile.ConflictLine(text); line > 0 {
		return fmt.Errorf("%s:%d: git conflict markers on line %d; "+
			"keep one side of each conflict, delete the markers, and try again", path, line, line)
	}
	offset := int64(0)
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = fault.ByteOffset
		if _, plainer := jsontree.Parse(text); plainer != nil {
			err = plainer
		}
	} else if fault, ok := errors.AsType[*json.SemanticError](err); ok {
		offset = fault.ByteOffset
		err = fmt.Errorf("%s is not what a review holds there", fault.JSONPointer)
	}
	line, _ := textfile.Position(text, int(offset))
	return damaged(fmt.Sprintf("%s:%d", path, line), err)
}

func damaged(place string, cause error) error {
	return fmt.Errorf("%s: this review file is damaged: %w; restore it with git", place, cause)
}

func read(path string) ([]byte, error) {
	raw, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, textfile.Cause(err))
	}
	return raw, nil
}

var compact = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))

// appendJSON appends a value on one line. The stored types always encode.
func appendJSON[T any](out []byte, value T, options ...json.Options) []byte {
	encoded, err := json.Marshal(value, append(options, compact)...)
	if err != nil {
		panic(err)
	}
	return append(out, encoded...)
}

// appendLines appends a JSON array with one element on each line, which is what git can diff and merge.
func appendLines[T any](out []byte, items []T, indent string) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendJSON(append(out, "\n  "+indent...), item)
	}
	return append(out, "\n"+indent+"]"...)
}
