package details

import (
	"slices"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
	"plumbline/model/review"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
	"plumbline/tui/widget"
)

type fakeList struct{ rows []*model.Row }

func (l *fakeList) Current() *model.Row       { return l.rows[0] }
func (l *fakeList) Move(by int)               { l.rows = l.rows[by:] }
func (l *fakeList) RowKeys() []widget.Binding { return nil }

func opened(t *testing.T, r *review.Review, rows []*model.Row) *shelltest.Loop {
	return shelltest.Open(t, &shelltest.Memory{Saved: r}, func(sh *shell.Shell) { Open(sh, &fakeList{rows}) })
}

func TestThePageFollowsTheListFromItsTop(t *testing.T) {
	r := shelltest.SmallReview()
	host := opened(t, r, r.Rows())
	host.Types("G").Shows("c=1 latency_ms", "Where")
	host.Types("right right right").Shows("large latency_ms", "50% worse since a step", "┴")
}

func TestTheCursorWalksTheNights(t *testing.T) {
	r := shelltest.SmallReview()
	host := opened(t, r, r.Model("draw").Rows)
	host.Shows("(build 900)  150 ").Types("[[").Shows("(build 898)  150.2")
	host.Types("{").Shows("(build 896)", "step from 100").Types("{").Shows("no step that way")
	host.Types("]]]]]]").Shows("(build 900)")
}

func TestADroppedRunTakesItsPlaceAmongTheRuns(t *testing.T) {
	row := shelltest.SmallReview().Rows()[0]
	row.Series().Drops = []model.Drop{{Build: model.Build{Date: row.Window.To - 1, ID: "crashed"}}}
	runs := runsOf(row)
	if runs[0].build.ID != "900" || runs[2].value.String() != "dropped" {
		t.Errorf("the runs are %v", runTable(row, model.Links{}).Lines(runs, 80))
	}
}

func TestAStepIsRedOnlyIfItIsForTheWorse(t *testing.T) {
	row := modeltest.Row("c", 105, 100, 100.1, 99.9, 100, 150, 150.1, 149.9, 150)
	for better, look := range map[model.Direction]widget.Style{
		model.Lower: widget.Bad, model.Higher: widget.Good, "": widget.Plain,
	} {
		row.Rule.Better = better
		if got, want := runsOf(row)[3].remark, look.Of("step from 100"); !slices.Equal(got, want) {
			t.Errorf("where %q is better: got %#v, want %#v", better, got, want)
		}
	}
}

func TestStepsOfAnotherSeriesThanTheChartsSaySo(t *testing.T) {
	row := modeltest.Steady("c", 210, 200)
	stepped := *modeltest.Row("c", 210, 100, 100.1, 99.9, 100, 150, 150.1, 149.9, 150).Series()
	stepped.Load = "c=4"
	row.AllSeries = append(row.AllSeries, stepped)
	row.Judge()
	if got := steps(row, model.Links{}); len(got) != 2 || !strings.Contains(got[0], "at c=4") {
		t.Errorf("the steps are %q", got)
	}
}

func TestThePaneMarksOnlyAParagraphThatGoesOn(t *testing.T) {
	paragraphs := [][]widget.Line{widget.Plain.Wrap("odd build", 10), widget.Plain.Wrap("it went up by half", 12)}
	for room, want := range map[int]string{1: "odd build", 2: "it went up…", 3: "by half"} {
		lines, isCut := firstLines(paragraphs, room, 12)
		if got := strings.TrimSpace(lines[room-1].String()); got != want || isCut != (room < 3) {
			t.Errorf("with room for %d it ends in %q, and is cut: %t", room, got, isCut)
		}
	}
}
