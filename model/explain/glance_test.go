package explain

import (
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

func TestAHeadlineSaysHowMuchAndSinceWhen(t *testing.T) {
	stepped := modeltest.Row("c", 105, 100, 100.1, 99.9, 100, 150, 150.1, 149.9, 150)
	remembered := modeltest.Remembering(stepped, 100)
	for want, row := range map[string]*model.Row{
		"19% worse than its baseline: a step of +50.0% on Jun 5 (build 105).": stepped,
		"25% worse than in May: a step of +50.0% on Jun 5 (build 105).":       remembered,
		"25% worse than its baseline: no week since Jun 1 has met it.":        modeltest.Steady("c", 80, 100),

		"5.0% better than its baseline.": modeltest.Steady("c", 100, 95),
		"Unchanged since May.":           modeltest.Remembering(modeltest.Steady("c", 95, 101), 100),
		"":                               modeltest.Row("c", 1),
	} {
		if got := Headline(row); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAComparisonFollowsTheMetricsDirection(t *testing.T) {
	row := modeltest.Steady("c", 1, 1)
	row.Rule.Better = model.Higher
	for change, want := range map[float64]string{
		-9.96: "10% worse", 0: "same", 3.21: "3.2% better", 1900: "20× better",
		99849: "999× better", 1e9: "≥1k× better",
	} {
		if got := Compare(row, model.Some(change)).String(); got != want {
			t.Errorf("%v is %q, want %q", change, got, want)
		}
	}
}

func TestAValueThatNoNightMeetsIsAGoal(t *testing.T) {
	row := modeltest.Row("c", 100, 101, 102, 103, 104, 105)
	for value, want := range map[float64]string{
		100: "a goal: no night meets it yet",
		101: "1 of 5 nights meets it",
		103: "3 of 5 nights meet it",
		105: "all 5 nights meet it",
	} {
		if got := Backtest(row, model.Some(value)); got != want {
			t.Errorf("%v is %q, want %q", value, got, want)
		}
	}
}

func TestFailedRequestsAreNamedInWords(t *testing.T) {
	row := modeltest.Steady("c", 120, 100)
	row.Series().Partial = []model.PartialRun{{Build: *row.Series().Builds[2], FailedPct: 2}}
	const want = "partly failed: Jun 3 (build 103) counts, though 2% of its requests failed"
	if got := Concern(row, model.Partial); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
