package model_test

import (
	"math"
	"slices"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

func TestWhatGotWorseComesFirstAndWhatAwaitsNothingLast(t *testing.T) {
	rows := []*model.Row{
		modeltest.Row("unmeasured", 100),
		modeltest.Remembering(modeltest.Steady("unmet", 95, 100), 100),
		modeltest.Steady("adjusted", 100, 102),
		modeltest.Steady("better", 100, 80),
		modeltest.Steady("worse", 100, 120),
		modeltest.Steady("far worse", 100, 200),
	}
	var got []string
	gap := func(row *model.Row) float64 { return math.Abs(row.Gap().Value) }
	for _, row := range model.ByNews(rows, (*model.Row).News, gap) {
		got = append(got, row.Config)
	}
	if want := []string{"far worse", "worse", "better", "adjusted", "unmet", "unmeasured"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
