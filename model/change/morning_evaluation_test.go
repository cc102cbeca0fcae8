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
			alarmed := worseIn(t.suite(first, run+2), run+1-first)
			held := worseIn(t.scaled(run, injected, hit).suite(first, run+7), 0)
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

// worseIn marks the series that have a lasting step for the worse, at a build where none was confirmed before since.
func worseIn(suite []Series, since int) []bool {
	analyses := Analyze(suite)
	isOld := map[int]bool{}
	for k, a := range analyses {
		for _, step := range slices.Concat(a.Steps, a.Bursts) {
			builds := suite[k].Builds
			if step.After > step.Before && builds[step.Confirmed] < since {
				isOld[builds[step.Index]] = true
			}
		}
	}
	marked := make([]bool, len(suite))
	for k, a := range analyses {
		marked[k] = slices.ContainsFunc(a.Steps, func(step Step) bool {
			return step.After > step.Before && step.Undone == 0 && !isOld[suite[k].Builds[step.Index]]
		})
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
					alone(s.Values)
				}
			}
		})
		b.Run(bench.name+"/together", func(b *testing.B) {
			for b.Loop() {
				Analyze(suite)
			}
		})
	}
}
