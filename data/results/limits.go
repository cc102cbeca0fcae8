package results

import (
	"bytes"
	"fmt"
)

// Limits on one file of a format that is read line by line.
const (
	MaxRows       = 1_000_000 // lines, and values read
	MaxCells      = 10 * MaxRows
	MaxTitleLines = 30 // above the first row, the header included

)

// ErrTooManyRows marks a file past MaxRows or MaxCells.
var ErrTooManyRows = fmt.Errorf(
	"it is past the limit of %d lines or values, or %d cells; split it, for example by year", MaxRows, MaxCells)

// CheckLength returns ErrTooManyRows if the file has too many lines.
func (f *File) CheckLength() error {
	if bytes.Count(f.Text, []byte("\n")) > MaxRows+MaxTitleLines {
		return ErrTooManyRows
	}
	return nil
}
