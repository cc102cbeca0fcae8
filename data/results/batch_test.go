package results

import "testing"

func TestReadingByUnit(t *testing.T) {
	for unit, want := range map[string]Reading{
		"us/op":     {Metric: "ns/op", Value: 1010},
		"s/iter":    {Metric: "ns/iter", Value: 1.01e9},
		"ops/ms":    {Metric: "ops/s", Value: 1010},
		"req / sec": {Metric: "req/s", Value: 1.01},
		"B/op":      {Metric: "B/op", Value: 1.01},
		"ms/s":      {Metric: "ms/s", Value: 1.01},
		"ms":        {Metric: "ms", Value: 1.01},
	} {
		if got := ReadingByUnit(1.01, unit); got != want {
			t.Errorf("%s: got %+v, want %+v", unit, got, want)
		}
	}
}

func TestDistinctNumbersANameWithinItsScope(t *testing.T) {
	batch := new(File).NewBatch()
	got := [3]string{batch.Distinct("a", "x"), batch.Distinct("b", "x"), batch.Distinct("a", "x")}
	if want := [3]string{"x", "x", "x #2"}; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
