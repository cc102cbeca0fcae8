package change

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A measure says whether one analysed sample counts.
type measure struct {
	name   string
	counts func(*sample, Analysis) bool
}

var (
	placed     = measure{"steps placed", (*sample).placed}
	anyStep    = measure{"any step", func(_ *sample, a Analysis) bool { return len(a.Steps) > 0 }}
	extraStep  = measure{"extra step", func(s *sample, a Analysis) bool { return len(a.Steps) > len(s.steps) }}
	anyOutlier = measure{"any outlier", func(_ *sample, a Analysis) bool { return len(a.Outliers) > 0 }}
	anyTrend   = measure{"trend", func(_ *sample, a Analysis) bool { return a.Trend != 0 }}
)

// limit is the range, in percent of samples, that a measure must stay in.
type limit struct {
	measure
	lo, hi float64
}

func atLeast(m measure, pct float64) limit { return limit{m, pct, 100} }
func atMost(m measure, pct float64) limit  { return limit{m, 0, pct} }

var scenarios = []struct {
	name   string
	nights int
	shape  func(*sample)
	limits []limit
}{
	{"4σ step", 60, func(s *sample) { s.step(s.between(3, 57), 4) },
		[]limit{atLeast(placed, 95), atMost(extraStep, 3)}},
	{"4σ step, 3 nights after", 60, func(s *sample) { s.step(57, 4) }, []limit{atLeast(placed, 95)}},
	{"4σ step, 3 nights before", 60, func(s *sample) { s.step(3, 4) }, []limit{atLeast(placed, 95)}},
	{"3σ step", 60, func(s *sample) { s.step(s.between(3, 57), 3) }, []limit{atLeast(placed, 80)}},
	{"4σ step and a spike", 60, func(s *sample) { s.spike().step(s.between(3, 57), 4) }, []limit{atLeast(placed, 90)}},
	{"4σ step on a 4σ ramp", 60, func(s *sample) { s.ramp(4).step(s.between(3, 57), 4) }, []limit{atLeast(placed, 90)}},
	{"25σ step while flapping", 60, func(s *sample) { s.flap(1/0.7).scale(s.between(10, 50), 1+25*s.cv) },
		[]limit{atLeast(placed, 90)}},
	{"20σ step, then 4σ", 60, func(s *sample) { s.scale(s.between(5, 25), 1+20*s.cv).step(s.between(30, 57), 4) },
		[]limit{atLeast(placed, 90)}},
	{"6σ step, undone in 7–14 nights", 60, func(s *sample) {
		at := s.between(5, 40)
		s.scale(at, 1+6*s.cv).scale(at+s.between(7, 14), 1/(1+6*s.cv))
	}, []limit{atLeast(placed, 90)}},
	{"10σ step", 8, func(s *sample) { s.scale(s.between(3, 5), 1+10*s.cv) }, []limit{atLeast(placed, 80)}},
	{"four 4σ steps", 5000, func(s *sample) {
		for k := range 4 {
			s.scale(1000*k+s.between(500, 1400), 1+4*s.cv*s.sign())
		}
	}, []limit{atLeast(placed, 80), atMost(extraStep, 10)}},
	{"flat", 60, func(*sample) {}, []limit{atMost(anyStep, 3), atMost(anyOutlier, 5), atMost(anyTrend, 1)}},
	{"flat", 8, func(*sample) {}, []limit{atMost(anyStep, 3), atMost(anyOutlier, 3)}},
	{"flat", 12, func(*sample) {}, []limit{atMost(anyStep, 3), atMost(anyOutlier, 3)}},
	{"flat", 5000, func(*sample) {}, []limit{atMost(anyStep, 5)}},
	{"one 6–30σ spike", 60, func(s *sample) { s.spike() }, []limit{atMost(anyStep, 3), atLeast(anyOutlier, 90)}},
	{"one 6–30σ spike", 8, func(s *sample) { s.spike() }, []limit{atMost(anyStep, 3), atLeast(anyOutlier, 80)}},
	{"10σ higher on 30% of nights", 60, func(s *sample) { s.flap(1 / 0.7) },
		[]limit{atMost(anyStep, 3), atMost(anyOutlier, 5)}},
	{"10σ higher on 30% of nights", 12, func(s *sample) { s.flap(1 / 0.7) }, []limit{atMost(anyStep, 6)}},
	{"the same, in runs of about 3", 60, func(s *sample) { s.flap(3) },
		[]limit{atMost(anyStep, 4), atMost(anyOutlier, 10)}},
	{"the same, in runs of about 5", 60, func(s *sample) { s.flap(5) }, []limit{atMost(anyStep, 25)}},
	{"heavy tails (t, 3 d.f.)", 60, func(s *sample) { s.heavyTails() }, []limit{atMost(anyStep, 3)}},
	{"wander, AR(1) 0.5", 60, func(s *sample) { s.wander(0.5) }, []limit{atMost(anyStep, 4), atMost(anyTrend, 3)}},
	{"wander, AR(1) 0.8", 60, func(s *sample) { s.wander(0.8) }, []limit{atMost(anyStep, 6), atMost(anyTrend, 5)}},
	{"random walk", 60, func(s *sample) { s.wander(1) }, []limit{atMost(anyStep, 6), atMost(anyTrend, 25)}},
	{"wander, AR(1) 0.8", 5000, func(s *sample) { s.wander(0.8) }, []limit{atMost(anyStep, 10)}},
	{"noise triples midway", 60, func(s *sample) {
		for i := s.between(15, 45); i < len(s.values); i++ {
			s.values[i] *= math.Exp(2.8 * s.cv * s.NormFloat64())
		}
	}, []limit{atMost(anyStep, 5)}},
	{"rounded to 2σ", 60, func(s *sample) {
		for i, v := range s.values {
			unit := 2 * s.cv * sampleLevel
			s.values[i] = unit * math.Round(v/unit)
		}
	}, []limit{atMost(anyStep, 3), atMost(anyOutlier, 3)}},
	{"4σ step, heavy tails", 60, func(s *sample) { s.heavyTails().step(s.between(3, 57), 4) },
		[]limit{atLeast(placed, 75)}},
	{"8σ step, AR(1) 0.8", 60, func(s *sample) { s.wander(0.8).step(s.between(3, 57), 4) },
		[]limit{atLeast(placed, 90)}},
	{"flat, then a ramp of 4–20σ", 60, func(s *sample) {
		total := 4 + 16*s.Float64()
		for i := range 30 {
			s.add(30+i, total*float64(i)/29)
		}
	}, []limit{atMost(anyStep, 3), atLeast(anyTrend, 30)}},
	{"ramp of 4–20σ", 60, func(s *sample) { s.ramp(4 + 16*s.Float64()) },
		[]limit{atMost(anyStep, 3), atLeast(anyTrend, 95)}},
	{"two exact values, at random", 8, func(s *sample) {
		for i := range s.values {
			s.values[i] = float64(10 + s.IntN(2))
		}
	}, []limit{atMost(anyStep, 5)}},
}

// TestEvaluation prints the figures of docs/figures.md when run with -v.
func TestEvaluation(t *testing.T) {
	for seed, scenario := range scenarios {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		trials := min(1000, 200_000/scenario.nights)
		counts := make([]int, len(scenario.limits))
		for range trials {
			s := gaussian(r, scenario.nights)
			scenario.shape(s)
			a := alone(s.values)
			for k, l := range scenario.limits {
				if l.counts(s, a) {
					counts[k]++
				}
			}
		}
		for k, l := range scenario.limits {
			pct := 100 * float64(counts[k]) / float64(trials)
			t.Logf("%-32s %4d nights  %-12s %5.1f%% of %d", scenario.name, scenario.nights, l.name, pct, trials)
			if pct < l.lo || pct > l.hi {
				t.Errorf("^ want %v%% to %v%%", l.lo, l.hi)
			}
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	for _, bench := range []struct {
		name   string
		nights int
		shape  func(*sample)
	}{
		{"flat-85", 85, func(*sample) {}},
		{"step-85", 85, func(s *sample) { s.step(40, 6) }},
		{"flapping-85", 85, func(s *sample) { s.flap(3) }},
		{"flat-5000", 5000, func(*sample) {}},
		{"flapping-5000", 5000, func(s *sample) { s.flap(3) }},
		{"walk-5000", 5000, func(s *sample) { s.wander(1) }},
	} {
		b.Run(bench.name, func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 1))
			samples := make([]*sample, 100)
			for i := range samples {
				samples[i] = gaussian(r, bench.nights)
				bench.shape(samples[i])
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				alone(samples[i%len(samples)].values)
			}
		})
	}
}
