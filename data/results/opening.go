package results

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"plumbline/data/jsontree"
)

// OpensAs reports whether a text that is not whole JSON begins as the pattern says. It lets a format whose keys
// are too common to be typical claim its large and its damaged files.
func (f *File) OpensAs(opening *regexp.Regexp) bool {
	const longest = 4096
	return !f.JSON.Exists() && f.StartsLikeJSON() && opening.Match(f.Text[:min(len(f.Text), longest)])
}

// CheckJSON returns why a text that starts like JSON could not be parsed, with the remedy.
func (f *File) CheckJSON() error {
	if f.jsonError == nil {
		return nil
	}
	if !jsontree.IsCutShort(f.jsonError) && f.IsJSONLines() {
		return errors.New("it is JSON Lines in none of the result formats; describe it with a [[source]]")
	}
	return fmt.Errorf("%w; fetch it again or remove it", f.jsonError)
}

// IsJSONLines reports whether the text is not one JSON value, and begins with a line that is an object.
func (f *File) IsJSONLines() bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(f.Text), []byte("\n"))
	object, _ := jsontree.Parse(first)
	return !f.JSON.Exists() && object.Kind() == jsontree.Object
}
