package change

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestEvaluationOfStepsOnSyntheticSuites(t *testing.T) {
	for _, c := range machines {
		scoreSteps(syntheticSuites(c.machine), 1).check(t, "synthetic, "+c.name, 95, 1)
	}
}

func TestSeriesThatDoNotMoveTogetherAreAnalysedAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	var same tally
	for range 50 {
		suite := flatTable(r, 10, 60).scaled(30, 1.05, func(k int) bool { return k < 5 }).suite(0, 60)
		for k, a := range Analyze(suite)[5:] { // those that stepped together date each other
			same.add(reflect.DeepEqual(a, alone(suite[5+k].Values)))
		}
	}
	if same.pct() < 99 {
		t.Errorf("only %.1f%% are as they are alone", same.pct())
	}
}

func TestEvaluationOfAStepInMuchOfASuite(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 5))
	for _, c := range []struct{ worse, series int }{{1, 3}, {2, 3}, {2, 4}, {5, 10}, {8, 10}, {10, 10}} {
		var found, singly, leaked, together tally
		for trial := range 90 {
			at := 20 + r.IntN(21)
			runs := flatTable(r, c.series, 60).on(r, machines[trial%len(machines)].machine)
			suite := runs.scaled(at, injected, func(k int) bool { return k < c.worse }).suite(0, 60)
			analyses := Analyze(suite)
			for k, a := range analyses[:c.worse] {
				found.add(hasStep(a, at, 5))
				singly.add(hasStep(alone(suite[k].Values), at, 5))
				if k > 0 && len(a.Steps) > 0 && len(analyses[0].Steps) > 0 {
					together.add(hasStep(a, analyses[0].Steps[0].Index, 0))
				}
			}
			for _, a := range analyses[c.worse:] {
				leaked.add(len(a.Steps) > 0)
			}
		}
		t.Logf("%2d of %2d series: %.0f%% found (%.0f%% alone), %d of %d at one build, %d of %d others get a step",
			c.worse, c.series, found.pct(), singly.pct(), together.held, together.trials, leaked.held, leaked.trials)
		if found.pct() < max(88, singly.pct()) || together.pct() < 88 || leaked.pct() > 5 {
			t.Error("^ want 88% found, 88% at one build, and at most 5% of the others")
		}
	}
}

// mixedSuite has latencies and throughputs on a pool of machines, each missing
// some builds. Series 0 and 1 get worse by a factor at build 30.
func mixedSuite(factor float64) []Series {
	r := rand.New(rand.NewPCG(3, 5))
	slowness := make([]float64, 60)
	for build := range slowness {
		slowness[build] = pool(r)
	}
	copy(slowness[30:], slowness) // the same machines before and after
	suite := make([]Series, 12)
	for k := range suite {
		s := &suite[k]
		s.Better, s.MinStep = Direction(1-2*(k%2)), onePercent
		for build, x := range slowness {
			x += 0.01 * r.NormFloat64()
			if k < 2 && build >= 30 {
				x += math.Log(factor)
			}
			if build%17 != k+1 {
				s.Builds = append(s.Builds, build)
				s.Values = append(s.Values, 100*math.Exp(float64(s.Better)*x))
			}
		}
	}
	return suite
}

func TestTheSuiteShowsAStepThatItsNoiseHides(t *testing.T) {
	suite := mixedSuite(1.1)
	suite[1].Better = Unknown // it still follows the others
	for k, a := range Analyze(suite) {
		s := suite[k]
		var want []Step
		if k < 2 {
			at := slices.Index(s.Builds, 30)
			before, after := mean(s.Values[at-levelBuilds:at]), mean(s.Values[at:at+levelBuilds])
			want = []Step{{Index: at, Before: before, After: after}}
		}
		if !slices.EqualFunc(a.Steps, want, isSameStep) || len(alone(s.Values).Steps) > 0 {
			t.Errorf("series %d: got %v, want %v, and none alone", k, a.Steps, want)
		}
	}
}

func TestABadNightOfTheWholeSuiteIsAnOutlierInEachSeries(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 5))
	runs := flatTable(r, 8, 40).on(r, pool).scaled(39, 5, func(int) bool { return true })
	for k, a := range Analyze(runs.suite(0, 40)) {
		if !slices.Contains(a.Outliers, 39) || len(a.Steps) > 0 {
			t.Errorf("series %d: got %+v", k, a)
		}
	}
}

func TestAnySuiteGivesSoundResultsInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for trial := range 600 {
		suite := anySuite(r, 1+r.IntN(90))
		if trial%10 == 0 {
			suite = flatTable(r, 9, 60).on(r, busy).scaled(30, 1.2, func(k int) bool { return k < 4 }).suite(0, 60)
		}
		analyses := Analyze(suite)
		for k, a := range analyses {
			n := len(suite[k].Values)
			if !ascend(stepIndexes(a), 1, n) || !ascend(a.Outliers, 0, n) || math.IsNaN(a.Trend) {
				t.Fatalf("%v: got %+v", suite, a)
			}
		}
		slices.Reverse(suite)
		slices.Reverse(analyses)
		if !reflect.DeepEqual(Analyze(suite), analyses) {
			t.Fatalf("%v: the order matters", suite)
		}
	}
}

func isSameStep(a, b Step) bool {
	return a.Index == b.Index && a.Before == b.Before && a.After == b.After
}

func TestStandingsLeaveOutStepsAndTheSuitesMovement(t *testing.T) {
	suite := mixedSuite(1.5)
	standings, movement := Standings(suite, Analyze(suite))
	stepped := standings[0]
	if stepped.Level < 150 || stepped.N != len(suite[0].Values)-slices.Index(suite[0].Builds, 30) {
		t.Errorf("the level is %v, from %d values", stepped.Level, stepped.N)
	}
	if stepped.Noise < 0.08 || stepped.Noise > 0.2 || stepped.OwnNoise > 0.02 || len(movement) != 60 {
		t.Errorf("the noise is %v, of which %v is its own", stepped.Noise, stepped.OwnNoise)
	}
}

// The bad build makes the series seem to follow each other, though only half of them had stepped.
func TestOneBadBuildDuringARegressionMakesNoSecondOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		suite := make([]Series, 4)
		for k := range suite {
			values := make([]float64, 84)
			for build := range values {
				values[build] = 100 + r.NormFloat64()
				if k%2 == 0 && build >= 40 && build < 62 {
					values[build] *= 1.2
				}
			}
			values[50] *= 1.6
			suite[k] = latency(values)
		}
		for _, a := range Analyze(suite) {
			if slices.ContainsFunc(a.Bursts, func(burst Step) bool { return burst.After > 1.1*burst.Before }) {
				t.Fatalf("got %+v", a)
			}
		}
	}
}
