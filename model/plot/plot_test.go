package plot

import (
	"slices"
	"testing"

	"plumbline/model"
)

// rowOf has a run every so many days; a value of 0 is a run that did not happen.
func rowOf(every int, values ...float64) *model.Row {
	const monday = model.Date(20500 - 20500%7 + 4)
	var series model.Series
	for i, value := range values {
		if value != 0 {
			series.Builds = append(series.Builds, &model.Build{Date: monday + model.Date(i*every)})
			series.Values = append(series.Values, value)
		}
	}
	last := series.Builds[len(series.Builds)-1].Date
	return &model.Row{AllSeries: []model.Series{series}, Window: model.Window{From: last - 7, To: last}}
}

func TestSparklines(t *testing.T) {
	for want, row := range map[string]*model.Row{
		"▄▄▄▄": rowOf(7, 100, 100.1, 99.9, 100),
		"▁ ▄█": rowOf(7, 100, 0, 150, 200),
		"▁█▁█": rowOf(7, 900, 1, 2, 1, 2),
	} {
		if got := WeeksOf([]*model.Row{row}, 4).Sparkline(row); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAChartKeepsItsExtremes(t *testing.T) {
	values := slices.Repeat([]float64{100}, 5000)
	values[1234], values[4321] = 10000, 1
	chart := NewChart(rowOf(1, values...), 30)
	if slices.Max(chart.Values) != 10000 || slices.Min(chart.Values) != 1 {
		t.Errorf("the spike or the dip is lost: %v", chart.Values)
	}
	if chart.Include(model.Some(1e6)) || !chart.Include(model.Some(12000)) {
		t.Error("a far level must stay off the scale, and a near one on it")
	}
	if near := NewChart(rowOf(1, 0.9121, 0.9123), 30); near.Label(0, 20) == near.Label(1, 20) {
		t.Errorf("two rows are both labelled %s", near.Label(0, 20))
	}
}
