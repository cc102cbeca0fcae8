package bisect

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"plumbline/model"
)

// world is a synthetic benchmark with 3% noise. Its step and its spikes are in units of that noise.
type world struct {
	commits      int
	step, spikes float64
}

const noise = 0.03

var latency = []Series{{Name: "ms", Towards: model.Higher, MinStepPct: 1}}

func (w world) measure(random *rand.Rand, at, culprit int) float64 {
	z := random.NormFloat64()
	if random.Float64() < w.spikes {
		z += 8
	}
	if at >= culprit {
		z += w.step
	}
	return 100 * math.Exp(noise*z)
}

// search measures whatever Weigh asks for, up to the runs that the command allows by default.
func search(commits int, series []Series, measure func(at int) Run) *Search {
	line := make([]Commit, commits+1)
	for at := range line {
		line[at].SHA = strconv.Itoa(at)
	}
	var runs []Run
	for {
		s := Question{Commits: line, Series: series}.Weigh(runs)
		if s.Next == nil || len(runs) == MaxRuns {
			return s
		}
		at, _ := strconv.Atoi(s.Next.SHA)
		run := measure(at)
		run.Commit = s.Next.SHA
		runs = append(runs, run)
	}
}

func valued(value float64) Run { return Run{Values: map[string]float64{"ms": value}} }

// halve is git bisect with one run a commit, which is called bad if it is nearer to the bad end's run.
func (w world) halve(random *rand.Rand, culprit int) (blamed, runs int) {
	good, bad := 0, w.commits
	middle := (w.measure(random, good, culprit) + w.measure(random, bad, culprit)) / 2
	for runs = 2; bad-good > 1; runs++ {
		if at := (good + bad) / 2; w.measure(random, at, culprit) > middle {
			bad = at
		} else {
			good = at
		}
	}
	return bad, runs
}

// score is in percent of the trials, but for the mean numbers of runs.
type score struct{ right, blamed, none, runs, halvingRight, halvingRuns float64 }

func (w world) simulate(trials int) (total score) {
	count := func(into *float64, happened bool) {
		if happened {
			*into += 100 / float64(trials)
		}
	}
	for seed := range trials {
		random := rand.New(rand.NewPCG(uint64(seed), 22))
		culprit := 1 + random.IntN(w.commits)
		s := search(w.commits, latency, func(at int) Run { return valued(w.measure(random, at, culprit)) })
		count(&total.blamed, s.Verdict == Found)
		count(&total.none, s.Verdict == None)
		count(&total.right, w.step > 0 && s.Verdict == Found && s.Likeliest.SHA == strconv.Itoa(culprit))
		total.runs += float64(s.Runs) / float64(trials)
		blamed, runs := w.halve(random, culprit)
		count(&total.halvingRight, w.step > 0 && blamed == culprit)
		total.halvingRuns += float64(runs) / float64(trials)
	}
	return total
}

func TestSimulatedSearchesAreRightAndShort(t *testing.T) {
	t.Parallel()
	const trials = 100
	few := world{32, 3, 0.05}.simulate(trials)
	many := world{256, 3, 0.05}.simulate(trials)
	flat := world{32, 0, 0.05}.simulate(trials)
	if few.right < 95 || few.runs > 26 {
		t.Errorf("with 32 commits: %+v", few)
	}
	if many.runs > few.runs+10 || many.right < 90 {
		t.Errorf("with 256 commits: %+v, against %.1f runs with 32", many, few.runs)
	}
	if flat.blamed > 3 || flat.none < 90 {
		t.Errorf("with no step: %+v", flat)
	}
}

// BenchmarkSimulation gives the figures of the manual.
func BenchmarkSimulation(b *testing.B) {
	for _, w := range []world{{32, 3, 0.05}, {256, 3, 0.05}, {32, 0, 0.05}, {32, 2, 0.05}, {32, 10, 0.05}} {
		b.Run(strconv.Itoa(w.commits)+"-commits/step-"+strconv.Itoa(int(w.step)), func(b *testing.B) {
			var s score
			for b.Loop() {
				s = w.simulate(1000)
			}
			b.ReportMetric(s.right, "%right")
			b.ReportMetric(s.blamed-s.right, "%wrong")
			b.ReportMetric(s.none, "%none")
			b.ReportMetric(s.runs, "runs")
			b.ReportMetric(s.halvingRight, "%right-halving")
			b.ReportMetric(s.halvingRuns, "runs-halving")
		})
	}
}

// exact measures before up to commit 11, and after from commit 12 on.
func exact(before, after float64) func(int) Run {
	return func(at int) Run {
		if at < 12 {
			return valued(before)
		}
		return valued(after)
	}
}

func TestExactValues(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		before, after float64
		towards       model.Direction
		want          Verdict
	}{
		"a count that leaves zero":      {0, 3, model.Higher, Found},
		"a thousand times slower":       {1, 1000, model.Higher, Found},
		"a falling throughput":          {100, 98, model.Lower, Found},
		"either way":                    {100, 50, "", Found},
		"the same":                      {7, 7, model.Higher, None},
		"always zero":                   {0, 0, model.Higher, None},
		"a step that is too small":      {1000, 1003, model.Higher, None},
		"a step that goes the good way": {100, 50, model.Higher, None},
	} {
		s := search(30, []Series{{Name: "ms", Towards: c.towards, MinStepPct: 1}}, exact(c.before, c.after))
		if s.Verdict != c.want || c.want == Found && s.Likeliest.SHA != "12" || s.Runs > 14 {
			t.Errorf("%s: %s at %s after %d runs", name, s.Verdict, s.Likeliest.SHA, s.Runs)
		}
	}
}

func TestCommitsThatFailAreSteppedOverOrNamed(t *testing.T) {
	t.Parallel()
	failing := func(from, to int) *Search {
		return search(64, latency, func(at int) Run {
			if from <= at && at <= to {
				return Run{Failure: "does not build"}
			}
			return exact(100, 120)(at)
		})
	}
	if s := failing(20, 50); s.Verdict != Found || s.Likeliest.SHA != "12" || s.Runs > 22 {
		t.Errorf("beside them: %s at %s after %d runs", s.Verdict, s.Likeliest.SHA, s.Runs)
	}
	s := failing(10, 13)
	var hidden []string
	for _, commit := range s.Hidden {
		hidden = append(hidden, commit.SHA)
	}
	if s.Verdict != Unsure || s.Next != nil || !slices.Equal(hidden, []string{"10", "11", "12", "13", "14"}) {
		t.Errorf("among them: %s, in %v", s.Verdict, hidden)
	}
}

func TestOneSeriesAmongManyIsFoundAndNoiseInManyBlamesNobody(t *testing.T) {
	t.Parallel()
	series := make([]Series, 12)
	for i := range series {
		series[i] = Series{Name: strconv.Itoa(i), Towards: model.Higher, MinStepPct: 1}
	}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		step := float64(seed % 2 * 6)
		s := search(32, series, func(at int) Run {
			run := Run{Values: map[string]float64{}}
			for _, one := range series {
				run.Values[one.Name] = world{}.measure(random, at, 0)
			}
			run.Values["7"] = world{step: step}.measure(random, at, 12)
			return run
		})
		found := s.Verdict == Found
		if found != (step > 0) || found && (s.Likeliest.SHA != "12" || s.Series.Name != "7") {
			t.Errorf("seed %d: %s at %s, by series %s", seed, s.Verdict, s.Likeliest.SHA, s.Series.Name)
		}
	}
}
