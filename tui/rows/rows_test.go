package rows

import (
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
	"plumbline/model/review"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

func listing(t *testing.T, r *review.Review) *shelltest.Loop {
	return shelltest.Open(t, &shelltest.Memory{Saved: r}, func(sh *shell.Shell) { sh.Push(New(sh)) })
}

func opened(t *testing.T) *shelltest.Loop { return listing(t, shelltest.SmallReview()) }

func TestAHeldKeyStopsAtTheEndOfItsModel(t *testing.T) {
	host := opened(t).Types("aaaaa").Shows("▸chat to sign", "draw ▼1", "s signs, n goes on")
	host.Types("n").Shows("▸draw ▼1")
}

func TestAFilterOnANumberFindsNoLongerNumber(t *testing.T) {
	opened(t).Types("/c=1 enter").Shows("1 row listed").Types("A").Shows("chat ▲2")
}

func TestBulkAcceptLeavesARegression(t *testing.T) {
	opened(t).Types("*A").Shows("chat to sign", "draw ▼1", "Left 1 regressed or flagged")
}

func TestARangeIsDecidedTogether(t *testing.T) {
	opened(t).Types("vjr").Shows("chat ▲1", " ✗ latency_ms")
}

func TestAKeyTakesTheDecidedRowsOfARangeToo(t *testing.T) {
	for script, want := range map[string]review.Decision{
		"A gvG r":                   {Verb: review.Reject},
		"A gvG B down down enter":   {Verb: review.Reject},
		"gvG r gvG a":               {Verb: review.Accept},
		"A gvG c asked enter":       {Verb: review.Accept, Note: review.Note{Reason: "asked"}},
		"a gvG c asked enter":       {Verb: review.Accept, Note: review.Note{Reason: "asked"}},
		"A gvG - asked enter":       {Verb: review.Remove, Note: review.Note{Reason: "asked"}},
		"A gvG o m tab asked enter": {Verb: review.Override, Note: review.Note{Reason: "asked"}},
		"A gvG d":                   {},
		"gvG r A B down enter":      {Verb: review.Reject}, // without a range, bulk keys leave decided rows alone
	} {
		m := opened(t).Types(script).Model("chat")
		for _, row := range m.Rows {
			if got := m.Decision(row); got.Verb != want.Verb || got.Reason != want.Reason {
				t.Errorf("after %q, %s has %+v", script, row.Title(), got)
			}
		}
	}
}

func TestTheFilterFindsRowsByTheirState(t *testing.T) {
	host := opened(t).Types("ar*")
	for word, rows := range map[string]string{"undecided": "2 rows", "rejected": "1 row", "worse": "1 row"} {
		host.Types("/" + word + " enter").Shows(rows + " listed").Types("esc")
	}
}

func TestLooseningNeedsAReason(t *testing.T) {
	host := opened(t).Types("o 200 enter").Shows("needs a reason", "chat ▲3")
	host.Types("intended enter").Shows("chat ▲2", "200.0")
}

func TestWhatADecisionNeedsShowsAtEverySize(t *testing.T) {
	host := opened(t).Types("i")
	for width := 60; width <= 200; width++ {
		for _, text := range []string{"CV%", "CHANGE", "NEW", "95.", "c=16"} {
			host.Resize(width, 24).Shows(text)
		}
	}
}

func TestARegressionLeadsAndSaysWhatKeepingItWrites(t *testing.T) {
	host := opened(t).Types("*g").Shows("▸▼ latency_ms", "50% worse since a step on May 23", "a keeps the baseline")
	host.Types("ag").Shows("▸✓ latency_ms", "kept by @chat")
}

func TestARangeIsOverriddenWithOneReason(t *testing.T) {
	host := opened(t).Types("vjo 200").Shows("Override the 2 rows marked", "loosens 2 of 2")
	host.Types("tab intended enter").Shows("chat ▲1")
	for _, row := range host.Model("chat").Rows[:2] {
		if decision := host.Model("chat").Decision(row); decision.Value.Value != 200 || decision.Reason != "intended" {
			t.Errorf("%s has %+v", row.Title(), decision)
		}
	}
}

func TestRowsThatAwaitNothingFold(t *testing.T) {
	host := listing(t, shelltest.ReviewOf(
		modeltest.Remembering(modeltest.Steady("as before", 95, 100), 100),
		modeltest.Remembering(modeltest.Steady("slower", 95, 120), 100),
	))
	host.Shows("20% worse", "1 unchanged; z shows them")
	if strings.Contains(host.Render(), "as before") {
		t.Error("an unchanged row is listed")
	}
	host.Types("zj").Shows("as before", "goal still unmet", "Unchanged since May")
	host.Types("z/before enter").Shows("1 row listed")
}

func TestACrashedNightIsAcknowledgedOnceAndItsRowsTaken(t *testing.T) {
	crashed := func(config string, baseline float64) *model.Row {
		row := modeltest.Row(config, baseline, 100, 100, 100, 100, 100, 100, 100)
		row.Series().Drops = []model.Drop{{Build: model.Build{Date: row.Window.To, ID: "108"}, Reason: "it crashed"}}
		return row
	}
	rows := []*model.Row{modeltest.Steady("a", 120, 100), crashed("b", 120), crashed("c", 120), crashed("worse", 80)}
	host := listing(t, shelltest.ReviewOf(rows...))
	host.Types("A").Shows("Acknowledge 1 dropped build, and accept 2 more rows?", "build 108", "it crashed")
	host.Types("esc").Shows("chat ▼1 ▲2").Types("A enter")
	if m := host.Model("chat"); m.Tally.Decided != 3 || len(m.DroppedBuilds()) > 0 {
		t.Errorf("%d rows are decided, and %v is left", m.Tally.Decided, m.DroppedBuilds())
	}
}

func TestAKeyForOneRowLeavesNoRangeBehind(t *testing.T) {
	for _, script := range []string{
		"vj enter a", // the details show one row
		"vo enter d", // d is for the row that the cursor went on to
	} {
		if decided := opened(t).Types(script).Model("chat").Tally.Decided; decided != 1 {
			t.Errorf("%q leaves %d rows decided, want 1", script, decided)
		}
	}
}

func TestAFilterOnANumberFindsNoFractionOfIt(t *testing.T) {
	for text, want := range map[string]bool{
		"qps=1 ": true, "qps=1.0 ": true, "qps=1,n=2 ": true, "qps=1.json ": true, "max_qps=10 qps=1 ": true,
		"qps=1.5 ": false, "qps=1.05 ": false, "qps=10 ": false,
	} {
		if got := hasTerm(text, "qps=1"); got != want {
			t.Errorf("qps=1 in %q is %v", text, got)
		}
	}
}

func TestAReasonShowsBesideARowThatHadNoNote(t *testing.T) {
	loop := listing(t, shelltest.ReviewOf(modeltest.Steady("c", 95, 100))).Resize(200, 55).Types("iz")
	loop.Types("o 90 tab intended enter j").Shows("NOTES", "intended")
}

func TestTheRowAfterARejectedAdditionComesNext(t *testing.T) {
	added := modeltest.Steady("c", 0, 100)
	added.Baseline, added.Addable, added.Ungated = model.Number{}, true, true
	better, adjusted := modeltest.Steady("b", 120, 100), modeltest.Steady("d", 100, 100)
	host := listing(t, shelltest.ReviewOf(modeltest.Steady("a", 120, 100), better, added, adjusted))
	host.Types("+ x enter G k r r").Shows("Rejected d latency_ms")
}
