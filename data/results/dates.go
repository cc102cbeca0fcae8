package results

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"plumbline/model"
	"plumbline/model/quantity"
)

// StampLayout is the compact time that harnesses put in files and their names.
const StampLayout = "20060102-150405"

// ParseStamp reads a time in StampLayout.
func ParseStamp(stamp string) (time.Time, bool) {
	at, err := time.Parse(StampLayout, stamp)
	return at, err == nil && at.Year() > 1970
}

// TimeOf reads a time in any usual spelling; the zero time if the text is none.
func (f *File) TimeOf(text string) time.Time {
	at, _ := f.TimeIfAny(text)
	return at
}

// TimeIfAny is TimeOf, but refuses a date that could be read in two ways, for which the path's must not stand in.
func (f *File) TimeIfAny(text string) (time.Time, error) {
	if at, ok := ParseStamp(text); ok {
		return at, nil
	}
	at, err := f.StatedTime(text)
	switch {
	case err == nil:
		return at, nil
	case errors.Is(err, quantity.ErrAmbiguousDate):
		return time.Time{}, err
	}
	return time.Time{}, nil
}

var stampPattern = regexp.MustCompile(
	`(?:^|\D)(20\d\d)-?(\d\d)-?(\d\d)[-_T]([0-2]\d)[-:]?([0-5]\d)[-:]?([0-5]\d)(?:\D|$)`)

// stampIn finds the time of day too in a name such as bench-20260801-093000, where it follows the name's date.
func stampIn(name string) (time.Time, bool) {
	parts := stampPattern.FindStringSubmatch(name)
	if parts == nil {
		return time.Time{}, false
	}
	at, ok := ParseStamp(strings.Join(parts[1:4], "") + "-" + strings.Join(parts[4:], ""))
	return at, ok && model.DateOf(at) == model.DateIn(name)
}
