package plot

import (
	"math"
	"slices"
	"strconv"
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

func nights(count int, level float64) []float64 { return slices.Repeat([]float64{level}, count) }

func analysed(parts ...[]float64) *model.Row {
	row := rowOf(slices.Concat(parts...)...)
	laid, _ := model.NewTimeline([]*model.Row{row}).Lay(row.Series(), row.Rule)
	row.Analysis = change.Analyze([]change.Series{laid})[0]
	return row
}

func sparkline(row *model.Row) string { return SpanOf([]*model.Row{row}, 12).Sparkline(row) }

func TestASteadyLevelIsALineAndTheLatestMovementSolid(t *testing.T) {
	for name, c := range map[string]struct {
		row  *model.Row
		want string
	}{
		"steady":                   {rowOf(100, 100.1, 99.9, 100, 101, 99.5), "──────"},
		"one build":                {rowOf(7), "─"},
		"all zero but the last":    {zeroThen(6, 5), "──────▀"},
		"a latency that rose":      {analysed(nights(70, 100), nights(14, 130)), "──────────▀▀"},
		"a throughput that fell":   {analysed(nights(70, 900), nights(14, 90)), "──────────▄▄"},
		"a small step":             {analysed(nights(70, 100), nights(14, 103)), "──────────▔▔"},
		"a step in the window":     {analysed(nights(4, 100), nights(6, 130)), "────▀▀▀▀▀▀"},
		"an old step":              {analysed(nights(14, 100), nights(70, 130)), "▁▁──────────"},
		"after an old improvement": {analysed(nights(42, 9000), nights(35, 100), nights(7, 130)), "▔▔▔▔▔▔─────▀"},
		"one build after it":       {analysed(nights(63, 9000), nights(20, 100), nights(1, 130)), "▔▔▔▔▔▔▔▔▔──▀"},
		"an old spike":             {analysed(nights(9, 100), nights(1, 1e4), nights(74, 100)), "─▔──────────"},
		"a recovery":               {analysed(nights(63, 100), nights(14, 150), nights(7, 100)), "─────────▔▔─"},
	} {
		if got := sparkline(c.row); got != c.want {
			t.Errorf("%s is %s, want %s", name, got, c.want)
		}
	}
}

func TestOnlyWhatTheJudgeCallsARecoveryIsDrawnAsOne(t *testing.T) {
	for now, hasRecovered := range map[float64]bool{70: false, 95: true, 110: true, 115: false} {
		row := analysed(nights(63, 100), nights(14, 150), nights(7, now))
		cells := SpanOf([]*model.Row{row}, 12).Cells(row)
		if isSteady := cells[len(cells)-1].Bar == '─'; isSteady != hasRecovered {
			t.Errorf("100, 150 and then %g is drawn as %s", now, text(cells))
		}
	}
}

func zeroThen(zeros int, last float64) *model.Row {
	row := rowOf(append(nights(zeros, 1), last)...)
	clear(row.Series().Values[:zeros])
	return row
}

func TestOnlyTheLatestMovementHasATrend(t *testing.T) {
	row := analysed(nights(10, 300), nights(14, 100), nights(6, 120))
	cells := SpanOf([]*model.Row{row}, 30).Cells(row)
	for at, want := range map[int]Cell{0: {Bar: '▔'}, 23: {Bar: '─'}, 24: {'▀', true, model.Worse}} {
		if cells[at] != want {
			t.Errorf("cell %d is %+v, want %+v", at, cells[at], want)
		}
	}
}

// redated moves a row's builds so many days apart, and its window over the last eight.
func redated(row *model.Row, apart int) *model.Row {
	builds := row.Series().Builds
	for i, build := range builds {
		build.Date = builds[0].Date + model.Date(i*apart)
		build.ID = strconv.Itoa(100 + i)
	}
	row.Window = model.Window{From: builds[len(builds)-8].Date, To: builds[len(builds)-1].Date}
	return row
}

func TestItGoesByBuildsWhereDaysWouldSayNothing(t *testing.T) {
	for _, apart := range []int{0, 7} {
		row := redated(analysed(nights(18, 100), nights(6, 130)), apart)
		span := SpanOf([]*model.Row{row}, 12)
		if got := span.Heading() + " " + span.Sparkline(row); got != "24 builds ─────────▀▀▀" {
			t.Errorf("%d days apart: %s", apart, got)
		}
		chart := NewChart(row, 48)
		if chart.Columns[18] != 36 || slices.ContainsFunc(chart.Values, math.IsNaN) || len(chart.Ticks) != 24 {
			t.Errorf("%d days apart, the chart is %+v", apart, chart)
		}
	}
}

func TestALateRunStandsAtItsCommitsPlace(t *testing.T) {
	row := analysed(nights(8, 100), nights(4, 130))
	late := row.Series().Builds[8]
	late.Late.Day = row.Series().Builds[9].Date
	late.Date += 30
	if got := sparkline(row); got != "────────▀▀▀" {
		t.Error(got)
	}
	if columns := NewChart(row, 48).Columns; !slices.IsSorted(columns) {
		t.Errorf("the chart's columns are %v", columns)
	}
}

func TestRowsLineUpByDay(t *testing.T) {
	whole, gap, stopped := rowOf(1, 1, 1, 1), rowOf(1, 0, 1, 1), rowOf(1, 1)
	span := SpanOf([]*model.Row{whole, gap, stopped}, 12)
	if got := span.Sparkline(gap) + "|" + span.Sparkline(stopped); got != "─ ──|──  " {
		t.Error(got)
	}
}

func TestOneLongHistoryDoesNotSqueezeTheOthers(t *testing.T) {
	long, short := rowOf(nights(60, 1)...), rowOf(slices.Concat(nights(44, 0), nights(16, 1))...)
	if got := SpanOf([]*model.Row{long, short, short}, 12).Heading(); got != "16 nights" {
		t.Error(got)
	}
}

func TestUnderFourWeeksTheHeadingCountsNights(t *testing.T) {
	for count, want := range map[int]string{12: "12 nights", 27: "27 nights", 28: "4 weeks", 400: "13 weeks"} {
		if got := SpanOf([]*model.Row{rowOf(nights(count, 1)...)}, 12).Heading(); got != want {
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
	scale := NewScale(values, 20)
	scale.Include(1e6)
	scale.Include(12000)
	if scale.Line(1e6) != -1 || scale.Line(12000) != 20 {
		t.Error("a far level must stay off the scale, and a near one on it")
	}
	row := rowOf(0.9121, 0.9123)
	if near := NewScale(row.Series().Values, 20); near.Label(row, 0) == near.Label(row, 1) {
		t.Errorf("two rows are both labelled %s", near.Label(row, 0))
	}
}
