package model_test

import (
	"fmt"
	"slices"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

func TestTrends(t *testing.T) {
	for name, c := range map[string]struct {
		values []float64
		want   string
	}{
		"unchanged":                  {[]float64{100, 101, 99, 100, 101, 99, 100, 100}, "same unmet 95"},
		"exactly the least change":   {[]float64{102, 102, 102, 102, 102, 102, 102, 102}, "same unmet 95"},
		"just past it":               {[]float64{103, 103, 103, 103, 103, 103, 103, 103}, "worse regression 95"},
		"past it, within the noise":  {[]float64{97, 109, 99, 107, 97, 109, 99, 107}, "same unmet 95"},
		"better":                     {[]float64{90, 90, 90, 90, 90, 90, 90, 90}, "better tighten 85.5"},
		"the newest night alone":     {[]float64{100, 100, 101, 99, 100, 100, 100, 112}, "worse regression 95"},
		"better, and then far worse": {[]float64{60, 60, 60, 60, 60, 60, 60, 130}, "worse tighten 57"},
		"worse on most nights":       {[]float64{140, 100, 140, 140, 100, 140, 140, 100}, "worse regression 95"},
		"too few runs":               {[]float64{100, 100}, " insufficient 95"},
	} {
		row := modeltest.Remembering(modeltest.Row("c", 95, c.values...), 100)
		if got := fmt.Sprint(row.Trend, " ", row.Status, " ", row.Proposed); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestAnUnchangedRowThatMeetsItsBaselineIsKept(t *testing.T) {
	row := modeltest.Remembering(modeltest.Steady("c", 120, 100), 100)
	if row.Status != model.Keep || row.Proposed != row.Baseline || row.Candidate != model.Some(95) {
		t.Errorf("%s, proposing %s from %s", row.Status, row.Proposed, row.Candidate)
	}
}

func TestAReferenceLeavesOutSpikesAndEarlierLevels(t *testing.T) {
	for want, values := range map[string][]float64{
		"7 100": {100, 100, 100, 130, 100, 100, 100, 100},
		"4 150": {100, 100, 100, 100, 150, 150, 150, 150},
	} {
		reference := modeltest.Row("c", 95, values...).NewReferences()[0]
		if got := fmt.Sprint(reference.N, reference.Mean); got != want {
			t.Errorf("%v gives %s, want %s", values, got, want)
		}
	}
}

func TestAReferenceNeedsTheSameRuleAndWorkload(t *testing.T) {
	earlier := modeltest.Steady("c", 120, 100)
	for name, c := range map[string]struct {
		change func(*model.Row)
		holds  bool
	}{
		"fewer runs needed": {func(row *model.Row) { row.Rule.MinRuns = 3 }, true},
		"another margin":    {func(row *model.Row) { row.Rule.MarginPct = 2 }, false},
		"another policy":    {func(row *model.Row) { row.Rule.Policy = model.Guard }, false},
		"another workload":  {func(row *model.Row) { row.Workload = "other" }, false},
		"told to forget":    {func(row *model.Row) { row.Rule.Forget = true }, false},
	} {
		row := modeltest.Steady("c", 95, 100)
		c.change(row)
		if holds := row.Remembering(earlier, earlier.NewReferences()).Reference() != nil; holds != c.holds {
			t.Errorf("%s: the reference holds: %t", name, holds)
		}
	}
}

func TestAReferenceOfTwoRunsHidesNoLargeChange(t *testing.T) {
	earlier := modeltest.Row("c", 50, 39, 41)
	if row := modeltest.Steady("c", 38, 60).Remembering(earlier, earlier.NewReferences()); row.Trend != model.Worse {
		t.Errorf("50%% more is %q", row.Trend)
	}
}

// sweep is a row whose baseline of 190 gates two loads. The heavy one measures 200, and so judges it.
func sweep(light float64) *model.Row {
	row := modeltest.Steady("c", 190, 200)
	row.AllSeries = append(row.AllSeries, *modeltest.Steady("c", 190, light).Series())
	row.AllSeries[1].Load = "c=1"
	row.Judge()
	return row
}

func TestTheLoadThatJudgesARowHidesNoOtherThatGotWorse(t *testing.T) {
	earlier := sweep(100)
	for light, want := range map[float64]model.Trend{100: model.Same, 150: model.Worse} {
		if row := sweep(light).Remembering(earlier, earlier.NewReferences()); row.Worst != 0 || row.Trend != want {
			t.Errorf("at %v, load %d judges the row, which is %q; want 0 and %q", light, row.Worst, row.Trend, want)
		}
	}
}

func TestARowThatIsBackAtItsReferenceAsksNothing(t *testing.T) {
	nights := func(count int, level float64) []float64 {
		values := make([]float64, count)
		for i := range values {
			values[i] = level + float64(i%3-1)/5
		}
		return values
	}
	for name, c := range map[string]struct {
		afterRegression []float64
		want            model.Trend
	}{
		"mended before the window": {nights(12, 100), model.Same},
		"and 0.3% better":          {nights(12, 99.7), model.Same},
		"mended within the window": {nights(5, 100), model.Same},
		"three nights ago":         {nights(3, 100.3), model.Same},
		"too lately to tell":       {nights(2, 100), model.Worse},
		"only in part":             {nights(12, 104), model.Worse},
		"and then far better":      {nights(12, 90), model.Better},
		"and then worse again":     {append(nights(11, 100), 110), model.Worse},
	} {
		values := slices.Concat(nights(14, 100), nights(10, 120), c.afterRegression)
		row := modeltest.Row("c", 95, values...)
		level := model.Level{Since: row.Window.From, N: 8, Mean: 100, StdDev: 0.2}
		reference := &model.Reference{Date: row.Window.To, Level: level}
		row.Window.To = row.Window.From + model.Date(len(values)-1)
		row.Window.From = row.Window.To - 7
		row = row.Remembering(row, []*model.Reference{reference})
		if row.Trend != c.want || c.want == model.Same && row.Status.Awaits() {
			t.Errorf("%s: %s and %s, want %s", name, row.Trend, row.Status, c.want)
		}
	}
}
