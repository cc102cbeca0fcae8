package gate

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"plumbline/data/fixture"
	"plumbline/model"
	"plumbline/model/stats"
)

// suiteOf makes the rows of one suite from the nightly values of each series, in which lower is better.
func suiteOf(history ...[]float64) []*model.Row {
	rule := model.DefaultRule(8)
	rule.Better = model.Lower
	builds := make([]*model.Build, len(history[0]))
	for night := range builds {
		builds[night] = &model.Build{Date: model.Date(20000 + night), ID: strconv.Itoa(night)}
	}
	rows := make([]*model.Row, len(history))
	for k, values := range history {
		rows[k] = &model.Row{Model: "m", Rule: &rule, AllSeries: []model.Series{{Builds: builds, Values: values}}}
		rows[k].Window = model.Window{From: builds[max(0, len(builds)-8)].Date, To: builds[len(builds)-1].Date}
		rows[k].Case, rows[k].Config, rows[k].Metric = strconv.Itoa(k), strconv.Itoa(k), "ms"
	}
	model.JudgeTogether(rows)
	return rows
}

// seriesOf gives the rows a change's runs, each with a value for every row.
func seriesOf(rows []*model.Row, runs ...[]float64) []*Series {
	all := make([]*Series, len(rows))
	for k, row := range rows {
		all[k] = &Series{Row: row}
		for number, run := range runs {
			all[k].Trials = append(all[k].Trials, model.Trial{Number: number, Value: run[k]})
		}
	}
	return all
}

// pull is a suite's history, and the two runs of an innocent pull request.
type pull struct {
	rows []*model.Row
	runs [][]float64
}

// pullAfter30 takes 32 values of each series.
func pullAfter30(series [][]float64) pull {
	p := pull{runs: make([][]float64, 2)}
	var history [][]float64
	for _, values := range series {
		history = append(history, values[:30])
		p.runs[0], p.runs[1] = append(p.runs[0], values[30]), append(p.runs[1], values[31])
	}
	p.rows = suiteOf(history...)
	return p
}

// score is in percent: how often one series that is made worse by a factor is named, and an innocent change fails.
func score(pulls []pull, runs int, factor float64) (caught, failed float64) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, p := range pulls {
		if AgainstMain(seriesOf(p.rows, p.runs[:runs]...), false).Verdict != Pass {
			failed += 100 / float64(len(pulls))
		}
		all := seriesOf(p.rows, p.runs[:runs]...)
		slowed := all[random.IntN(len(all))]
		for i := range slowed.Trials {
			slowed.Trials[i].Value *= factor
		}
		if AgainstMain(all, false); slowed.Verdict == Worse {
			caught += 100 / float64(len(pulls))
		}
	}
	return caught, failed
}

// realPulls takes every third night of the real histories, with the series whose level stays within 5% around it.
func realPulls(t *testing.T) (pulls []pull) {
	for _, name := range []string{"objectstore", "objectstore1", "objectstore2", "partiql", "safetensors", "vpype"} {
		records := fixture.CSV(t, "histories/"+name+".csv")
		for night := 30; night < len(records)-13; night += 3 {
			var still [][]float64
			for _, column := range slices.Sorted(maps.Keys(records[0])) {
				var values []float64
				for _, record := range records[night-30 : night+14] {
					value, _ := strconv.ParseFloat(record[column], 64)
					values = append(values, value)
				}
				stays := math.Abs(stats.Median(values[30:])/stats.Median(values[16:30])-1) <= 0.05
				if column != "time" && stays && !slices.Contains(values, 0) {
					still = append(still, values)
				}
			}
			if len(still) > 0 {
				pulls = append(pulls, pullAfter30(still))
			}
		}
	}
	return pulls
}

// The tests named Evaluation print the figures of docs/figures.md when run with -v.
func TestEvaluationOnRealHistories(t *testing.T) {
	t.Parallel()
	pulls := realPulls(t)
	for _, c := range []struct {
		runs          int
		factor, least float64
	}{{2, 1.25, 50}, {2, 2, 86}, {1, 1.25, 15}, {1, 2, 60}} {
		caught, failed := score(pulls, c.runs, c.factor)
		t.Logf("%d runs, ×%v: %.1f%% caught, %.1f%% of %d failed", c.runs, c.factor, caught, failed, len(pulls))
		if caught < c.least || failed > 2 {
			t.Errorf("^ want at least %v%% and at most 2%%", c.least)
		}
	}
}

// syntheticPull has series with about 2% noise of their own, on a machine with 2% more.
func syntheticPull(random *rand.Rand, kind string, size int) pull {
	machine := make([]float64, 32)
	for night := range machine {
		machine[night] = 0.02 * random.NormFloat64()
		if kind == "two machines" && random.IntN(3) == 0 {
			machine[night] += 0.3
		}
	}
	series := make([][]float64, size)
	for k := range series {
		noise, loading := 0.02*math.Exp(random.NormFloat64()/2), 0.5+random.Float64()
		flips := kind == "two-valued" && k%3 == 0
		for _, shared := range machine {
			own := noise * random.NormFloat64()
			if kind == "heavy-tailed" { // Student's t with three degrees of freedom
				own /= math.Sqrt((2*random.ExpFloat64() + math.Pow(random.NormFloat64(), 2)) / 3)
			}
			if flips && random.IntN(3) == 0 {
				own += 0.3
			}
			series[k] = append(series[k], 100*math.Exp(own+loading*shared))
		}
	}
	return pullAfter30(series)
}

func scoreSynthetic(kind string, size, count int) (caught, failed float64) {
	random := rand.New(rand.NewPCG(uint64(size), 21))
	pulls := make([]pull, count)
	for i := range pulls {
		pulls[i] = syntheticPull(random, kind, size)
	}
	return score(pulls, 2, 1.25)
}

var kinds = []string{"quiet", "heavy-tailed", "two-valued", "two machines"}

func TestSyntheticSuites(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds {
		if caught, failed := scoreSynthetic(kind, 12, 100); caught < 55 || failed > 3 {
			t.Errorf("%s: %.0f%% caught, %.0f%% failed", kind, caught, failed)
		}
	}
}

// BenchmarkSyntheticSuites gives the figures of the manual.
func BenchmarkSyntheticSuites(b *testing.B) {
	for _, kind := range kinds {
		for _, size := range []int{3, 30, 300} {
			b.Run(fmt.Sprintf("%s/%d", kind, size), func(b *testing.B) {
				var caught, failed float64
				for b.Loop() {
					caught, failed = scoreSynthetic(kind, size, min(500, 30000/size))
				}
				b.ReportMetric(caught, "%caught")
				b.ReportMetric(failed, "%failed")
			})
		}
	}
}
