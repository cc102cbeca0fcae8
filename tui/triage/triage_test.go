package triage

import (
	"testing"

	"plumbline/model"
	"plumbline/model/triage"
	"plumbline/tui/screen/screentest"
)

type fake struct {
	*screentest.Host
	shown []*model.Row
}

func (f *fake) ShowRows(_ string, rows []*model.Row, _ *model.Row) { f.shown = rows }

func (f *fake) Export(incident *triage.Incident) (string, error) { return incident.ID + ".md", nil }

func opened(t *testing.T) *fake {
	f := &fake{Host: screentest.NewHost(t)}
	Open(f, f)
	return f
}

func TestAnIncidentIsExportedAndOpened(t *testing.T) {
	f := opened(t)
	f.Shows("▸ 896").Types("e").Shows("bug report: 896.md").Types("enter")
	if len(f.shown) != 1 || f.shown[0].Model != "draw" {
		t.Errorf("it opened %d rows, want draw's one", len(f.shown))
	}
	f.Types("je").Shows("Choose an incident first.")
}

func TestKeepingAnIncidentDecidesItsRowsOnce(t *testing.T) {
	f := opened(t)
	f.Types("K known enter").Shows("✓ draw").Types("K").Shows("None of this incident's rows")
}
