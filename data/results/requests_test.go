package results

import (
	"math"
	"testing"
)

func TestHowManyRequestsMayFail(t *testing.T) {
	unknown := math.NaN()
	for _, c := range []struct {
		requests Requests
		most     float64
		want     Record
	}{
		{Requests{100, 100, 0}, 0, Record{}},
		{Requests{100, 99, 1}, 0, Record{Failure: "1 of its requests failed"}},
		{Requests{100, 93, 7}, 7, Record{FailedPct: 7}},
		{Requests{1000, 999, unknown}, 0.1, Record{FailedPct: 0.1}},
		{Requests{unknown, 39, 1}, 2.5, Record{FailedPct: 2.5}},
		{Requests{100, 90, 1}, 5, Record{Failure: "1 of its requests failed"}},
		{Requests{100, 94, 0}, 5, Record{Failure: "only 94 of 100 requests completed"}},
		{Requests{100, 0, 0}, 100, Record{Failure: "it crashed: no request completed"}},
		{Requests{100, unknown, 0}, 100, Record{Failure: "it does not say how many requests completed"}},
	} {
		var got Record
		Options{MaxFailedPct: c.most}.Count(&got, c.requests)
		if got != c.want {
			t.Errorf("%v within %v%%: %q, %v%% failed", c.requests, c.most, got.Failure, got.FailedPct)
		}
	}
}
