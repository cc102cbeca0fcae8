package stats

import (
	"math"
	"testing"
)

func TestFigures(t *testing.T) {
	five := Summary{N: 5, Mean: 168.9, StdDev: 102.8}
	// With equal relative spreads and sizes Welch gives 8 degrees, and t is 2.306.
	low, high := RatioCI95(Summary{N: 5, Mean: 200, StdDev: 20}, Summary{N: 5, Mean: 100, StdDev: 10})
	for name, c := range map[string][3]float64{
		"half-width":          {five.CI95(), 127.6, 0.05},
		"CV":                  {five.CVPct(), 60.9, 0.05},
		"runs for ±5%":        {float64(five.RunsFor(5)), 572, 0},
		"standard deviation":  {Summarize([]float64{2, 4, 4, 4, 5, 5, 7, 9}).StdDev, math.Sqrt(32.0 / 7), 1e-15},
		"spread of constants": {Summarize([]float64{0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1}).StdDev, 0, 0},
		"percentile":          {Percentile([]float64{10, 20, 40}, 95), 38, 1e-12},
		"ratio, low":          {low, 2 / math.Exp(2.306*math.Sqrt(0.004)), 1e-4},
		"ratio, high":         {high, 2 * math.Exp(2.306*math.Sqrt(0.004)), 1e-4},
	} {
		if !(math.Abs(c[0]-c[1]) <= c[2]) {
			t.Errorf("%s: %v, want %v", name, c[0], c[1])
		}
	}
	if one := Summarize([]float64{3}); !math.IsNaN(one.CI95()) || one.RunsFor(5) != 0 {
		t.Errorf("one run has a spread: %+v", one)
	}
}

func TestDifferenceCI(t *testing.T) {
	// Equal spreads and sizes give 14 degrees of freedom, and t(0.995, 14) is 2.9768.
	sample := Summary{N: 8, Mean: 100, StdDev: 2}
	if got := DifferenceCI(sample, sample, 0.99); math.Abs(got-2.9768) > 1e-4 {
		t.Errorf("the half-width is %v", got)
	}
	if got := DifferenceCI(sample, Summarize([]float64{100}), 0.99); got != 0 {
		t.Errorf("a single run gives %v", got)
	}
}
