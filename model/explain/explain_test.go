package explain

import (
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
	"plumbline/model/review"
)

func rejudged(row *model.Row, change func(*model.Row)) *model.Row {
	change(row)
	row.Judge()
	return row
}

func TestWhyExplainsEachStatus(t *testing.T) {
	relaxing := func(row *model.Row) {
		row.Rule.MarginPct = 0
		row.Rule.RelaxUpToPct = 7
	}
	dropped := func(row *model.Row) {
		row.AllSeries[0].Drops = []model.Drop{{Build: model.Build{Date: row.Window.To}, Reason: "it crashed"}}
	}
	covered := map[model.Status]bool{}
	for _, c := range []struct {
		row  *model.Row
		want string
	}{
		{
			modeltest.Steady("c", 190, 100),
			"tighten: The mean 100 gives 95, 50.0% stricter than the baseline 190.",
		},
		{
			rejudged(modeltest.Steady("c", 100, 106), relaxing),
			"relax: The mean 106 gives 106, 6.0% looser than the baseline 100; the rule allows 7%.",
		},
		{
			modeltest.Steady("c", 80, 100),
			"regression: The mean 100 is 25.0% worse than the baseline 80, so the rule keeps it; the candidate is 95.",
		},
		{
			modeltest.Steady("c", 95, 100),
			"keep: The mean 100 gives 95, no stricter than the baseline 95, so the rule keeps it.",
		},
		{
			rejudged(modeltest.Steady("c", 1, 100), func(row *model.Row) { row.Baseline = model.Number{} }),
			"new: There is no baseline yet; the mean 100 gives 95.",
		},
		{
			modeltest.Remembering(modeltest.Steady("c", 95, 101), 100),
			"unmet: The mean 101 has not changed since the review of May 9, when it was 100, " +
				"and has yet to reach the baseline 95.",
		},
		{
			modeltest.Remembering(modeltest.Steady("c", 95, 80), 100),
			"tighten: It is better than at the review of May 9, when the mean was 100. " +
				"The mean 80 gives 76, 20.0% stricter than the baseline 95.",
		},
		{
			modeltest.Row("c", 1),
			"no-data: No run in Jun 1–8 2026 fits this case. If it was renamed, see `plumbline rename`.",
		},
		{
			rejudged(modeltest.Row("c", 1), dropped),
			"no-data: Every run of Jun 1–8 2026 was dropped: it crashed.",
		},
		{
			rejudged(modeltest.Row("c", 1), func(row *model.Row) { row.Disabled = true }),
			"no-data: The case is disabled, and has no runs.",
		},
		{
			modeltest.Row("c", 1, 100, 100),
			"insufficient: The rule needs 5 valid runs, and has 2.",
		},
		{
			rejudged(modeltest.Row("c", 1, 100, 100), func(row *model.Row) { row.Rule.MinRuns = 2 }),
			"insufficient: 6 of the window's 8 days have no valid run; the rule allows 3.",
		},
		{
			rejudged(modeltest.Steady("c", 1, 100), func(row *model.Row) { row.Rule.Better = "" }),
			"no-direction: The name does not say which way is better; add to plumbline.toml: " +
				`[[metric]] match = "latency_ms", better = "lower" (or "higher").`,
		},
	} {
		covered[c.row.Status] = true
		if got := string(c.row.Status) + ": " + Why(c.row); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
	for _, status := range model.Statuses {
		if !covered[status] {
			t.Errorf("no case has the status %s", status)
		}
	}
}

func TestCoverageNamesTheMissingDays(t *testing.T) {
	if got := Coverage(modeltest.Row("c", 1, 1, 1, 1, 1, 1)); got != "5 of 8 nights, none on Jun 6–8" {
		t.Error(got)
	}
}

func TestPatchesAreSummedUp(t *testing.T) {
	rows := []*model.Row{modeltest.Steady("a", 100, 100), modeltest.Steady("b", 80, 100)}
	chat := review.NewModelReview(&review.Evidence{Name: "chat", Frozen: rows}, review.Answers{})
	current := &review.Review{Models: []*review.ModelReview{chat}}
	apply := func(patch review.Patch, err error) review.Patch {
		t.Helper()
		if err == nil {
			current, err = current.Apply(patch)
		}
		if err != nil {
			t.Fatal(err)
		}
		return patch
	}
	says := func(patch review.Patch, want string) {
		t.Helper()
		if got := Decisions(current, patch); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	note := review.Note{Reason: "a reason"}
	says(review.Patch{}, "Nothing changed.")
	says(apply(current.Override(rows[:1], "106", note)), "Overridden a latency_ms: 100 → 106, loosens by 6.0%.")
	says(apply(current.Override(rows, "90", note)), "Overridden 2 rows; 1 loosened.")
	says(apply(current.Decide(review.Accept, rows, note)),
		"Accepted 1 row, kept the baseline of 1 row; 2 had been overridden or rejected.")
	says(apply(current.Decide(review.Accept, rows[1:], review.Note{})),
		"Kept the baseline 80 of b latency_ms, which the mean misses by 25.0%.")
	apply(current.Models[0].Sign(note))
	says(apply(current.Reset(rows[:1]), nil), "Reset a latency_ms: keeps 100. To be signed again: chat.")

	before := current
	apply(current.Exclude(review.ExclusionRequest{Builds: []string{"105"}, Before: true}, note))
	if got := Rejudging(before, current); got != "2 rows judged again, 1 decision reopened, 2 left with too few runs." {
		t.Error(got)
	}
}
