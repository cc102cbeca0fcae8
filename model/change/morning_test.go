package change

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// latency is a series that ran in every build but those where its value is negative.
func latency(values []float64) Series {
	s := Series{Better: LowerIsBetter}
	for build, v := range values {
		if v >= 0 {
			s.Builds = append(s.Builds, build)
			s.Values = append(s.Values, v)
		}
	}
	return s
}

func throughput(values []float64) Series {
	s := latency(values)
	s.Better = HigherIsBetter
	return s
}

// mornings replays a suite, and spells each morning that differs from the one
// before as "build: state first-bad-build×series".
func mornings(suite []Series) string {
	newest := 0
	for _, s := range suite {
		newest = max(newest, slices.Max(s.Builds))
	}
	var lines []string
	previous := ""
	for build := range newest + 1 {
		line := ""
		for _, f := range Judge([][]Series{suite}, build) {
			line += fmt.Sprintf(" %s %d×%d", f.State, f.Build, len(f.Moves))
		}
		if line != previous {
			lines = append(lines, fmt.Sprintf("%d:%s", build, line))
		}
		previous = line
	}
	return strings.Join(lines, "; ")
}

func TestMornings(t *testing.T) {
	const missing = -1
	one := func(pairs ...float64) []Series { return []Series{latency(stays(pairs...))} }
	// With 5% noise, two nights are too few to show a step of 15%.
	late := one(10, 30, 11.5, 9)
	for i := range 30 {
		late[0].Values[i] *= 0.95 + 0.1*float64(i%2)
	}
	for _, c := range []struct {
		name  string
		suite []Series
		want  string
	}{
		{"flat", one(10, 40), ""},
		{"too small", one(10, 20, 10.2, 20), ""},
		{"spike", one(10, 20, 15, 1, 10, 5), "20: suspect 20×1; 21:"},
		{"step", one(10, 20, 12, 30), "20: suspect 20×1; 21: new 20×1; 22: open 20×1"},
		{"step after three nights", one(10, 3, 16, 5), "3: suspect 3×1; 4: new 3×1; 5: open 3×1"},
		{"small step", one(10, 30, 10.4, 9), "32: new 30×1; 33: open 30×1"},
		{"fixed", one(10, 20, 13, 5, 10, 9), "20: suspect 20×1; 21: new 20×1; 22: open 20×1; 25: recovered 20×1; 26:"},
		{"one good night", one(10, 20, 13, 5, 10, 1, 13, 9),
			"20: suspect 20×1; 21: new 20×1; 22: open 20×1; 25: recovered 20×1; 26: open 20×1"},
		{"half fixed", one(10, 20, 20, 9, 15, 9),
			"20: suspect 20×1; 21: new 20×1; 22: open 20×1; 31: open 20×1 improved 29×1; 32: open 20×1"},
		{"worse again, then all fixed", one(10, 20, 13, 5, 17, 5, 10, 3),
			"20: suspect 20×1; 21: new 20×1; 22: open 20×1; 25: suspect 25×1 open 20×1; 26: new 25×1 open 20×1; " +
				"27: open 25×1 open 20×1; 30: recovered 25×1 recovered 20×1; 31:"},
		{"blow-up after a poor night", one(10, 20, 10.8, 1, 40, 2), "20: suspect 20×1; 21: suspect 21×1; 22: new 21×1"},
		{"better", one(10, 20, 7, 9), "22: improved 20×1; 23:"},
		{"better for a few nights", one(10, 20, 7, 4, 10, 9), "22: improved 20×1; 23:"},
		{"an improvement is lost", one(10, 20, 7, 10, 10, 2), "22: improved 20×1; 23:; 30: suspect 30×1; 31: new 30×1"},
		{"up from zero", one(0, 10, 3, 2), "10: suspect 10×1; 11: new 10×1"},
		{"throughput", []Series{throughput(stays(10, 20, 7, 2))}, "20: suspect 20×1; 21: new 20×1"},
		{"unknown direction", []Series{{Builds: one(10, 22)[0].Builds, Values: stays(10, 20, 20, 2)}}, ""},
		{"a series confirms later", slices.Concat(one(10, 30, 13, 9), late),
			"30: suspect 30×1; 31: new 30×1; 32: open 30×2"},
		{"a series missed the build", slices.Concat(one(10, 20, 13, 5), one(10, 20, missing, 1, 13, 4)),
			"20: suspect 20×1; 21: new 20×1 suspect 21×1; 22: open 20×2"},
		{"builds without the series", one(10, 20, 13, 1, missing, 2, 13, 1, missing, 2, 13, 1),
			"20: suspect 20×1; 21:; 23: new 20×1; 24: open 20×1"},
		{"two regressions a night apart", slices.Concat(one(10, 20, 13, 4), one(10, 21, 13, 3)),
			"20: suspect 20×1; 21: new 20×1 suspect 21×1; 22: new 21×1 open 20×1; 23: open 21×1 open 20×1"},
	} {
		if got := mornings(c.suite); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAFindingSpansSuitesAndGivesTheLevels(t *testing.T) {
	suites := [][]Series{
		{latency(exact(5, 23)), latency(slices.Concat(exact(10, 20), exact(13, 3)))},
		{throughput(slices.Concat(exact(80, 20), exact(40, 3)))},
	}
	want := []Finding{{Open, 20, []Move{{0, 1, 20, 10, 13}, {1, 0, 20, 80, 40}}}}
	if got := Judge(suites, 22); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMorningSeesThroughTheSuitesNoise(t *testing.T) {
	suite := mixedSuite(1.15)
	findings := Judge([][]Series{suite}, 39)
	if len(findings) != 1 || findings[0].Build != 30 || len(findings[0].Moves) != 2 {
		t.Errorf("got %v, want the two series that got worse at build 30", findings)
	}
	if alone := Judge([][]Series{suite[:2]}, 39); len(alone) > 0 {
		t.Errorf("got %v without the rest of the suite", alone)
	}
}

func TestAMoveOfTheWholeSuiteIsOneFinding(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	mild := func(r *rand.Rand) float64 { return 0.04 * r.NormFloat64() }
	var whole tally
	for range 100 {
		suite := flatTable(r, 12, 47).on(r, mild).scaled(40, 1.4, func(int) bool { return true }).suite(0, 47)
		whole.add(slices.ContainsFunc(Judge([][]Series{suite}, 46), func(f Finding) bool {
			return f.State == Open && f.Build == 40 && len(f.Moves) == len(suite)
		}))
	}
	if whole.pct() < 85 {
		t.Errorf("one finding has every series in %.0f%% of the trials", whole.pct())
	}
}

func TestAnyMorningIsSoundAndReadsNothingAhead(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 6))
	for range 200 {
		builds := 1 + r.IntN(50)
		suite := anySuite(r, builds)
		announced := map[int]bool{}
		for newest := range builds {
			past := slices.Clone(suite)
			for k, s := range past {
				n, _ := slices.BinarySearch(s.Builds, newest+1)
				past[k] = Series{s.Builds[:n], s.Values[:n], s.Better}
			}
			findings := Judge([][]Series{suite}, newest)
			if !reflect.DeepEqual(findings, Judge([][]Series{past}, newest)) {
				t.Fatalf("%v: build %d depends on later ones", suite, newest)
			}
			for _, f := range findings {
				if slices.ContainsFunc(f.Moves, func(m Move) bool { return math.IsInf(max(m.Before, m.After), 0) }) {
					t.Fatalf("%v: got %v", suite, f)
				}
				if f.State == Suspect || f.State == Improved {
					continue
				}
				if announced[f.Build] == (f.State == New) {
					t.Fatalf("%v: on build %d, got %v", suite, newest, f)
				}
				announced[f.Build] = true
			}
		}
	}
}

func TestARepeatedBuildIsRefused(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it was judged")
		}
	}()
	Judge([][]Series{{{Builds: []int{0, 1, 1, 2}, Values: exact(1, 4), Better: LowerIsBetter}}}, 2)
}
