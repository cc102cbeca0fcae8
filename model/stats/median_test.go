package stats

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNthAndMedianAgreeWithASort(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 7))
	for range 2000 {
		xs := make([]float64, 1+r.IntN(150))
		distinct := 1 + r.IntN(200)
		for i := range xs {
			xs[i] = float64(r.IntN(distinct))
		}
		sorted, n := slices.Sorted(slices.Values(xs)), r.IntN(len(xs))
		if got, want := Median(xs), (sorted[(len(xs)-1)/2]+sorted[len(xs)/2])/2; got != want {
			t.Fatalf("%v: got a median of %v, want %v", xs, got, want)
		}
		if got := Nth(xs, n); got != sorted[n] {
			t.Fatalf("%v: got %v at %d", sorted, got, n)
		}
	}
}
