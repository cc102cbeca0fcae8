package results

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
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

// StatedTime reads a time in any usual spelling. It is the zero time if the harness left it blank or unknown, or if it
// is no date and the file's path has one. That never stands in for a date that could be read in two ways.
func (f *File) StatedTime(text string) (time.Time, error) {
	if at, ok := ParseStamp(text); ok {
		return at, nil
	}
	if text == "" || isPlaceholder(text) {
		return time.Time{}, nil
	}
	at, err := quantity.ParseTime(text, f.DateOrder)
	if err != nil && !errors.Is(err, quantity.ErrAmbiguousDate) && !f.PathDate().IsZero() {
		return time.Time{}, nil
	}
	return at, err
}

// TimeIfAny is StatedTime for a key that people also fill with a label. A text that is no date leaves the run undated.
func (f *File) TimeIfAny(text string) (time.Time, error) {
	at, err := f.StatedTime(text)
	if err != nil && !errors.Is(err, quantity.ErrAmbiguousDate) {
		return time.Time{}, nil
	}
	return at, err
}

// TimeOf is StatedTime, but gives the zero time for a text that cannot be read.
func (f *File) TimeOf(text string) time.Time {
	at, _ := f.StatedTime(text)
	return at
}

// PathDate is the date in a build file, or else in the file's name or a folder's; the zero time if there is none.
func (f *File) PathDate() time.Time {
	if f.pathDate == nil {
		f.pathDate = new(f.entry.date())
	}
	return *f.pathDate
}

// namedTime matches a date with its time of day, as in bench-20260801-093000.
var namedTime = regexp.MustCompile(
	`(?:^|\D)(20\d\d)-?(\d\d)-?(\d\d)[-_T]([0-2]\d)[-:]?([0-5]\d)[-:]?([0-5]\d)(?:\D|$)`)

// TimeInName finds a date with its time of day in a name; the zero time if there is none.
func TimeInName(name string) time.Time {
	if parts := namedTime.FindStringSubmatch(name); parts != nil {
		if at, ok := ParseStamp(strings.Join(parts[1:4], "") + "-" + strings.Join(parts[4:], "")); ok {
			return at
		}
	}
	return time.Time{}
}

func (e entry) date() time.Time {
	if stated := e.folder.stated.time; !stated.IsZero() {
		return stated
	}
	day := cmp.Or(model.DateIn(e.base), e.folder.date)
	if day == 0 {
		return time.Time{}
	}
	if at := TimeInName(e.base); model.DateOf(at) == day {
		return at
	}
	return day.Time()
}

// calendarFor returns the function that gives a run's day: as it is written or, if the runs state several zones and so
// are no one timeline, in UTC.
func calendarFor(cohorts []*Cohort) func(*Cohort) model.Date {
	const summerTime = 60 // by how many minutes the offsets of one place differ over a year
	west, east := math.MaxInt32, math.MinInt32
	for _, cohort := range cohorts {
		if cohort.zoned {
			west, east = min(west, int(cohort.offset)), max(east, int(cohort.offset))
		}
	}
	if east < west || east-west <= summerTime {
		return func(c *Cohort) model.Date { return c.day }
	}
	return func(c *Cohort) model.Date { return model.DateOf(time.Unix(c.At, 0).UTC()) }
}

// lastPossibleDay allows two days for time zones and wrong clocks. A later date is mistyped.
func lastPossibleDay() model.Date { return model.DateOf(time.Now().UTC()) + 2 }

// withoutFuture leaves out the runs that cannot have happened yet, and names their files.
func withoutFuture(cohorts []*Cohort) ([]*Cohort, []model.Warning) {
	var warnings []model.Warning
	last := lastPossibleDay()
	cohorts = slices.DeleteFunc(cohorts, func(cohort *Cohort) bool {
		if cohort.day > last {
			cause := fmt.Errorf("its runs of %s are in the future; correct the date", cohort.day)
			warnings = append(warnings, skipped(cohort.File, cause))
		}
		return cohort.day > last
	})
	return cohorts, warnings
}
