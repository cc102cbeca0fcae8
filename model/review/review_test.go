package review

import (
	"errors"
	"slices"
	"testing"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/modeltest"
)

var because = Note{Reason: "a reason", By: "@ana"}

// accepted has a row that tightens from 120 to 95 and a regression from 90, both accepted.
func accepted(t *testing.T) *Review {
	t.Helper()
	r := reviewOf(modeltest.Steady("a", 120, 100), modeltest.Steady("b", 90, 100))
	patch, err := r.Decide(Accept, r.Rows(), Note{By: "@ana"})
	return applied(t, r, patch, err)
}

func TestTheTallyFollowsTheDecisions(t *testing.T) {
	r := accepted(t)
	want := Tally{Rows: 2, Total: 2, Decided: 2, Regressions: 1, Changed: 1, Kept: 1}
	if got := r.Tally(); got != want {
		t.Errorf("accepted: %+v, want %+v", got, want)
	}
	patch, err := r.Override(r.Rows()[1:], "110", because)
	want = Tally{Rows: 2, Total: 2, Decided: 2, Regressions: 1, Changed: 2, Loosened: 1}
	if got := applied(t, r, patch, err).Tally(); got != want {
		t.Errorf("overridden: %+v, want %+v", got, want)
	}
}

func TestOnlyAnOverrideThatLoosensNeedsAReason(t *testing.T) {
	r := reviewOf(modeltest.Steady("a", 120, 100))
	for value, want := range map[string]error{"119": nil, "120": nil, "121": ErrNeedsReason} {
		if _, err := r.Override(r.Rows(), value, Note{}); !errors.Is(err, want) {
			t.Errorf("%s: %v, want %v", value, err, want)
		}
	}
}

func TestAnUndecidedModelCannotBeSigned(t *testing.T) {
	if _, err := reviewOf(modeltest.Steady("a", 120, 100)).Models[0].Sign(because); err == nil {
		t.Error("it was signed")
	}
}

func TestLeavingABuildOutReopensUntilItIsTakenBack(t *testing.T) {
	for name, c := range map[string]struct {
		request ExclusionRequest
		runs    int
	}{
		"a build":    {ExclusionRequest{Builds: []string{"103"}}, 7},
		"a date":     {ExclusionRequest{Builds: []string{"2026-06-03"}}, 7},
		"all before": {ExclusionRequest{Builds: []string{"103"}, Before: true}, 6},
	} {
		t.Run(name, func(t *testing.T) {
			r := accepted(t)
			expect := func(runs, decided int, state SignoffState) {
				t.Helper()
				m := r.Models[0]
				if m.Rows[0].N != runs || m.Tally.Decided != decided || m.SignoffState() != state {
					t.Errorf("%d runs, %d decided, %s", m.Rows[0].N, m.Tally.Decided, m.SignoffState())
				}
			}
			patch, err := r.Models[0].Sign(because)
			r = applied(t, r, patch, err)
			patch, err = r.Exclude(c.request, because)
			r = applied(t, r, patch, err)
			expect(c.runs, 0, Stale)
			patch, err = r.Include(c.request)
			r = applied(t, r, patch, err)
			expect(8, 2, Signed)
		})
	}
}

func TestTheBuildsBeforeAnotherGoByTheirTimeOfDay(t *testing.T) {
	row := modeltest.Row("a", 120, 130, 100, 100, 100, 100, 100, 100, 100)
	for i, id := range []string{"ccc", "bbb", "aaa"} {
		*row.Series().Builds[i] = model.Build{Date: row.Window.From, ID: id, Start: int64(1 + i)}
	}
	patch, err := reviewOf(row).Exclude(ExclusionRequest{Builds: []string{"bbb"}, Before: true}, because)
	if err != nil {
		t.Fatal(err)
	}
	if got := patch.Exclusions[0].New[0].Builds; !slices.Equal(got, []string{"ccc"}) {
		t.Errorf("%v is left out, want the first build alone", got)
	}
}

func TestASkippedModelKeepsItsBaselines(t *testing.T) {
	r := accepted(t)
	patch, err := r.Models[0].Skip(because)
	m := applied(t, r, patch, err).Models[0]
	if got := m.Final(m.Rows[0]); got != model.Some(120) {
		t.Errorf("the file would hold %s", got)
	}
}

func TestARefreshKeepsTheDecisionsWhoseBasisHolds(t *testing.T) {
	before := accepted(t)
	after := reviewOf(modeltest.Steady("a", 120, 80), modeltest.Steady("b", 90, 105), modeltest.Steady("c", 1, 1))
	after.Inherit(before)
	got := CompareRefresh(before, after)
	reopened := []string{"chat a latency_ms: proposal 95 → 76"}
	if got.Kept != 1 || got.NewRows != 1 || !slices.Equal(got.Reopened, reopened) {
		t.Errorf("got %+v", got)
	}
}

func TestTheDigestIgnoresOrderButNotReasons(t *testing.T) {
	digest := func(reason string, rows ...*model.Row) string {
		r := reviewOf(rows...)
		patch, err := r.Decide(Accept, rows, Note{Reason: reason})
		return applied(t, r, patch, err).Models[0].Digest()
	}
	a, b := modeltest.Steady("a", 120, 100), modeltest.Steady("b", 90, 100)
	if digest("x", a, b) != digest("x", b, a) {
		t.Error("the order of the rows counts")
	}
	if digest("x", a, b) == digest("y", a, b) {
		t.Error("the reason does not count")
	}
}

func TestKeepingTheKnownLeavesAnOverrideThatReopened(t *testing.T) {
	r := reviewOf(modeltest.Steady("b", 90, 100))
	series, _, _ := incident.Diagnose(r.Rows()[0]).Observe()
	known := &incident.Known{ID: "b", Reason: "a reason", Series: []incident.KnownSeries{series}}
	r.Known = incident.NewKnownList([]*incident.Known{known})
	if taken, _ := r.PlainOrKnown(r.Rows()); len(taken) != 1 {
		t.Fatalf("%d rows are taken before the override, want 1", len(taken))
	}
	patch, err := r.Override(r.Rows(), "95", because)
	r = applied(t, r, patch, err)
	patch, err = r.Exclude(ExclusionRequest{Builds: []string{"103"}}, because)
	r = applied(t, r, patch, err)
	if taken, left := r.PlainOrKnown(r.Rows()); len(taken) != 0 || left != 1 {
		t.Errorf("%d rows are taken and %d left, want 0 and 1", len(taken), left)
	}
}

func TestWritingOverARegressionThatTheRuleMissedSettlesNothing(t *testing.T) {
	stepped := modeltest.Row("c", 115, 100, 100.1, 99.9, 100, 100.1, 130, 130.1, 129.9)
	for name, c := range map[string]struct {
		row     *model.Row
		written string
		settles bool
	}{
		"a late step":       {stepped, "105.7", false},
		"too few runs":      {modeltest.Row("c", 95, 130, 130), "100", false},
		"a harmless step":   {modeltest.Row("c", 900, stepped.Series().Values...), "105.7", true},
		"the step's goal":   {stepped, "125", true},
		"an ambitious goal": {modeltest.Steady("c", 140, 130), "100", true},
	} {
		june := reviewOf(c.row)
		patch, err := june.Override(june.Rows(), c.written, because)
		june = applied(t, june, patch, err)
		july := reviewOf(modeltest.Steady("c", june.Models[0].Final(c.row).Value, 130))
		july.Remember(slices.Values([]*Review{june}))
		if got := july.Rows()[0].Status; got.Awaits() == c.settles {
			t.Errorf("after %s, the row is %s", name, got)
		}
	}
}
