package spread

import (
	"fmt"
	"slices"
	"testing"

	"plumbline/model"
	"plumbline/model/stats"
)

func latency(setup Setup, values ...float64) Series {
	return Series{
		Model:   "chat",
		Config:  "short",
		Metric:  "latency_ms",
		Setup:   setup,
		Rule:    model.Rule{Better: model.Lower, NoisyCVPct: 5},
		Summary: stats.Summarize(values),
	}
}

func TestVariantsAreRankedAgainstTheReference(t *testing.T) {
	tables := Compare([]Series{
		latency(Setup{Engine: "a"}, 49, 51),
		latency(Setup{Engine: "b"}, 99, 101),
		latency(Setup{Engine: "failed"}),
	}, Auto, "b")
	if len(tables) != 1 {
		t.Fatalf("%d tables", len(tables))
	}
	var got []string
	for i, cell := range tables[0].Rows[0].Cells {
		got = append(got, fmt.Sprint(tables[0].Variants[i], " ", cell.Ratio.Or("none"), " ", cell.Best))
	}
	if want := []string{"b none false", "a 0.5 true", "failed none false"}; !slices.Equal(got, want) {
		t.Errorf("variant, ratio and best are %q, want %q", got, want)
	}
	if title := tables[0].Title(); title != "chat · latency_ms (lower is better)" {
		t.Error(title)
	}
}

func TestProfilesAreComparedWhenNothingElseDiffers(t *testing.T) {
	series := []Series{latency(Setup{Profile: "eager"}, 1), latency(Setup{Profile: "tiled"}, 1)}
	tables := Compare(series, Auto, "")
	if len(tables) != 1 || !slices.Equal(tables[0].Variants, []string{"eager", "tiled"}) {
		t.Fatalf("got %+v", tables)
	}
	if cells := tables[0].Rows[0].Cells; cells[0].Best || cells[1].Best {
		t.Error("a tie has a winner")
	}
	if tables := Compare(series, ByEngine, ""); len(tables) != 0 {
		t.Errorf("one engine gives %d tables", len(tables))
	}
}

func TestNoisyMeansAboveTheRulesLimit(t *testing.T) {
	if latency(Setup{}, 95, 100, 105).Noisy() || !latency(Setup{}, 94, 100, 106).Noisy() {
		t.Error("a CV of 5% is within a limit of 5%, and one of 6% is not")
	}
}

func TestVariantsAreComparedInOneUnit(t *testing.T) {
	in := func(unit string, value float64) Series {
		series := latency(Setup{Engine: unit}, value, value)
		series.Metric = "latency"
		series.Unit = unit
		return series
	}
	for want, series := range map[string][]Series{
		"chat · latency in ms (lower is better): 1500 7.5 true false": {in("ms", 200), in("s", 1.5)},
		"chat · latency (lower is better): 1.5 none false false":      {in("ms", 200), in("ops/s", 1.5)},
	} {
		table := Compare(series, Auto, "")[0]
		first, second := table.Rows[0].Cells[0], table.Rows[0].Cells[1]
		got := fmt.Sprint(table.Title(), ": ", second.Mean, " ", second.Ratio.Or("none"), " ", first.Best, second.Best)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
