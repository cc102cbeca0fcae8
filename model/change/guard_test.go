package change

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func guardAll(values []float64, higherIsBetter bool) float64 {
	return Guard(values, alone(values), 0, len(values), higherIsBetter)
}

func TestGuardKeepsItsMinimumMargin(t *testing.T) {
	values := exact(100, 8)
	if upper, lower := guardAll(values, false), guardAll(values, true); upper != 102 || lower != 98 {
		t.Errorf("got %v and %v, want 102 and 98", upper, lower)
	}
}

func TestGuardIsNotWidenedByStepsOrOutliers(t *testing.T) {
	for name, values := range map[string][]float64{
		"newest of five blew up": stays(100, 4, 300, 1),
		"low spike among five":   stays(100, 2, 70, 1, 100, 2),
		"spike among eight":      stays(100, 3, 115, 1, 100, 4),
		"step among five":        stays(150, 2, 100, 3),
		"step among eight":       stays(70, 5, 100, 3),
		"step after one night":   stays(150, 1, 100, 5),
		"step and blow-up":       stays(70, 3, 100, 4, 900, 1),
		"burst":                  stays(100, 12, 300, 3, 100, 8),
	} {
		upper, lower := guardAll(values, false), guardAll(values, true)
		if upper < 101.5 || upper > 105 || lower > 98.5 || lower < 95 {
			t.Errorf("%s: got %v and %v, want each 2%% to 5%% from 100", name, upper, lower)
		}
	}
}

func TestGuardIgnoresLaterValues(t *testing.T) {
	window := stays(100, 8)
	values := slices.Concat(window, stays(180, 6))
	if got, want := Guard(values, alone(values), 0, 8, false), guardAll(window, false); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGuardStaysPositive(t *testing.T) {
	if got := guardAll([]float64{1, 90, 3, 200, 40, 2}, true); got <= 0 || got >= 56*0.98 {
		t.Errorf("got %v, want a positive bound below the mean", got)
	}
}

// TestEvaluationOfGuard prints the guard's figures of docs/figures.md with -v.
func TestEvaluationOfGuard(t *testing.T) {
	const trials, later = 1000, 20
	for seed, c := range []struct {
		name           string
		nights, window int
		shape          func(*sample)
		lo, hi         float64
	}{
		{"flat", 5, 5, func(*sample) {}, 98, 99.6},
		{"flat", 8, 8, func(*sample) {}, 98.3, 99.6},
		{"flat", 60, 8, func(*sample) {}, 98.5, 99.6},
		{"heavy tails", 60, 8, func(s *sample) { s.heavyTails() }, 96, 100},
		{"flapping", 60, 8, func(s *sample) { s.flap(1 / 0.7) }, 96, 100},
		{"wander, AR(1) 0.8", 60, 8, func(s *sample) { s.wander(0.8) }, 93, 100},
	} {
		r := rand.New(rand.NewPCG(uint64(seed), 3))
		met := 0
		for trial := range trials {
			s := gaussian(r, c.nights+later)
			c.shape(s)
			known, higherIsBetter := s.values[:c.nights], trial%2 == 0
			bound := Guard(known, alone(known), c.nights-c.window, c.nights, higherIsBetter)
			for _, v := range s.values[c.nights:] {
				if math.Signbit(v-bound) != higherIsBetter {
					met++
				}
			}
		}
		pct := 100 * float64(met) / (trials * later)
		t.Logf("%-18s window of %d in %2d nights: %.1f%% of later nights meet the guard",
			c.name, c.window, c.nights, pct)
		if pct < c.lo || pct > c.hi {
			t.Errorf("^ want %v%% to %v%%", c.lo, c.hi)
		}
	}
}
