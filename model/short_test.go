package model

import "testing"

func TestShortKeepsFourSignificantDigits(t *testing.T) {
	for value, want := range map[float64]string{
		0: "0", 0.43174: "0.4317", 0.037: "0.0370", 0.012346: "0.01235", 0.001: "0.0010", 0.99996: "1.000",
		45.526: "45.53", 575: "575.0", 999.96: "1,000", 7380.4: "7,380", -7380.4: "-7,380", 67012.3: "67,012",
		999_999: "999,999", 999_999.6: "1.000M", 1_234_567: "1.235M", 999_960_000: "1.000G", 2.5e13: "25.00T",
		1e90: "1.000e+90", 0.00001234: "1.234e-05",
	} {
		if got := Some(value).Short(); got != want {
			t.Errorf("%v is %q, want %q", value, got, want)
		}
	}
	if got := (Number{}).Short(); got != "" {
		t.Errorf("an absent number is %q", got)
	}
}

func TestAColumnAlignsOnThePoint(t *testing.T) {
	var column PointColumn
	column.Hold("7,380")
	column.Hold("45.53")
	for text, want := range map[string]string{
		"7,380": "7,380   ", "45.53": "   45.53", "0.4317": "  0.4317", "123,456": "123,456 ", "": "        ",
	} {
		if got := column.Pad(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALargeTimeOrSizeTakesALargerUnit(t *testing.T) {
	for _, c := range []struct {
		value        float64
		metric, want string
	}{
		{1.056e9, "ns/op", "1.056 s"},
		{999_999_999, "real_time_ns", "1.000 s"},
		{2.5e6, "ns/op", "2.500 ms"},
		{456_789, "ns/op", "456,789"},
		{3_442_750_464, "max_allocated_bytes", "3.443 GB"},
		{2.5e6, "tokens_per_second", "2.500M"},
		{2.5e6, "allocs/op", "2.500M"},
	} {
		if got := Some(c.value).ShortIn(c.metric); got != c.want {
			t.Errorf("%v %s is %q, want %q", c.value, c.metric, got, c.want)
		}
	}
}
