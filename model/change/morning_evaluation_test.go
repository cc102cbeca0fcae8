package change

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// scoreMornings judges the quiet series of each run, with 84 runs of history. It wants none of them new,
// and a fifth of them, made worse, new or open on their seventh night.
func scoreMornings(tables []table, stride int) score {
	var s score
	for _, t := range tables {
		for run := 30; run < t.runs()-13; run += stride {
			first := max(run-84, 0)
			hit := func(k int) bool { return k%5 == run/stride%5 && quiet(t[k], run) }
			alarmed := seriesIn(t.suite(first, run+2), run+1-first, New)
			held := seriesIn(t.scaled(run, injected, hit).suite(first, run+7), run+6-first, New, Open)
			for k := range t {
				if quiet(t[k], run) {
					s.wrong.add(alarmed[k])
				}
				if hit(k) {
					s.found.add(held[k])
				}
			}
		}
	}
	return s
}

// seriesIn marks the series that are part of a finding in one of the states.
func seriesIn(suite []Series, newest int, states ...State) []bool {
	marked := make([]bool, len(suite))
	for _, f := range Judge([][]Series{suite}, newest) {
		for _, m := range f.Moves {
			marked[m.Series] = marked[m.Series] || slices.Contains(states, f.State)
		}
	}
	return marked
}

func TestEvaluationOfMorningsOnRealHistories(t *testing.T) {
	tables := histories(t)
	scoreMornings(tables, 2).check(t, "real", 80, 0.2)
	for _, c := range machines {
		scoreMornings(onMachine(tables, c.machine), 6).check(t, "real, "+c.name, 72, 0.4)
	}
}

func TestEvaluationOfMorningsOnSyntheticSuites(t *testing.T) {
	for _, c := range machines {
		scoreMornings(syntheticSuites(c.machine), 6).check(t, "synthetic, "+c.name, 95, 0.3)
	}
}

func TestEachRealFindingIsNewOnce(t *testing.T) {
	total := 0
	for _, runs := range histories(t) {
		suites := [][]Series{runs.suite(0, runs.runs())}
		announced := map[int]bool{}
		for build := range min(runs.runs(), 150) {
			for _, f := range Judge(suites, build) {
				if f.State == Suspect || f.State == Improved {
					continue
				}
				if announced[f.Build] == (f.State == New) {
					t.Errorf("build %d: the finding of %d is %s", build, f.Build, f.State)
				}
				announced[f.Build] = true
			}
		}
		total += len(announced)
	}
	if total < 20 {
		t.Errorf("only %d findings", total)
	}
}

func BenchmarkSuite(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, bench := range []struct {
		name string
		machine
	}{{"steady", steady}, {"pool", pool}} {
		suite := flatTable(r, 300, 85).on(r, bench.machine).suite(0, 85)
		b.Run(bench.name+"/each-alone", func(b *testing.B) {
			for b.Loop() {
				for _, s := range suite {
					Analyze(s.Values)
				}
			}
		})
		b.Run(bench.name+"/AnalyzeSuite", func(b *testing.B) {
			for b.Loop() {
				AnalyzeSuite(suite)
			}
		})
		b.Run(bench.name+"/Judge", func(b *testing.B) {
			for b.Loop() {
				Judge([][]Series{suite}, 84)
			}
		})
	}
}
