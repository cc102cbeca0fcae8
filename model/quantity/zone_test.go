package quantity

import "testing"

func TestAStatedZoneGivesTheInstant(t *testing.T) {
	for text, want := range map[string]string{
		"2026-06-13T23:30:00Z":          "13 23:30",
		"2026-06-13T23:30:00.123-08:00": "14 07:30",
		"2026-06-13 23:30 +0530":        "13 18:00",
		"2026-06-13 23:30:00 +0800 CST": "13 15:30",
		"20260613T233000+0200":          "13 21:30",
		"Sat Jun 13 23:30:00 PDT 2026":  "14 06:30",
		"6/13/2026 11:30 PM EST":        "14 04:30",
		"2026-06-13 23:30":              "none",
		"20260613-2330":                 "none",
		"2026-06-13":                    "none",
		"Sat Jun 13 23:30:00 CST 2026":  "none",
	} {
		at, err := ParseTime(text, "")
		got := "none"
		if StatesZone(at) {
			got = at.UTC().Format("02 15:04")
		}
		if err != nil || got != want {
			t.Errorf("%q: %s, %v; want %s", text, got, err, want)
		}
	}
}
