package incident

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

const (
	nights     = 60
	firstNight = model.Date(20500)
)

// series has 1% noise about level(night); a level of 0 is a night without a run.
func series(seed uint64, level func(night int) float64) model.Series {
	random := rand.New(rand.NewPCG(seed, 1))
	var s model.Series
	for night := range nights {
		if value := level(night); value != 0 {
			s.Builds = append(s.Builds, &model.Build{Date: firstNight + model.Date(night), ID: fmt.Sprint(100 + night)})
			s.Values = append(s.Values, value*(1+0.01*random.NormFloat64()))
		}
	}
	return s
}

func row(baseline float64, steps ...model.Series) *model.Row {
	rule := model.DefaultRule(8)
	rule.Better = model.Lower
	window := model.Window{From: firstNight + nights - 8, To: firstNight + nights - 1}
	r := &model.Row{Rule: &rule, AllSeries: steps, Window: window}
	r.Baseline = model.Some(baseline)
	r.Judge()
	return r
}

// levels is 100 until the first of some nights, and from each on the level that follows it.
func levels(changes ...float64) func(int) float64 {
	return func(night int) float64 {
		level := 100.0
		for i := 0; i < len(changes) && float64(night) >= changes[i]; i += 2 {
			level = changes[i+1]
		}
		return level
	}
}

func TestCauses(t *testing.T) {
	creeping := func(night int) float64 { return 100 + float64(night)/3 }
	for name, c := range map[string]struct {
		row  *model.Row
		want Cause
	}{
		"a placeholder":                   {row(50, series(1, levels())), NeverMet},
		"a placeholder and a small step":  {row(50, series(2, levels(30, 110))), Stepped},
		"a near miss and a large step":    {row(95, series(3, levels(30, 150))), Stepped},
		"never met, and a step long gone": {row(90, series(4, levels(10, 150, 30, 100))), NeverMet},
		"a step within the baseline":      {row(500, series(5, levels(30, 120))), Stepped},
		"a step that recovered":           {row(110, series(6, levels(20, 150, 40, 100))), None},
		"an improvement":                  {row(110, series(7, levels(30, 70))), None},
		"slowly worse":                    {row(110, series(8, creeping)), Creep},
		"a bad night in the window":       {row(110, series(9, levels(55, 300, 56, 100))), Spike},
		"a bad night before the window":   {row(110, series(10, levels(30, 300, 31, 100))), None},
		"a baseline within the noise":     {row(100, series(11, levels())), Noise},
		"a step below the worst load":     {row(500, series(12, levels(40, 200)), series(13, levels(0, 400))), Stepped},
	} {
		if got := Diagnose(c.row); got.Cause != c.want {
			t.Errorf("%s: %s (%s), want %s", name, got.Cause, got.Story(), c.want)
		}
	}
}

func TestIncidents(t *testing.T) {
	rows := []*model.Row{
		row(110, series(1, levels(30, 140))),
		row(110, series(2, levels(30, 130))),
		row(110, series(3, levels(30, 70))),
		row(110, series(4, levels(30, 0, 32, 140))), // did not run on the night itself
		row(110, series(5, levels(59, 130))),
		row(110, series(6, levels(55, 900, 56, 100))), // alone, and over
	}
	for n, r := range rows {
		r.ID = model.RowID(fmt.Sprint(n))
	}
	var got []string
	judged := Judge(Evidence{Rows: rows})
	for _, i := range judged.Incidents {
		got = append(got, fmt.Sprintf("%s after %s, %s: %d %s", i.ID, i.Previous.ID, i.Kind(), len(i.Members), i.State))
	}
	want := "[130 after 129, step: 3 open 159 after 158, one build so far: 1 suspect " +
		"130-improved after 129, step: 1 improved]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	if failing := [2]int{judged.Series[0].NightsFailing, judged.Series[5].NightsFailing}; failing != [2]int{30, 0} {
		t.Errorf("nights failing: %v", failing)
	}
}

func TestTheToleranceCountsWhereverABaselineIsMet(t *testing.T) {
	for tolerance, misses := range map[float64]bool{0: true, 20: false} {
		r := row(90, series(1, levels()))
		r.Rule.TolerancePct = tolerance
		r.Rule.MarginPct = 15
		r.Judge()
		diagnosis := Diagnose(r)
		got := []bool{
			r.Backtest(r.Baseline).Met == 0,
			r.Has(model.Missed),
			diagnosis.NightsFailing > 0,
			diagnosis.Cause != None,
		}
		if r.Status != model.Tighten || fmt.Sprint(got) != fmt.Sprint([]bool{misses, misses, misses, misses}) {
			t.Errorf("with %v%%: %s; backtest, flag, nights and cause say it misses: %v", tolerance, r.Status, got)
		}
	}
}

func TestMissingAGoalIsNoCause(t *testing.T) {
	for want, values := range map[Cause][]float64{
		None:  {100, 101, 99, 100, 101, 99, 100, 100},
		Spike: {100, 101, 99, 100, 300, 99, 100, 100},
		Creep: {104, 105, 103, 104, 105, 103, 104, 104},
	} {
		row := modeltest.Row("c", 95, values...)
		if first := Diagnose(row).Cause; first != NeverMet {
			t.Errorf("without a reference, %v is %s", values, first)
		}
		if got := Diagnose(modeltest.Remembering(row, 100)); got.Cause != want {
			t.Errorf("%v is %s (%s), want %s", values, got.Cause, got.Story(), want)
		}
	}
}
