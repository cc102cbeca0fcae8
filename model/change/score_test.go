package change

import (
	"math/rand/v2"
	"slices"
	"testing"

	"plumbline/model/stats"
)

// A table holds a suite's costs, by series and then by run. Zero is a missing run.
type table [][]float64

func (t table) runs() int { return len(t[0]) }

// suite gives the runs in [from, to), numbered from 0.
func (t table) suite(from, to int) []Series {
	suite := make([]Series, len(t))
	for k, values := range t {
		suite[k].Better, suite[k].MinStep = LowerIsBetter, onePercent
		for build, v := range values[from:to] {
			if v > 0 {
				suite[k].Builds = append(suite[k].Builds, build)
				suite[k].Values = append(suite[k].Values, v)
			}
		}
	}
	return suite
}

// scaled multiplies the chosen series from a run onward.
func (t table) scaled(from int, factor float64, chosen func(series int) bool) table {
	out := slices.Clone(t)
	for k := range out {
		if !chosen(k) {
			continue
		}
		out[k] = slices.Clone(t[k])
		for i := from; i < t.runs(); i++ {
			out[k][i] *= factor
		}
	}
	return out
}

// complete gives the runs in [from, to) of the series that have them all.
func (t table) complete(from, to int) table {
	var block table
	for _, values := range t {
		if !slices.Contains(values[from:to], 0) {
			block = append(block, values[from:to])
		}
	}
	return block
}

func (t table) shuffled(r *rand.Rand) table {
	order := r.Perm(t.runs())
	out := make(table, len(t))
	for k, values := range t {
		for _, i := range order {
			out[k] = append(out[k], values[i])
		}
	}
	return out
}

// A tally counts the trials in which something held.
type tally struct{ held, trials int }

func (t *tally) add(held bool) {
	t.trials++
	if held {
		t.held++
	}
}

func (t tally) pct() float64 { return 100 * float64(t.held) / float64(t.trials) }

// A score is the share of injected regressions that were found, and that of false alarms.
type score struct{ found, wrong tally }

func (s score) check(t *testing.T, name string, leastFound, mostWrong float64) {
	t.Helper()
	t.Logf("%-32s %5.1f%% of %4d found, %4.2f%% of %5d false",
		name, s.found.pct(), s.found.trials, s.wrong.pct(), s.wrong.trials)
	if !(s.found.pct() >= leastFound && s.wrong.pct() <= mostWrong) {
		t.Errorf("^ want at least %v%% found and at most %v%% false", leastFound, mostWrong)
	}
}

const injected = 1.25

// scoreSteps takes blocks of 60 runs. It makes each fifth of the series worse
// in turn, and wants a step within 5 runs. Any step in a shuffled block is false.
func scoreSteps(tables []table, rounds int) score {
	const runs = 60
	r := rand.New(rand.NewPCG(1, 4))
	var s score
	for _, t := range slices.Repeat(tables, rounds) {
		for first := 0; first+runs <= t.runs(); first += runs {
			block := t.complete(first, first+runs)
			if len(block) == 0 {
				continue
			}
			for fifth := range 5 {
				at := 20 + r.IntN(21)
				hit := func(k int) bool { return k%5 == fifth }
				for k, a := range Analyze(block.scaled(at, injected, hit).suite(0, runs)) {
					if hit(k) {
						s.found.add(hasStep(a, at, 5))
					}
				}
			}
			for range 3 {
				for _, a := range Analyze(block.shuffled(r).suite(0, runs)) {
					s.wrong.add(len(a.Steps) > 0)
				}
			}
		}
	}
	return s
}

func hasStep(a Analysis, at, within int) bool {
	return slices.ContainsFunc(a.Steps, func(s Step) bool { return max(s.Index-at, at-s.Index) <= within })
}

// quiet reports whether a series' level stays within 5% across a run.
func quiet(values []float64, run int) bool {
	if slices.Contains(values[run-30:run+14], 0) {
		return false
	}
	ratio := stats.Median(values[run:run+14]) / stats.Median(values[run-14:run])
	return ratio >= 0.95 && ratio <= 1.05
}
