package quantity

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// DateOrder says which comes first in a date such as 03/04/2026. The zero DateOrder is unknown.
type DateOrder string

// The orders, spelled as in the configuration.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// ErrAmbiguousDate marks a date whose day and month could be swapped.
var ErrAmbiguousDate = errors.New("could be day-first or month-first")

var (
	clockPattern = regexp.MustCompile(`(?i)(?:t|,?\s+(?:at\s+)?|_)` + // what parts the time from the day
		`(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?` + // hour, minute, second, and am or pm
		`((?:\s*(?:z|[+-]\d\d(?::?\d\d)?|[a-z]{3,4}))*)` + // zones
		`(\s+\d{4})?$`) // a year after the time, as date(1) prints it
	compactPattern = regexp.MustCompile(`^((?:19|20)\d{6})[-_T ]?(\d\d)(\d\d)(\d\d)?(Z|[+-]\d{4})?$`)
	yearFirst      = regexp.MustCompile(`^(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})[.日]?$`)
	compactDay     = regexp.MustCompile(`^(19|20)\d{6}$`)
	yearLast       = regexp.MustCompile(`^(\d{1,2})([-/.])\s?(\d{1,2})[-/.]\s?(\d{4}|\d\d)$`)
	weekdayPattern = regexp.MustCompile(`(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+`)
	ordinalPattern = regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b`)
	namedLayouts   = []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2 Jan 06", "2006 Jan 2"}
	namedBreaks    = strings.NewReplacer(",", " ", "-", " ", "/", " ", ".", " ", "Sept ", "Sep ")
)

// ParseTime reads a date with an optional time. It is in the zone that the text states, or else in UTC.
func ParseTime(text string, order DateOrder) (time.Time, error) {
	written, clock, zones := splitClock(text)
	day, err := parseDay(written, order)
	sinceMidnight, isClock := durationOf(clock)
	switch {
	case errors.Is(err, ErrAmbiguousDate):
		return time.Time{}, fmt.Errorf("%q %w", text, err)
	case err != nil || !isClock:
		return time.Time{}, fmt.Errorf("%s is not a date; write it as YYYY-MM-DD", Quote(text))
	}
	return inZone(day.Add(sinceMidnight), zones), nil
}

// OrderOf returns the order that a written date proves, if it proves one.
func OrderOf(text string) DateOrder {
	day, _, _ := splitClock(text)
	parts := yearLast.FindStringSubmatch(day)
	switch {
	case parts == nil:
		return ""
	case whole(parts[1]) > 12 && whole(parts[3]) <= 12:
		return DayFirst
	case whole(parts[3]) > 12 && whole(parts[1]) <= 12:
		return MonthFirst
	}
	return ""
}

// splitClock parts a text into its day, its time of day as the number hhmmss, and what it says of its zone.
func splitClock(text string) (day string, clock int, zones string) {
	text = strings.TrimSpace(lookalikes.Replace(width.Narrow.String(text)))
	if parts := compactPattern.FindStringSubmatch(text); parts != nil {
		return parts[1], whole(parts[2])*10000 + whole(parts[3])*100 + whole(parts[4]), parts[5]
	}
	parts := clockPattern.FindStringSubmatch(text)
	if parts == nil {
		return text, 0, ""
	}
	hour := whole(parts[1])
	if half := strings.ToLower(parts[4]); half == "am" {
		hour %= 12
	} else if half == "pm" {
		hour = hour%12 + 12
	}
	return strings.TrimSuffix(text, parts[0]) + parts[6], hour*10000 + whole(parts[2])*100 + whole(parts[3]), parts[5]
}

// durationOf reads hhmmss, and reports whether a clock could show it.
func durationOf(clock int) (time.Duration, bool) {
	hour, minute, second := clock/10000, clock/100%100, clock%100
	return time.Duration((hour*60+minute)*60+second) * time.Second, hour < 24 && minute < 60 && second < 60
}

var errNoDate = errors.New("not a date")

func parseDay(text string, order DateOrder) (time.Time, error) {
	text = weekdayPattern.ReplaceAllString(text, "")
	if parts := yearFirst.FindStringSubmatch(text); parts != nil {
		return calendarDay(whole(parts[1]), whole(parts[2]), whole(parts[3]))
	}
	if compactDay.MatchString(text) {
		return calendarDay(whole(text[:4]), whole(text[4:6]), whole(text[6:]))
	}
	if parts := yearLast.FindStringSubmatch(text); parts != nil {
		return parseYearLast(parts, order)
	}
	if count, err := strconv.ParseFloat(text, 64); err == nil {
		return countedTime(count)
	}
	named := strings.Join(strings.Fields(namedBreaks.Replace(ordinalPattern.ReplaceAllString(text, "$1"))), " ")
	for _, layout := range namedLayouts {
		if t, err := time.Parse(layout, named); err == nil {
			return calendarDay(t.Year(), int(t.Month()), t.Day())
		}
	}
	return time.Time{}, errNoDate
}

func parseYearLast(parts []string, order DateOrder) (time.Time, error) {
	first, second, year := whole(parts[1]), whole(parts[3]), whole(parts[4])
	if len(parts[4]) == 2 {
		if parts[2] == "-" && order == "" {
			return time.Time{}, fmt.Errorf("needs its year in full if that comes first, and else %w", ErrAmbiguousDate)
		}
		year += 2000
	}
	if order == "" {
		order = OrderOf(parts[0])
	}
	switch {
	case order == MonthFirst:
		return calendarDay(year, first, second)
	case order == DayFirst || first == second || parts[2] == ".": // no country puts the month first with points
		return calendarDay(year, second, first)
	case first > 12:
		return time.Time{}, errNoDate
	}
	return time.Time{}, ErrAmbiguousDate
}

// countedTime reads a spreadsheet's day number, or Unix seconds or milliseconds, of about 2001 to 2064.
func countedTime(count float64) (time.Time, error) {
	const spreadsheetEpochDay = 25569
	switch {
	case count >= 37000 && count < 60000:
		return time.Unix(int64((count-spreadsheetEpochDay)*86400+0.5), 0).UTC(), nil
	case count >= 1e9 && count < 3e9:
		return time.Unix(int64(count), 0).UTC(), nil
	case count >= 1e12 && count < 3e12:
		return time.Unix(int64(count/1000), 0).UTC(), nil
	}
	return time.Time{}, errNoDate
}

func calendarDay(year, month, day int) (time.Time, error) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if _, m, d := t.Date(); year <= 1970 || year > 2199 || int(m) != month || d != day {
		return time.Time{}, errNoDate
	}
	return t, nil
}

// whole reads digits that a pattern has matched; none read as 0.
func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
