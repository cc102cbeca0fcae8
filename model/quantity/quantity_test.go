package quantity

import (
	"errors"
	"math"
	"testing"
	"time"
)

func TestTypedValues(t *testing.T) {
	for text, want := range map[string]float64{
		"1234.5": 1234.5, " 1,234.5 ": 1234.5, "1.234,5": 1234.5, "1 234,5": 1234.5, "1'234.5": 1234.5,
		"1,5": 1.5, "0,125": 0.125, "1.234": 1.234,
		"1,234,567": 1234567, "1e3": 1000, "1,5E+03": 1500,
		"+.5": 0.5, "\u22122": -2, "１２": 12,
		"990us": 0.99, "1.01 s": 1010, "2 µs": 0.002,
	} {
		if got, err := ParseTyped(text, "latency_ms"); err != nil || got != want {
			t.Errorf("%q: %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "1,234", "1,2,3", "1.2.3", "12 34", "NaN", "inf", "0x10", "1e999", "5%", "5 MB", "1_0", "five",
	} {
		if got, err := ParseTyped(text, "latency_ms"); err == nil {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestRatesConvert(t *testing.T) {
	for typed, c := range map[string]struct {
		metric string
		want   float64
	}{
		"6000 tokens/min": {"tokens_per_second", 100},
		"2 images/s":      {"images_per_minute", 120},
		"3 req/s":         {"throughput_qps", 3},
		"2 GB/s":          {"throughput_mb_s", 2000},
		"1 GiB":           {"rss_mib", 1024},
		"1 us/op":         {"ns/op", 1000},
	} {
		if got, err := ParseTyped(typed, c.metric); err != nil || got != c.want {
			t.Errorf("%s as %s: %v, %v", typed, c.metric, got, err)
		}
	}
}

func TestDates(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-06-13 00:00": {
			"2026-06-13", "2026/6/13", "20260613", "13/06/2026", "6/13/2026", "13.06.2026", "6/13/26",
			"Jun 13, 2026", "13 June 2026", "13-Jun-26",
			"Saturday, June 13th, 2026", "2026年6月13日", "46186",
		},
		"2026-06-13 23:30": {
			"2026-06-13T23:30:00Z", "2026-06-13T23:30:00.123-08:00", "2026-06-13 23:30",
			"20260613-233000", "6/13/2026 11:30 PM",
			"Sat Jun 13 23:30:00 UTC 2026", "2026-06-13 23:30:00 +0000 UTC", "1781393400",
		},
		"2026-04-03 00:00": {"03.04.2026"},
	} {
		for _, text := range texts {
			if got, err := ParseTime(text, ""); err != nil || got.Format("2006-01-02 15:04") != want {
				t.Errorf("%q: %v, %v; want %s", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"2026-02-30", "2026-13-01", "13/13/2026", "2026-06-13 25:00", "yesterday", "7", ""} {
		if got, err := ParseTime(text, ""); err == nil || errors.Is(err, ErrAmbiguousDate) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	if _, err := ParseTime("03/04/2026", ""); !errors.Is(err, ErrAmbiguousDate) {
		t.Errorf("03/04/2026: %v", err)
	}
	for order, want := range map[DateOrder]time.Month{DayFirst: time.April, MonthFirst: time.March} {
		if got, _ := ParseTime("03/04/2026", order); got.Month() != want {
			t.Errorf("%s: %v", order, got)
		}
	}
}

func FuzzTyped(f *testing.F) {
	for _, seed := range []string{
		"1,234.5", "1 234,5 ms", "1e-3", "2026-06-13T23:30:00Z", "13-Jun-26", "03/04/2026 1:00 pm",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, mark := range []Mark{0, '.', ','} {
			if v, _, err := ParseNumber(text, mark); err == nil && (math.IsNaN(v) || math.IsInf(v, 0)) {
				t.Errorf("%q reads as %v", text, v)
			}
		}
		if at, err := ParseTime(text, ""); err == nil && (at.Year() <= 1970 || at.Year() > 2200) {
			t.Errorf("%q reads as %v", text, at)
		}
	})
}

func TestALabelIsNoUnit(t *testing.T) {
	for name, want := range map[string]string{
		"latency_ms_us_east": "ms", "latency_ms_p99_us_west2": "ms", "latency_us_east": "", "latency_us_us_east": "us",
		"latency_ms_us": "ms", "latency_ms_s": "ms", "latency_ms_b": "ms",
		"latency_us": "us", "latency_us_p99": "us", "latency_min_us": "us",
		"second_us": "us", "audio_10_s_latency_ms": "ms",
	} {
		if unit, _ := UnitOf(name); unit.Name != want {
			t.Errorf("%s is in %q, want %q", name, unit.Name, want)
		}
	}
}
