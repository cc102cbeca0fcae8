package quantity

import (
	"regexp"
	"strings"
	"time"
)

var (
	afterClock    = regexp.MustCompile(`(?:\d:\d\d(?::\d\d(?:[.,]\d+)?)?|^\d{8}[-_T ]?\d{4}(?:\d\d)?)(.*)$`)
	offsetPattern = regexp.MustCompile(`([+-])(\d\d):?(\d\d)?`)
	zoneName      = regexp.MustCompile(`[A-Z]+`)
)

// zoneHours has the abbreviations that stand for one zone alone, which CST, IST and BST do not.
var zoneHours = map[string]int{
	"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
	"HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11,
	"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}

// StatesZone reports whether the text that ParseTime read a time from gave its zone.
func StatesZone(t time.Time) bool { return t.Location() != time.UTC }

// inStatedZone keeps the day and the clock of t, and gives it the zone that its text states, if any.
func inStatedZone(t time.Time, text string) time.Time {
	offset, stated := zoneOffset(text)
	if !stated {
		return t
	}
	return t.Add(-time.Duration(offset) * time.Second).In(time.FixedZone("", offset))
}

// zoneOffset returns the seconds east of UTC.
func zoneOffset(text string) (offset int, stated bool) {
	found := afterClock.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(lookalikes.Replace(text))))
	if found == nil {
		return 0, false
	}
	if parts := offsetPattern.FindStringSubmatch(found[1]); parts != nil {
		offset = (whole(parts[2])*60 + whole(parts[3])) * 60
		if parts[1] == "-" {
			offset = -offset
		}
		return offset, true
	}
	for _, name := range zoneName.FindAllString(found[1], -1) {
		if hours, known := zoneHours[name]; known {
			return hours * 60 * 60, true
		}
	}
	return 0, false
}
