package triage

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/screen/screentest"
)

type fake struct {
	*screentest.Host
	shown   []*model.Row
	tracked []*incident.Known
}

func (f *fake) Track(regression *incident.Known, _ review.Note) {
	f.tracked = append(f.tracked, regression)
}

func (f *fake) Untrack([]*incident.Known) { f.tracked = nil }

func (f *fake) ShowRows(_ string, rows []*model.Row, _ *model.Row) { f.shown = rows }

func (f *fake) Export(incident *incident.Incident) (string, error) { return incident.ID + ".md", nil }

func opened(t *testing.T) *fake {
	f := &fake{Host: screentest.NewHost(t)}
	Open(f, f)
	return f
}

func TestAnIncidentIsExportedAndOpened(t *testing.T) {
	f := opened(t)
	f.Shows("▸▼ open", "896 is open").Types("e").Shows("bug report: 896.md").Types("enter")
	if len(f.shown) != 1 || f.shown[0].Model != "draw" {
		t.Errorf("it opened %d rows, want draw's one", len(f.shown))
	}
}

func TestKeepingAnIncidentDecidesItsRowsOnce(t *testing.T) {
	f := opened(t)
	f.Types("K known enter").Shows("✓ large latency_ms").Types("K").Shows("None of this incident's rows")
}

func TestTrackingTakesTheIncidentOrOneSeries(t *testing.T) {
	f := opened(t)
	f.Types("T slow tab tab @ana enter tab T alone enter")
	if len(f.tracked) != 2 {
		t.Fatalf("%d are tracked, want 2; it said %q", len(f.tracked), f.Said)
	}
	incident, series := f.tracked[0], f.tracked[1]
	if incident.ID != "896" || incident.Reason != "slow" || incident.Owner != "@ana" || series.ID != "large" {
		t.Errorf("it tracked %+v and %+v", incident, series)
	}
}

func TestASeriesThatStoppedSaysWhen(t *testing.T) {
	rows := screentest.SmallReview().Rows()
	silent := &rows[0].AllSeries[0]
	silent.Builds = silent.Builds[:20]
	silent.Values = silent.Values[:20]
	f := &fake{Host: screentest.NewHostOf(t, screentest.ReviewOf(rows[:2]...))}
	Open(f, f)
	f.Shows("1 series stopped reporting, last on May 17, in chat", "stopped, last on May 17")
}

func TestTheChosenSeriesAlwaysShowsUnderItsCase(t *testing.T) {
	var rows []*model.Row
	for i := range 40 {
		row := screentest.SmallReview().Model("draw").Rows[0]
		row.ID = model.RowID(fmt.Sprint(i))
		row.Config = fmt.Sprintf("case %02d, whose name is too long for a column", i/3)
		row.Metric = fmt.Sprintf("latency_%02d", i)
		rows = append(rows, row)
	}
	f := &fake{Host: screentest.NewHostOf(t, screentest.ReviewOf(rows...))}
	Open(f, f)
	f.Types("tab")
	for step := range 2*len(rows) - 1 {
		at, key := step, "j"
		if step >= len(rows)-1 {
			at, key = 2*len(rows)-2-step, "k"
		}
		above, _, found := strings.Cut(f.Text(80, 21), "▸▼ "+rows[at].Metric)
		heading := above[max(0, strings.LastIndex(above, "case ")):]
		if !found || !strings.HasPrefix(heading, rows[at].Config) {
			t.Fatalf("want %s under its case in:\n%s", rows[at].Metric, f.Text(80, 21))
		}
		f.Types(key)
	}
}

func (f *fake) AskToLeaveOut(row *model.Row, build *model.Build) {
	f.Say(0, "asked of "+row.Model+" at "+build.ID)
}

func TestLeavingOutStartsOnTheIncidentsBuild(t *testing.T) {
	opened(t).Types("x").Shows("asked of draw at 896")
}
