package review

import (
	"errors"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

func reviewOf(rows ...*model.Row) *Review {
	evidence := &Evidence{Name: "chat", Owners: []string{"@ana"}, Frozen: rows}
	return &Review{Models: []*ModelReview{NewModelReview(evidence, Answers{})}}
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
	seen := reviewOf(modeltest.Steady("a", 120, 100), modeltest.Steady("b", 120, 100))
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
	before := reviewOf(modeltest.Steady("a", 120, 100), modeltest.Steady("b", 120, 100))
	patch, err := before.Override(before.Rows()[:1], "110", Note{})
	before = applied(t, before, patch, err)
	patch, err = before.Decide(Accept, before.Rows()[1:], Note{})
	before = applied(t, before, patch, err)

	after := reviewOf(modeltest.Steady("a", 120, 90), modeltest.Steady("b", 120, 90))
	after.Inherit(before)
	if taken, left := after.Bulk(after.Rows(), true); len(taken) != 1 || taken[0].ID != "b" || left != 1 {
		t.Errorf("took %v, left %d", taken, left)
	}
}

func TestADecisionIsNotSavedOnEvidenceThatHasChanged(t *testing.T) {
	seen := reviewOf(modeltest.Steady("a", 120, 100))
	accept, err := seen.Decide(Accept, seen.Rows(), Note{By: "ana"})
	if err != nil {
		t.Fatal(err)
	}
	for name, refreshed := range map[string]*model.Row{
		"another proposal": modeltest.Steady("a", 120, 90),
		"another baseline": modeltest.Steady("a", 130, 100),
	} {
		if _, err := reviewOf(refreshed).Apply(accept); !errors.Is(err, ErrOvertaken) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPlainBulkLeavesARowThatGotWorse(t *testing.T) {
	worse := modeltest.Remembering(modeltest.Steady("a", 120, 100), 90)
	if worse.Status != model.Tighten || len(worse.Flags) > 0 {
		t.Fatalf("the trend must be all that holds the row back, but it is %s with %v", worse.Status, worse.Flags)
	}
	r := reviewOf(worse, modeltest.Remembering(modeltest.Steady("b", 120, 100), 110))
	if taken, left := r.Bulk(r.Rows(), true); len(taken) != 1 || taken[0].ID != "b" || left != 1 {
		t.Errorf("took %v, left %d", taken, left)
	}
}
