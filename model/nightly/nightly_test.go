package nightly

import (
	"fmt"
	"slices"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
	"plumbline/model/review"
)

func judge(rows ...*model.Row) *Morning {
	evidence := &review.Evidence{Name: "chat", Owners: []string{"@ana"}, Frozen: rows}
	m := review.NewModelReview(evidence, review.Answers{})
	return Judge(rows, &review.Review{Models: []*review.ModelReview{m}}, 0)
}

func TestSeriesThatGotWorseTogetherAreOneFinding(t *testing.T) {
	morning := judge(
		modeltest.Row("a", 1, 100, 101, 100, 99, 100, 100, 130, 130),
		modeltest.Row("b", 1, 200, 201, 200, 199, 200, 200, 300, 300),
		modeltest.Row("c", 1, 100, 101, 100, 99, 100, 100, 100, 100))
	if len(morning.Findings) != 1 {
		t.Fatalf("%d findings", len(morning.Findings))
	}
	finding := morning.Findings[0]
	got := fmt.Sprint(finding.State, " ", finding.Between(), " ", finding.Owners, " ",
		finding.Largest(), len(finding.Members))
	if want := "new 106 → 107 [@ana] 50 2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFindingClosesOnceAReviewAcceptsItsLevel(t *testing.T) {
	row := modeltest.Row("a", 124, 100, 100, 100, 100, 130, 130, 130, 130)
	if morning := judge(row); len(morning.In(Open)) != 1 {
		t.Fatalf("before the review: %+v", morning.Findings)
	}
	if morning := judge(row.Remembering(row, row.NewReferences())); len(morning.Findings) != 0 {
		t.Errorf("after the review: %+v", morning.Findings)
	}
}

func TestACaseIsMissingOnlyIfItUsuallyRuns(t *testing.T) {
	steady := func(config string, nights int) *model.Row {
		return modeltest.Row(config, 1, slices.Repeat([]float64{100}, nights)...)
	}
	morning := judge(steady("runs", 10), steady("twice", 4), steady("once", 3))
	if len(morning.Missing) != 1 || morning.Missing[0].Config != "twice" || morning.Missing[0].Last.ID != "104" {
		t.Errorf("%+v", morning.Missing)
	}
}

func TestACreepIsNoPartOfAnotherSeriesStep(t *testing.T) {
	var creeping, stepped []float64
	for night := range 80 {
		noise := float64(night*7%5-2) / 10
		creeping = append(creeping, 100+0.2*float64(night)+noise)
		stepped = append(stepped, 100+noise+float64(night/70*30))
	}
	morning := judge(modeltest.Row("creeping", 1, creeping...), modeltest.Row("stepped", 1, stepped...))
	var open []string
	for _, finding := range morning.In(Open) {
		for _, member := range finding.Members {
			open = append(open, member.Row.Config)
		}
	}
	if !slices.Equal(open, []string{"stepped"}) {
		t.Errorf("the open series are %q", open)
	}
}

func TestAThroughputThatFallsToZeroIsMissingThoughItsCaseRan(t *testing.T) {
	latency := modeltest.Row("a", 1, 100, 100, 100, 100, 100)
	rate := modeltest.Row("a", 1, 900, 900, 900, 900)
	rate.ID, rate.Metric, rate.Rule.Better = "rate", "tokens_per_s", model.Higher
	rate.Series().Drops = []model.Drop{{Build: *latency.Series().Builds[4], Reason: model.ValueIsZero}}
	if missing := judge(latency, rate).Missing; len(missing) != 1 || missing[0].Reason != "tokens_per_s fell to 0" {
		t.Errorf("%+v", missing)
	}
}
