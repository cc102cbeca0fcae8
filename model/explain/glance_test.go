package explain

import (
	"slices"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/modeltest"
)

func TestARowSaysHowMuchAndSinceWhen(t *testing.T) {
	for want, row := range map[string]*model.Row{
		"50% worse since a step on Jun 5 (build 105).": modeltest.Row("c", 105, 100, 100, 100, 100, 150, 150, 150, 150),

		"It misses its baseline by 25%, and has not met it since Jun 1.": modeltest.Steady("c", 80, 100),

		"20% worse than in May.":         modeltest.Remembering(modeltest.Steady("c", 95, 120), 100),
		"It beats its baseline by 5.0%.": modeltest.Steady("c", 100, 95),
		"Unchanged since May.":           modeltest.Remembering(modeltest.Steady("c", 95, 101), 100),
		"":                               modeltest.Row("c", 1),
	} {
		if got := ChangeOf(row).Sentence; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestARowHasTheSizeOfItsIncident(t *testing.T) {
	// The mean is 9% over the reference, and the level 24% over the baseline.
	row := modeltest.Remembering(modeltest.Row("c", 95, 100, 100.1, 99.9, 100, 118, 118.1, 117.9, 118), 100)
	judged := incident.Judge(incident.Evidence{Rows: []*model.Row{row}})
	change := ChangeOf(row)
	if want := Compare(row, judged.Incidents[0].Size()); change.Size != want || want.Size != "18%" {
		t.Errorf("the row is %s, and its incident %s", change.Size, want)
	}
	if strings.Count(change.Sentence, "%") != 1 {
		t.Errorf("%q has another size", change.Sentence)
	}
	if got := Values(row); !strings.HasPrefix(got, "It went from 100.0 to 118.0. ") || strings.Contains(got, "was") {
		t.Errorf("%q does not give the levels of the size, and those alone", got)
	}
}

func TestAFallThatIsOverIsADip(t *testing.T) {
	row := modeltest.Row("c", 1, 1)
	move := &incident.Move{Step: incident.Step{Before: 100, After: 55}, Over: true}
	if got := SizeOf(row, move).String(); got != "45% dip" {
		t.Errorf("it is a %s", got)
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

func TestTheWorstRowIsTheOneThatShowsTheLargestChange(t *testing.T) {
	// The first one's mean is further from its baseline, and the second has moved further.
	rows := []*model.Row{
		modeltest.Row("small step", 101, 100, 100.1, 99.9, 100, 130, 130, 130, 130),
		modeltest.Row("large step", 125, 100, 100.1, 99.9, 100, 160, 160, 160, 160),
	}
	var got []string
	for _, row := range model.ByNews(rows, (*model.Row).News, Magnitude) {
		got = append(got, ChangeOf(row).Size.String())
	}
	if want := []string{"60% worse", "30% worse"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
