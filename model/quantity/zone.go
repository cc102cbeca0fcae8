package quantity

import (
	"regexp"
	"strings"
	"time"
)

var (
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

// inZone keeps the day and the clock of t, and gives it the zone that a text such as "+0800 CST" states, if any.
func inZone(t time.Time, zones string) time.Time {
	east := func(minutes int) time.Time {
		return t.Add(-time.Duration(minutes) * time.Minute).In(time.FixedZone("", minutes*60))
	}
	if parts := offsetPattern.FindStringSubmatch(zones); parts != nil {
		sign := parts[1]
		return east(whole(sign+parts[2])*60 + whole(sign+parts[3]))
	}
	for _, name := range zoneName.FindAllString(strings.ToUpper(zones), -1) {
		if hours, known := zoneHours[name]; known {
			return east(hours * 60)
		}
	}
	return t
}
