package review

import (
	"errors"
	"testing"

	"plumbline/model"
)

func reviewOf(rows ...*model.Row) *Review {
	for i, row := range rows {
		row.Model, row.ID = "m", model.RowID(rune('a'+i))
	}
	return &Review{Models: []*ModelReview{NewModelReview(&Evidence{Name: "m", Frozen: rows}, Answers{})}}
}

func applied(t *testing.T, r *Review, patch Patch, err error) *Review {
	t.Helper()
	if err == nil {
		r, err = r.Apply(patch)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAPatchNeverOverwritesWhatItsAuthorDidNotSee(t *testing.T) {
	seen := reviewOf(steadyRow(120, 100), steadyRow(120, 100))
	rows := seen.Rows()
	accept, err := seen.Decide(Accept, rows[:1], Note{By: "ana"})
	onDisk := applied(t, seen, accept, err)

	reject, _ := seen.Decide(Reject, rows[:1], Note{By: "bo"})
	skip, _ := seen.Models[0].Skip(Note{Reason: "r"})
	for name, patch := range map[string]Patch{"a decision": reject, "a sign-off": skip} {
		if _, err := onDisk.Apply(patch); !errors.Is(err, ErrOvertaken) {
			t.Errorf("%s: %v", name, err)
		}
	}
	other, err := seen.Decide(Reject, rows[1:], Note{By: "bo"})
	both := applied(t, onDisk, other, err)
	undone := applied(t, both, accept.Inverse(), nil)
	if got := [3]int{seen.Tally().Decided, both.Tally().Decided, undone.Tally().Decided}; got != [3]int{0, 2, 1} {
		t.Errorf("decided: %v", got)
	}
}

func TestPlainBulkLeavesAReopenedOverride(t *testing.T) {
	before := reviewOf(steadyRow(120, 100), steadyRow(120, 100))
	patch, err := before.Override(before.Rows()[:1], "110", Note{})
	before = applied(t, before, patch, err)
	patch, err = before.Decide(Accept, before.Rows()[1:], Note{})
	before = applied(t, before, patch, err)

	after := reviewOf(steadyRow(120, 90), steadyRow(120, 90))
	after.Inherit(before)
	if taken, left := after.Bulk(after.Rows(), true); len(taken) != 1 || taken[0].ID != "b" || left != 1 {
		t.Errorf("took %v, left %d", taken, left)
	}
}

// steadyRow is a latency that measured the same on each of eight nights.
func steadyRow(baseline, measured float64) *model.Row {
	window := model.Window{From: 20001, To: 20008}
	var series model.Series
	for day := window.From; day <= window.To; day++ {
		series.Builds = append(series.Builds, &model.Build{Date: day})
		series.Values = append(series.Values, measured)
	}
	rule := model.DefaultRule(window.Days())
	rule.Better = model.Lower
	row := &model.Row{Rule: &rule, Window: window, AllSeries: []model.Series{series}}
	row.Baseline = model.Some(baseline)
	row.Judge()
	return row
}
