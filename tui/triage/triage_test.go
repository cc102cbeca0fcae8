package triage

import (
	"testing"

	"plumbline/model"
	"plumbline/model/known"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/tui/screen/screentest"
)

type fake struct {
	*screentest.Host
	shown   []*model.Row
	tracked []*known.Regression
}

func (f *fake) Track(regression *known.Regression, _ review.Note) {
	f.tracked = append(f.tracked, regression)
}

func (f *fake) Untrack([]string) { f.tracked = nil }

func (f *fake) ShowRows(_ string, rows []*model.Row, _ *model.Row) { f.shown = rows }

func (f *fake) Export(incident *triage.Incident) (string, error) { return incident.ID + ".md", nil }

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
	f.Types("je").Shows("Choose an incident first.")
}

func TestKeepingAnIncidentDecidesItsRowsOnce(t *testing.T) {
	f := opened(t)
	f.Types("K known enter").Shows("✓ large latency_ms").Types("K").Shows("None of this incident's rows")
}
