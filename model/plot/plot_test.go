package plot

import (
	"slices"
	"testing"

	"plumbline/model"
	"plumbline/model/change"
)

// rowOf has a run each day; a value of 0 is a run that did not happen.
func rowOf(values ...float64) *model.Row {
	const monday = model.Date(20500 - 20500%7 + 4)
	var series model.Series
	for i, value := range values {
		if value != 0 {
			series.Builds = append(series.Builds, &model.Build{Date: monday + model.Date(i)})
			series.Values = append(series.Values, value)
		}
	}
	last := series.Builds[len(series.Builds)-1].Date
	return &model.Row{
		AllSeries: []model.Series{series},
		Window:    model.Window{From: last - 7, To: last},
		Rule:      &model.Rule{Better: model.Lower},
	}
}

func TestSparklines(t *testing.T) {
	for want, row := range map[string]*model.Row{
		"▁▁▁▁▁▁":  rowOf(100, 100.1, 99.9, 100, 101, 99.5),
		"▁ ▁▁▁▁█": rowOf(100, 0, 100, 100, 100, 100, 200),
		"███▁██":  rowOf(100, 100, 100, 50, 100, 100),
		"▁█▁█":    rowOf(1, 2, 1, 2),
		"▁":       rowOf(7),
	} {
		if got := SpanOf([]*model.Row{row}, 12).Sparkline(row); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAHugeSpikeDoesNotFlattenAStep(t *testing.T) {
	values := slices.Concat(slices.Repeat([]float64{100}, 42), slices.Repeat([]float64{120}, 42))
	values[10] = 10000
	row := rowOf(values...)
	row.Analysis = change.Analyze(values)
	if got := SpanOf([]*model.Row{row}, 12).Sparkline(row); got != "▁█▁▁▁▁▄▄▄▄▄▄" {
		t.Error(got)
	}
}

func TestCellsKnowTheirTrendAndTheWindow(t *testing.T) {
	row := rowOf(slices.Concat(slices.Repeat([]float64{100}, 20), slices.Repeat([]float64{120}, 10))...)
	cells := SpanOf([]*model.Row{row}, 30).Cells(row)
	for at, want := range map[int]Cell{
		0:  {'▁', model.Same, false},
		21: {'█', model.Worse, false},
		22: {'█', model.Worse, true},
	} {
		if cells[at] != want {
			t.Errorf("cell %d is %+v, want %+v", at, cells[at], want)
		}
	}
}

func TestUnderFourWeeksTheHeadingCountsNights(t *testing.T) {
	for nights, want := range map[int]string{12: "12 nights", 27: "27 nights", 28: "4 weeks", 400: "13 weeks"} {
		row := rowOf(slices.Repeat([]float64{1}, nights)...)
		if got := SpanOf([]*model.Row{row}, 12).Heading(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAChartKeepsItsExtremes(t *testing.T) {
	values := slices.Repeat([]float64{100}, 5000)
	values[1234], values[4321] = 10000, 1
	chart := NewChart(rowOf(values...), 30)
	if slices.Max(chart.Values) != 10000 || slices.Min(chart.Values) != 1 {
		t.Errorf("the spike or the dip is lost: %v", chart.Values)
	}
	if chart.Include(model.Some(1e6)) || !chart.Include(model.Some(12000)) {
		t.Error("a far level must stay off the scale, and a near one on it")
	}
	if near := NewChart(rowOf(0.9121, 0.9123), 30); near.Label(0, 20) == near.Label(1, 20) {
		t.Errorf("two rows are both labelled %s", near.Label(0, 20))
	}
}
