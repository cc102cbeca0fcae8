package triage

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/tui/rows"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

type exporter struct{ Backend }

func (exporter) Export(_ context.Context, i *incident.Incident) (string, error) {
	return i.ID + ".md", nil
}

func triaging(t testing.TB, disk *shelltest.Memory) *shelltest.Loop {
	return shelltest.Open(t, disk, func(sh *shell.Shell) {
		main := rows.New(sh)
		sh.Push(main)
		Open(main, exporter{})
	})
}

func opened(t *testing.T) *shelltest.Loop {
	return triaging(t, &shelltest.Memory{Saved: shelltest.SmallReview()})
}

func TestAnIncidentIsExportedAndOpened(t *testing.T) {
	f := opened(t).Shows("▸▼ open", "896 is open").Types("e").Shows("bug report: 896.md")
	f.Types("enter").Shows("incident 896 · 1 row listed", "draw · large")
}

func TestKeepingAnIncidentDecidesItsRowsOnce(t *testing.T) {
	f := opened(t)
	f.Types("K known enter").Shows("✓ large latency_ms").Types("K").Shows("None of this incident's rows")
}

func TestTrackingTakesTheIncidentOrOneSeries(t *testing.T) {
	disk := &shelltest.Memory{Saved: shelltest.SmallReview()}
	f := triaging(t, disk)
	f.Types("T slow tab tab @ana enter tab T alone enter")
	if len(disk.Tracked) != 2 {
		t.Fatalf("%d are tracked, want 2; it said %q", len(disk.Tracked), f.Said())
	}
	incident, series := disk.Tracked[0], disk.Tracked[1]
	if incident.ID != "896" || incident.Reason != "slow" || incident.Owner != "@ana" || series.ID != "large" {
		t.Errorf("it tracked %+v and %+v", incident, series)
	}
}

func TestASeriesThatStoppedSaysWhen(t *testing.T) {
	rows := shelltest.SmallReview().Rows()
	silent := &rows[0].AllSeries[0]
	silent.Builds = silent.Builds[:20]
	silent.Values = silent.Values[:20]
	f := triaging(t, &shelltest.Memory{Saved: shelltest.ReviewOf(rows[:2]...)})
	f.Shows("1 series stopped reporting, last on May 17, in chat", "stopped, last on May 17")
}

func TestTheChosenSeriesAlwaysShowsUnderItsCase(t *testing.T) {
	var rows []*model.Row
	for i := range 40 {
		row := shelltest.SmallReview().Model("draw").Rows[0]
		row.ID = model.RowID(fmt.Sprint(i))
		row.Config = fmt.Sprintf("case %02d, whose name is too long for a column", i/3)
		row.Metric = fmt.Sprintf("latency_%02d", i)
		rows = append(rows, row)
	}
	f := triaging(t, &shelltest.Memory{Saved: shelltest.ReviewOf(rows...)})
	f.Types("tab")
	for step := range 2*len(rows) - 1 {
		at, key := step, "j"
		if step >= len(rows)-1 {
			at, key = 2*len(rows)-2-step, "k"
		}
		above, _, found := strings.Cut(f.Render(), "▸▼ "+rows[at].Metric)
		heading := above[max(0, strings.LastIndex(above, "case ")):]
		if !found || !strings.HasPrefix(heading, rows[at].Config) {
			t.Fatalf("want %s under its case in:\n%s", rows[at].Metric, f.Render())
		}
		f.Types(key)
	}
}

func TestLeavingOutStartsOnTheIncidentsBuild(t *testing.T) {
	opened(t).Types("x").Shows("Leave out of large latency_ms", "▸ May 23 (build 896)")
}
