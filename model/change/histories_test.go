package change

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

// history reads a project's real CI runs, and the names of its series.
func history(t *testing.T, name string) (table, []string) {
	t.Helper()
	file, err := os.Open(fixture.Path(t, "histories/"+name+".csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	names := lines[0][1:]
	runs := make(table, len(names))
	for _, line := range lines[1:] {
		for k, cell := range line[1:] {
			value, err := strconv.ParseFloat(cell, 64)
			if err != nil && cell != "" {
				t.Fatal(err)
			}
			runs[k] = append(runs[k], value)
		}
	}
	return runs, names
}

func histories(t *testing.T) []table {
	t.Helper()
	var tables []table
	for _, name := range []string{"objectstore", "objectstore1", "objectstore2", "partiql", "safetensors", "vpype"} {
		runs, _ := history(t, name)
		tables = append(tables, runs)
	}
	return tables
}

// onMachine makes real histories noisier, as if they had run on a shared machine.
func onMachine(tables []table, m machine) []table {
	r := rand.New(rand.NewPCG(2, 4))
	var noisier []table
	for _, t := range tables {
		noisier = append(noisier, t.on(r, m))
	}
	return noisier
}

// The tests named Evaluation print the figures of docs/figures.md when run with -v.
func TestEvaluationOfStepsOnRealHistories(t *testing.T) {
	tables := histories(t)
	scoreSteps(tables, 3).check(t, "real", 78, 1)
	for _, c := range machines {
		scoreSteps(onMachine(tables, c.machine), 2).check(t, "real, "+c.name, 65, 1)
	}
}

// named analyses one real series among its suite and alone, up to a run.
func named(t *testing.T, project, series string, from, to int) (s Series, analyses []Analysis) {
	t.Helper()
	runs, names := history(t, project)
	k := slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, series) })
	suite := runs.suite(from, min(to, runs.runs()))
	return suite[k], []Analysis{Analyze(suite)[k], alone(suite[k].Values)}
}

func TestEarlierSpikesDoNotHideAStayOfElevenRuns(t *testing.T) {
	s, analyses := named(t, "vpype", "viewer[preview]", 0, 74)
	for _, a := range analyses {
		if got := stepIndexes(a); !slices.Equal(got, []int{33, 44}) {
			t.Errorf("got steps %v, want 33 and 44", got)
		}
		n := len(s.Values)
		if margin := Guard(s.Values, a, n-8, n, false)/mean(s.Values[n-8:]) - 1; margin > 0.25 {
			t.Errorf("the guard is %.0f%% from the mean", 100*margin)
		}
	}
}

func TestAStaircaseHasBothSteps(t *testing.T) {
	_, analyses := named(t, "objectstore", "list_all_packed", 0, 102)
	for _, a := range analyses {
		if got := stepIndexes(a); !slices.Equal(got, []int{58, 71}) {
			t.Errorf("got steps %v, want 58 and 71", got)
		}
	}
}

func TestAClearStepStaysAsRunsAreAdded(t *testing.T) {
	const build = 182 // the series' run 180
	for to := build + minRun; to <= 217; to += 2 {
		for _, from := range []int{0, to - 84} {
			s, analyses := named(t, "partiql", "compile-15", from, to)
			for _, a := range analyses {
				if !hasStep(a, slices.Index(s.Builds, build-from), 0) {
					t.Errorf("runs %d to %d: got steps %v", from, to, stepIndexes(a))
				}
			}
		}
	}
}

// TestEvaluationOfStepsThatStay looks at the latest 84 runs every week, and
// then for the steps that they showed in the full history.
func TestEvaluationOfStepsThatStay(t *testing.T) {
	var all, large tally
	for _, runs := range histories(t) {
		suite := runs.suite(0, runs.runs())
		full := Analyze(suite)
		seen := make([]Analysis, len(runs))
		for to := 2 * week; to < runs.runs(); to += week {
			from := max(to-84, 0)
			for k, a := range Analyze(runs.suite(from, to)) {
				skipped, _ := slices.BinarySearch(suite[k].Builds, from)
				for _, step := range a.Steps {
					step.Index += skipped
					if hasStep(seen[k], step.Index, 2) {
						continue
					}
					seen[k].Steps = append(seen[k].Steps, step)
					all.add(hasStep(full[k], step.Index, 2))
					if max(step.After/step.Before, step.Before/step.After) >= injected {
						large.add(hasStep(full[k], step.Index, 2))
					}
				}
			}
		}
	}
	t.Logf("%.0f%% of %d steps stay, and %.0f%% of the %d of 25%% or more",
		all.pct(), all.trials, large.pct(), large.trials)
	if all.pct() < 60 || large.pct() < 70 {
		t.Error("^ want 60% and 70%")
	}
}

// TestEvaluationOfGuardOnRealHistories sets the guard from eight runs, and tries it on the next two.
func TestEvaluationOfGuardOnRealHistories(t *testing.T) {
	var once, twice tally
	for _, runs := range histories(t) {
		for run := 30; run < runs.runs()-13; run += 2 {
			for k, s := range runs.suite(max(run-84, 0), run) {
				if !quiet(runs[k], run) {
					continue
				}
				n := len(s.Values)
				bound := Guard(s.Values, alone(s.Values), n-8, n, false)
				once.add(runs[k][run] > bound)
				twice.add(runs[k][run] > bound && runs[k][run+1] > bound)
			}
		}
	}
	t.Logf("breached on %.1f%% of %d quiet nights, and twice in a row on %.2f%%", once.pct(), once.trials, twice.pct())
	if once.pct() > 4 || twice.pct() > 1 {
		t.Error("^ want at most 4% and 1%")
	}
}

// Each morning adds a build, and with it the levels of a young step move. It must stay a step, the way that it went.
func TestAStepsLevelsBearItOut(t *testing.T) {
	for _, runs := range histories(t) {
		for end := 20; end <= min(runs.runs(), 80); end++ {
			for _, a := range Analyze(runs.suite(0, end)) {
				for k, step := range a.Steps {
					before := a.Steps[max(k-1, 0)]
					undoesRise := k > 0 && before.After > before.Before && before.Undone == max(step.Confirmed, 1)
					if math.Abs(step.After/step.Before-1) < onePercent/4 || undoesRise && step.After > step.Before {
						t.Fatalf("after %d builds, the steps are %+v", end, a.Steps)
					}
				}
			}
		}
	}
}
