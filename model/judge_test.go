package model

import (
	"math"
	"testing"
	"time"
)

var (
	june1      = DateOf(time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC))
	testWindow = Window{From: june1, To: june1 + 7}
	missing    = math.Inf(-1) // no run that night
)

// seriesOf has one run a night from Jun 1.
func seriesOf(zeroIsValid bool, values ...float64) Series {
	var runs []*Run
	for i, value := range values {
		if value != missing {
			build := &Build{Date: june1 + Date(i)}
			runs = append(runs, &Run{Build: build, Metrics: []string{"m"}, Values: []float64{value}})
		}
	}
	return NewSeries(runs, "m", zeroIsValid, testWindow)
}

func flat(value float64) Series {
	return seriesOf(false, value, value, value, value, value, value, value, value)
}

func judged(baseline Number, adjust func(*Rule), steps ...Series) *Row {
	rule := DefaultRule(testWindow.Days())
	rule.Better = Lower
	if adjust != nil {
		adjust(&rule)
	}
	row := &Row{BaselineRef: BaselineRef{Baseline: baseline}, Rule: &rule, Window: testWindow, AllSeries: steps}
	row.Judge()
	return row
}

func TestStatuses(t *testing.T) {
	relaxing := func(r *Rule) { r.MarginPct, r.RelaxUpToPct = 0, 7 }
	higher := func(r *Rule) { r.Better = Higher }
	twoRunsDo := func(r *Rule) { r.MinRuns = 2 }
	invalid := seriesOf(false, 0, -1, math.NaN(), math.Inf(1))
	fourRuns := seriesOf(false, 100, 100, 100, 100)
	gappy := seriesOf(false, 100, missing, 100, 100, missing, 100)
	noisy := seriesOf(false, 90, 110, 100, 92, 108)
	for name, c := range map[string]struct {
		row             *Row
		status          Status
		proposed, flags string
	}{
		"stricter":                {judged(Some(120), nil, flat(100)), Tighten, "95", ""},
		"stricter, upwards":       {judged(Some(100), higher, flat(100)), Tighten, "105", ""},
		"stricter, though missed": {judged(Some(98), nil, flat(100)), Tighten, "95", "missed"},
		"equal":                   {judged(Some(95), nil, flat(100)), Keep, "95", ""},
		"looser and worse":        {judged(Some(90), nil, flat(100)), Regression, "90", ""},
		"looser, but met":         {judged(Some(101), func(r *Rule) { r.MarginPct = -5 }, flat(100)), Keep, "101", ""},
		"just within relax":       {judged(Some(0.3), relaxing, flat(0.321)), Relax, "0.321", ""},
		"just past relax":         {judged(Some(0.3), relaxing, flat(0.3211)), Regression, "0.3", ""},
		"null":                    {judged(Number{}, nil, flat(100)), New, "95", ""},
		"a zero baseline":         {judged(Some(0), relaxing, flat(1)), Regression, "0", ""},
		"no direction":            {judged(Some(1), func(r *Rule) { r.Better = "" }, flat(100)), NoDirection, "1", ""},
		"only invalid values":     {judged(Some(1), nil, invalid), NoData, "1", "dropped"},
		"valid zeros":             {judged(Some(1), nil, seriesOf(true, 0, 0, 0, 0, 0)), Tighten, "0", ""},
		"four runs":               {judged(Some(120), nil, fourRuns), Insufficient, "120", ""},
		"four days missing":       {judged(Some(120), twoRunsDo, gappy), Insufficient, "120", ""},
		"noisy":                   {judged(Some(120), nil, noisy), Tighten, "95", "noisy"},
		"tiny":                    {judged(Some(1), nil, flat(0.00012345678)), Tighten, "0.0001173", ""},
		"the worst of two steps":  {judged(Some(300), nil, flat(100), flat(200)), Tighten, "190", ""},
		"the worst, upwards":      {judged(Some(50), higher, flat(100), flat(200)), Tighten, "105", ""},
		"a step without runs":     {judged(Some(300), nil, flat(100), seriesOf(false)), Insufficient, "300", ""},
	} {
		got := [3]string{string(c.row.Status), c.row.Proposed.String(), c.row.FlagNames(" ")}
		if want := [3]string{string(c.status), c.proposed, c.flags}; got != want {
			t.Errorf("%s: status, proposal and flags are %q, want %q", name, got, want)
		}
	}
}

func TestGuardKeepsItsHeadroomThroughRounding(t *testing.T) {
	for _, better := range []Direction{Lower, Higher} {
		for _, level := range []float64{0.00012341, 0.0011, 0.0123, 0.37, 41, 56342} {
			for _, decimals := range []int{0, 2, 4} {
				guarding := func(r *Rule) {
					r.Policy = Guard
					r.Better = better
					r.Decimals = decimals
				}
				row := judged(Number{}, guarding, flat(level))
				if got := row.Candidate.Value; got <= 0 || better.Better(got, better.Shift(level, -1.9999)) {
					t.Errorf("%s is better, %d decimals: %v guards %v", better, decimals, got, level)
				}
			}
		}
	}
}

func TestBacktestForgivesTheTolerance(t *testing.T) {
	row := judged(Some(1), func(r *Rule) { r.TolerancePct = 10 }, seriesOf(false, 0.7, 0.77, 0.7701, 0.8, 0.6))
	if got := row.Backtest(Some(0.7)); got != (Backtest{Runs: 5, Met: 3}) {
		t.Errorf("got %+v", got)
	}
}

func TestBacktestTriesEveryStep(t *testing.T) {
	fasterButNoisy := seriesOf(false, 90, 90, 90, 110, 90, 90, 110)
	row := judged(Some(120), nil, flat(100), fasterButNoisy)
	if got, want := row.Backtest(Some(105)), (Backtest{Runs: 7, Met: 5}); row.Worst != 0 || got != want {
		t.Errorf("step %d judges the row, and the backtest is %+v; want 0 and %+v", row.Worst, got, want)
	}
}

func TestRetriesAndRepeatsWithinABuild(t *testing.T) {
	build := &Build{Date: june1, ID: "7"}
	for repeated, want := range map[bool]float64{false: 30, true: 20} {
		var runs []*Run
		for i, value := range []float64{10, 30, 99} {
			run := Run{Build: build, At: int64(i), Metrics: []string{"m"}, Values: []float64{value}, Repeated: repeated}
			runs = append(runs, &run)
		}
		runs[2].Failure = "it crashed"
		series := NewSeries(InOrder(runs), "m", false, testWindow)
		if len(series.Values) != 1 || series.Values[0] != want {
			t.Errorf("repeated %v: %v, want %v", repeated, series.Values, want)
		}
	}
}

func TestWeeksAreISOWeeks(t *testing.T) {
	sunday := DateOf(time.Date(2027, time.January, 3, 23, 0, 0, 0, time.FixedZone("", -8*3600)))
	got := sunday.Week() + " " + sunday.Monday().String() + " " + (sunday + 1).Week()
	if got != "2026-W53 2026-12-28 2027-W01" {
		t.Error(got)
	}
}

func TestNumbersAreSpelledForTheirRoom(t *testing.T) {
	for want, got := range map[string]string{
		"56912":      Some(56912.0).String(),
		"0.00001234": Some(Round(0.000012344, 4)).String(),
		"0.3":        Some(Round(0.3, 0)).String(),
		"11066.61":   Some(11066.6136).Fit(8),
		"1.23e+11":   Some(123456789012).Fit(8),
		"1.23e-07":   Some(0.0000001234).Fit(8),
		"+0.002%":    Some(0.002).Percent(),
		"":           ChangePct(Some(0), Some(1)).Percent(),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
