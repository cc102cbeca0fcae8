package textfile

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// Position returns the line and column of an offset, both counted from 1.
func Position(text []byte, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[lineStart:]) + 1
}

var conflictMarkers = [][]byte{[]byte("<<<<<<<"), []byte("======="), []byte(">>>>>>>")}

// ConflictLine returns the line of the first git conflict marker, or 0.
func ConflictLine(text []byte) int {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		for _, marker := range conflictMarkers {
			if bytes.HasPrefix(line, marker) {
				return number
			}
		}
	}
	return 0
}

// Fault is an error at a place in a text.
type Fault struct {
	Line, Column int
	Cause        string
}

// FaultAt returns the Fault at an offset.
func FaultAt(text []byte, offset int, cause string) error {
	line, column := Position(text, offset)
	return &Fault{Line: line, Column: column, Cause: cause}
}

func (f *Fault) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", f.Line, f.Column, f.Cause)
}
