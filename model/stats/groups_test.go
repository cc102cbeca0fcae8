package stats

import (
	"math"
	"testing"
)

func TestSameLevelChance(t *testing.T) {
	for _, c := range []struct {
		groups [][]float64
		want   float64
	}{
		{[][]float64{{1, 2, 3}, {2, 3, 4}, {6, 7, 8}}, 1.0 / 512}, // F(2, 6) = 21, whose tail is (1 + 21/3)⁻³
		{[][]float64{{1, 1}, {2, 2}}, 0},
		{[][]float64{{1, 1}, {1, 1}}, 1},
		{[][]float64{{1, 1}, {9}}, 1},
	} {
		if got := SameLevelChance(c.groups); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%v: got %v, want %v", c.groups, got, c.want)
		}
	}
}
