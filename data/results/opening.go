package results

import (
	"fmt"
	"regexp"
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
	return fmt.Errorf("%w; fetch it again or remove it", f.jsonError)
}
