package gate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"plumbline/model"
)

// quiet gives each of some series 30 nights at 100 with 1% noise, on a machine that is at times slower by a factor.
func quiet(size int, slowMachine float64) [][]float64 {
	random := rand.New(rand.NewPCG(5, 5))
	history := make([][]float64, size)
	for night := range 30 {
		for k := range history {
			value := 100 * math.Exp(0.01*random.NormFloat64())
			if night%3 == 1 {
				value *= slowMachine
			}
			history[k] = append(history[k], value)
		}
	}
	return history
}

func all(value float64, size int) []float64 { return slices.Repeat([]float64{value}, size) }

func TestVerdictsAgainstMain(t *testing.T) {
	t.Parallel()
	endingIn := func(values ...float64) [][]float64 {
		history := quiet(4, 1)
		copy(history[0][30-len(values):], values)
		return history
	}
	flickers := [][]float64{slices.Repeat([]float64{0, 0, 1, 0, 0}, 6)}
	first := func(value float64) []float64 { return []float64{value, 100, 100, 100} }
	for name, c := range map[string]struct {
		history, runs [][]float64
		want          Verdict // of the first series
	}{
		"a quiet suite, all 50% slower in one run":  {quiet(20, 1), [][]float64{all(150, 20)}, Worse},
		"as slow as its machines have been":         {quiet(20, 1.3), [][]float64{all(130, 20)}, Same},
		"far slower than its machines have been":    {quiet(20, 1.3), [][]float64{all(300, 20)}, Worse},
		"one series slower, on a slow machine":      {quiet(4, 1.3), [][]float64{{160, 130, 130, 130}}, Worse},
		"the others faster":                         {quiet(4, 1.3), [][]float64{{100, 50, 50, 50}}, Same},
		"a regression that main has had for a week": {endingIn(all(150, 7)...), [][]float64{first(150)}, Same},
		"one that main's newest build alone has":    {endingIn(150), [][]float64{first(150)}, Same},
		"worse than main's regression":              {endingIn(all(150, 7)...), [][]float64{first(190)}, Worse},
		"beyond main's worst":                       {endingIn(150, 100, 101, 99), [][]float64{first(200)}, Worse},
		"two runs that disagree":                    {quiet(4, 1), [][]float64{first(150), first(100)}, Unsure},
		"faster":                                    {quiet(4, 1), [][]float64{first(70)}, Better},
		"an exact count, 2% higher":                 {[][]float64{all(100, 30)}, [][]float64{{102}}, Worse},
		"an exact count, under the least step":      {[][]float64{all(1000, 30)}, [][]float64{{1005}}, Same},
		"a count that leaves zero":                  {[][]float64{all(0, 30)}, [][]float64{{1}}, Worse},
		"a count that is at times one":              {flickers, [][]float64{{1}}, Same},
		"too short a history":                       {[][]float64{{100, 101}}, [][]float64{{900}}, Unjudged},
	} {
		series := seriesOf(suiteOf(c.history...), c.runs...)
		j := AgainstMain(series, false)
		want := map[Verdict]Verdict{Worse: Worse, Unjudged: Unchecked}[c.want]
		if series[0].Verdict != c.want || (want == "") != (j.Verdict == Pass) || want != "" && j.Verdict != want {
			t.Errorf("%s: the series is %s and the change %s, want %s", name, series[0].Verdict, j.Verdict, c.want)
		}
	}
}

func TestASpikeAmongRepeatsCountsForNothing(t *testing.T) {
	t.Parallel()
	series := seriesOf(suiteOf(quiet(1, 1)...))
	series[0].Trials = []model.Trial{{Value: 100}, {Value: 300}}
	if j := AgainstMain(series, false); j.Verdict != Pass || j.Runs != 1 {
		t.Errorf("%s after %d runs", j.Verdict, j.Runs)
	}
}

// drifts are how much slower a machine is at each of twenty runs, on a log scale.
var drifts = map[string]func(run int, phase float64) float64{
	"steady": func(run int, _ float64) float64 { return 0.2 * float64(run) / 20 },
	"swings": func(run int, phase float64) float64 { return 0.1 * math.Sin(2*math.Pi*(float64(run)/20+phase)) },
	"jumps":  func(run int, phase float64) float64 { return 0.2 * math.Floor(float64(run)/20+phase) },
}

// turns is a synthetic benchmark with 3% noise, whose first series the change slows by a factor.
type turns struct {
	drift          string
	series         int
	factor, spikes float64
}

// failures measures until the gate stops, and returns the percentage of seeds that fail and the mean runs a side.
func (c turns) failures(seeds int) (failed, runs float64) {
	rows := suiteOf(quiet(c.series, 1)...)
	for seed := range seeds {
		random := rand.New(rand.NewPCG(uint64(seed), 21))
		phase := random.Float64()
		var measured [][]float64
		for turn := 1; ; turn++ {
			for _, factor := range []float64{1, c.factor} {
				run := make([]float64, c.series)
				for k := range run {
					run[k] = 100 * math.Exp(drifts[c.drift](len(measured), phase)+0.03*random.NormFloat64())
					if random.Float64() < c.spikes {
						run[k] *= 1.27
					}
				}
				run[0] *= factor
				measured = append(measured, run)
			}
			j, isSettled := ByTurns(seriesOf(rows, measured...), turn, turn == MaxTurns)
			if j.Verdict != Pass {
				failed += 100 / float64(seeds)
			}
			if isSettled || turn == MaxTurns || j.Verdict != Pass {
				runs += float64(turn) / float64(seeds)
				break
			}
		}
	}
	return failed, runs
}

func TestTurnsBeatADriftingMachine(t *testing.T) {
	t.Parallel()
	for drift := range drifts {
		caught, runs := turns{drift, 1, 1.1, 0}.failures(200)
		failed, _ := turns{drift, 1, 1, 0}.failures(200)
		if caught < 95 || failed > 2 || runs > 9 {
			t.Errorf("%s: %.1f%% caught after %.1f runs, %.1f%% failed", drift, caught, runs, failed)
		}
	}
}

// BenchmarkTurns gives the figures of the manual.
func BenchmarkTurns(b *testing.B) {
	for _, c := range []turns{{"steady", 1, 1, 0}, {"swings", 1, 1, 0}, {"jumps", 1, 1, 0},
		{"steady", 5, 1, 0}, {"steady", 20, 1, 0}, {"steady", 1, 1, 0.05}} {
		b.Run(fmt.Sprintf("%s/%d-series/%v-spikes", c.drift, c.series, c.spikes), func(b *testing.B) {
			for b.Loop() {
				failed, _ := c.failures(1000)
				slower := c
				slower.factor = 1.1
				caught, runs := slower.failures(1000)
				b.ReportMetric(caught, "%caught")
				b.ReportMetric(failed, "%failed")
				b.ReportMetric(runs, "runs")
			}
		})
	}
}
