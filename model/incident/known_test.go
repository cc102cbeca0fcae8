package incident

import (
	"fmt"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

// history is a row with four nights at 100, and then these. Its window ends with the last.
func history(later ...float64) *model.Row {
	row := modeltest.Row("c", 105, append([]float64{100, 100, 100, 100}, later...)...)
	builds := row.Series().Builds
	row.Window.To = builds[len(builds)-1].Date
	row.Window.From = row.Window.To - 7
	row.Judge()
	return row
}

func tracked(t *testing.T, row *model.Row, at, reason, link string) *Known {
	t.Helper()
	series, _, regressed := Diagnose(row).Observe()
	if !regressed {
		t.Fatal("the row has not got worse")
	}
	return &Known{ID: "105", At: at, Reason: reason, Link: link, Series: []KnownSeries{series}}
}

func TestObserveFindsWhereARegressionBegan(t *testing.T) {
	for want, row := range map[string]*model.Row{
		"105 100 130": history(130, 130, 130, 130),
		"108 100 200": history(100, 100, 100, 200),
		" 105 110":    modeltest.Steady("c", 105, 110),
	} {
		series, onset, _ := Diagnose(row).Observe()
		build := ""
		if onset != nil {
			build = onset.ID
		}
		if got := fmt.Sprint(build, " ", series.Before, series.Level); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if _, _, regressed := Diagnose(history(100, 100, 100, 100)).Observe(); regressed {
		t.Error("a healthy row counts as a regression")
	}
}

func TestItStaysKnownIfTheStepMovesByANight(t *testing.T) {
	list := NewKnownList([]*Known{tracked(t, history(100, 100, 100, 125), "1", "slow", "")})
	row := history(100, 100, 100, 112, 125, 125, 125, 125, 125)
	if list.For(row) == nil || Judge(Evidence{Rows: []*model.Row{row}, Known: list}).Incidents[0].State != Tracked {
		t.Error("it is no longer known")
	}
}

func TestTrackingOneIncidentLeavesAnotherOfTheSameSeries(t *testing.T) {
	rows := suiteUpTo(39, measured{model.Lower, stays(100, 20, 130, 10, 170, 10)})
	for id, other := range map[string]string{"20": "30", "30": "20"} {
		known, err := Judge(Evidence{Rows: rows}).Find(id).ToTrack()
		if err != nil {
			t.Fatal(err)
		}
		judged := Judge(Evidence{Rows: rows, Known: NewKnownList([]*Known{known})})
		if judged.Find(id).State != Tracked || judged.Find(other).State != Open {
			t.Errorf("with %s tracked, it is %s and the other %s", id, judged.Find(id).State, judged.Find(other).State)
		}
	}
}

func TestTheNewerWordsWinAndTheOlderFillIn(t *testing.T) {
	row := history(130, 130, 130, 130)
	list := NewKnownList([]*Known{
		tracked(t, row, "1", "a guess", "https://example.com/1"),
		tracked(t, row, "2", "the cause", ""),
	})
	for _, got := range append(list.All(), list.For(row)) {
		if got.Reason != "the cause" || got.Link != "https://example.com/1" || len(got.Series) != 1 {
			t.Errorf("%+v", got)
		}
	}
}

func TestAnotherHardwareIsNotKnown(t *testing.T) {
	onH100, onA3 := history(130, 130, 130, 130), history(130, 130, 130, 130)
	onH100.Hardware, onA3.Hardware = "H100", "A3"
	list := NewKnownList([]*Known{tracked(t, onH100, "1", "slow", "")})
	if list.For(onH100) == nil || list.For(onA3) != nil {
		t.Error("the hardware does not count")
	}
}

func TestTrackingMoreModelsTakesNoWordsFromOneOfThem(t *testing.T) {
	chat, draw := history(130, 130, 130, 130), history(130, 130, 130, 130)
	draw.Model = "draw"
	list := NewKnownList([]*Known{tracked(t, chat, "1", "owner away", "")})
	again := tracked(t, chat, "2", "", "https://example.com/1")
	if got, _ := list.Continuing(again); got.Reason != "owner away" {
		t.Errorf("the same model's reason is %q", got.Reason)
	}
	again.Series = append(again.Series, tracked(t, draw, "2", "", "").Series...)
	if got, _ := list.Continuing(again); got.Reason != "" {
		t.Errorf("another model got the reason %q", got.Reason)
	}
}
