package model_test

import (
	"fmt"
	"math"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

func TestNoProposalComesFromALevelThatNoBuildHad(t *testing.T) {
	for name, c := range map[string]struct {
		baseline float64
		values   []float64
		want     string
	}{
		"a lone good night":             {50, []float64{40, 40, 40, 1, 40, 40, 40, 40}, "tighten 38"},
		"a lone bad night":              {50, []float64{40, 40, 40, 400, 40, 40, 40, 40}, "tighten 38"},
		"two lone nights":               {50, []float64{40, 400, 40, 40, 40, 1, 40, 40}, "tighten 38"},
		"a lone newest night":           {50, []float64{40, 40, 40, 40, 40, 40, 40, 80}, "tighten 38"},
		"that makes the mean miss":      {42, []float64{40, 40, 40, 40, 40, 40, 40, 80}, "regression 42"},
		"a good newest night":           {50, []float64{40, 40, 40, 40, 40, 40, 40, 1}, "tighten 38"},
		"a lone night among noisy ones": {50, []float64{30, 45, 1, 37, 48}, "tighten 38"},
		"a step for the better":         {50, []float64{80, 80, 80, 80, 40, 40, 40, 40}, "tighten 38"},
		"a step for the worse":          {99, []float64{40, 40, 40, 40, 40, 80, 80, 80}, "tighten 76"},
		"that only the level misses":    {70, []float64{40, 40, 40, 40, 40, 80, 80, 80}, "regression 70"},
		"two good builds":               {50, []float64{40, 40, 40, 40, 40, 40, 20, 20}, "insufficient 50"},
		"two bad builds":                {99, []float64{40, 40, 40, 40, 40, 40, 80, 80}, "insufficient 99"},
		"two that miss the baseline":    {60, []float64{40, 40, 40, 40, 40, 40, 80, 80}, "regression 60"},
		"a lone night among just five":  {50, []float64{40, 41, 39, 4, 40}, "tighten 38"},
	} {
		row := modeltest.Row("c", c.baseline, c.values...)
		if got := fmt.Sprint(row.Status, " ", row.Proposed); got != c.want || !row.Has(model.FromLevel) {
			t.Errorf("%s: %s with %v, want %s from the level", name, got, row.Flags, c.want)
		}
	}
}

func TestRatchetProposesNothingBetweenTwoLevelsThatAlternate(t *testing.T) {
	for want, values := range map[string][]float64{
		"insufficient 300": {30, 90, 31, 91, 30, 89, 29, 90},
		"tighten 57":       {30, 90, 45, 75, 52, 68, 40, 80},         // noisy, but of one level
		"tighten 42.5125":  {40, 40, 40, 40, 49.5, 49.5, 49.5, 49.5}, // a step
		"regression 300":   {300, 900, 310, 910, 300, 890, 290, 900},
	} {
		row := modeltest.Row("c", 300, values...)
		if got := fmt.Sprint(row.Status, " ", row.Proposed); got != want {
			t.Errorf("%v: got %s, want %s", values, got, want)
		}
	}
}

func TestAMeanWithinTenPercentOfTheLevelGivesTheCandidate(t *testing.T) {
	row := modeltest.Row("c", 50, 40, 40, 40, 40, 40, 40, 40, 72)
	if row.Proposed != model.Some(41.8) || row.Has(model.FromLevel) || !row.Has(model.Outlier) {
		t.Errorf("it proposes %s, with %v", row.Proposed, row.Flags)
	}
}

func TestAnOverrideCanTakeThePlainMean(t *testing.T) {
	row := modeltest.Row("c", 50, 40, 40, 40, 8, 40, 40, 40, 40)
	if mean, err := row.Resolve(model.ValueMean); err != nil || mean != model.Some(36) {
		t.Errorf("%s, %v", mean, err)
	}
}

func TestGuardTakesTheCurrentLevelToo(t *testing.T) {
	row := modeltest.Row("c", 500, 40, 40, 400, 40, 400)
	if got := row.GuardValue(); got != model.Some(40.8) {
		t.Errorf("the guard is %s", got)
	}
}

func TestARuleOfAnOlderReviewTakesTheMean(t *testing.T) {
	row := modeltest.Row("c", 50, 40, 40, 40, 8, 40, 40, 40, 40)
	row.Rule.OffLevelPct = 0
	if row.Judge(); row.Proposed != model.Some(34.2) {
		t.Errorf("it proposes %s", row.Proposed)
	}
}

func TestALoadWhoseNewestBuildIsFarWorseHoldsItsRowBack(t *testing.T) {
	for newest, want := range map[float64]string{90: "tighten outlier", 900: "regression level noisy outlier"} {
		row := modeltest.Steady("c", 120, 100)
		row.AllSeries = append(row.AllSeries, *modeltest.Row("c", 120, 40, 40, 40, 40, 40, 40, 40, newest).Series())
		if row.Judge(); fmt.Sprint(row.Status, " ", row.FlagNames(" ")) != want {
			t.Errorf("at %v: %s with %v, want %s", newest, row.Status, row.Flags, want)
		}
	}
}

func TestARegressionIsNeverSaidToBeatItsBaseline(t *testing.T) {
	for want, values := range map[float64][]float64{
		70: {40, 40, 40, 40, 40, 40, 40, 400}, // by the mean
		60: {40, 40, 40, 40, 40, 80, 80, 80},  // by the level
	} {
		if got := modeltest.Row("c", 50, values...).JudgedGap(); math.Round(got.Value) != want {
			t.Errorf("%v misses by %s%%, want %v", values, got, want)
		}
	}
}
