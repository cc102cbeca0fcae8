package model

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"plumbline/model/quantity"
)

// Date is a calendar day, counted from 1970-01-01. The zero Date means "undated".
type Date int32

// SecondsPerDay is the length of a day in Unix time.
const SecondsPerDay = 24 * 60 * 60

// DateOf returns the day that t shows, in its own zone.
func DateOf(t time.Time) Date {
	year, month, day := t.Date()
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / SecondsPerDay)
}

// Time returns the day's midnight in UTC.
func (d Date) Time() time.Time { return time.Unix(int64(d)*SecondsPerDay, 0).UTC() }

// String spells the day as YYYY-MM-DD, and an undated one as "".
func (d Date) String() string {
	if d == 0 {
		return ""
	}
	return d.Time().Format(time.DateOnly)
}

// Short spells the day as "Jun 3".
func (d Date) Short() string { return d.Time().Format("Jan 2") }

// Monday returns the first day of the day's ISO week.
func (d Date) Monday() Date {
	const epochWeekday = 3 // 1970-01-01 was a Thursday
	return d - ((d+epochWeekday)%7+7)%7
}

// Week names the day's ISO week, as "2026-W23".
func (d Date) Week() string {
	year, week := d.Time().ISOWeek()
	return fmt.Sprintf("%d-W%02d", year, week)
}

// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Date) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*d = 0
		return nil
	}
	t, err := time.Parse(time.DateOnly, string(text))
	if err != nil {
		return fmt.Errorf("%q is not a YYYY-MM-DD date", text)
	}
	*d = DateOf(t)
	return nil
}

// longRangeDays is the length from which DateRange spells the years.
const longRangeDays = 300

// DateRange spells a span of days as "Jun 1–8" or "May 28–Jun 4".
func DateRange(from, to Date) string {
	first, last := from.Time(), to.Time()
	switch {
	case from == to:
		return from.Short()
	case first.Year() == last.Year() && first.Month() == last.Month():
		return fmt.Sprintf("%s–%d", from.Short(), last.Day())
	case to-from > longRangeDays:
		return from.String() + "–" + to.String()
	}
	return from.Short() + "–" + to.Short()
}

// DateSpans folds ascending days into spans of consecutive ones.
func DateSpans(days []Date) [][2]Date {
	var spans [][2]Date
	for _, day := range days {
		if last := len(spans) - 1; last >= 0 && day <= spans[last][1]+1 {
			spans[last][1] = day
		} else {
			spans = append(spans, [2]Date{day, day})
		}
	}
	return spans
}

var datePattern = regexp.MustCompile(`(?:^|\D)(20\d\d(?:-\d\d-|_\d\d_|\.\d\d\.|\d\d)\d\d)(?:\D|$)`)

// DateIn finds a date such as 2026-08-01 or 20260801 in a name; 0 if there is none.
func DateIn(name string) Date {
	parts := datePattern.FindStringSubmatch(name)
	if parts == nil {
		return 0
	}
	at, err := quantity.ParseTime(strings.ReplaceAll(parts[1], "_", "-"), "")
	if err != nil {
		return 0
	}
	return DateOf(at)
}
