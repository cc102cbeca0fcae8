package known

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

func tracked(t *testing.T, row *model.Row, at, reason, link string) *Regression {
	t.Helper()
	series, _, regressed := Observe(row)
	if !regressed {
		t.Fatal("the row has not got worse")
	}
	return &Regression{ID: "105", At: at, Reason: reason, Link: link, Series: []Series{series}}
}

func TestObserveFindsWhereARegressionBegan(t *testing.T) {
	for want, row := range map[string]*model.Row{
		"105 100 130": history(130, 130, 130, 130),
		"108 100 200": history(100, 100, 100, 200),
		" 105 110":    modeltest.Steady("c", 105, 110),
	} {
		series, onset, _ := Observe(row)
		build := ""
		if onset != nil {
			build = onset.ID
		}
		if got := fmt.Sprint(build, " ", series.Before, series.Level); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if _, _, regressed := Observe(history(100, 100, 100, 100)); regressed {
		t.Error("a healthy row counts as a regression")
	}
}

func TestItStaysKnownIfTheStepMovesByANight(t *testing.T) {
	list := NewList([]*Regression{tracked(t, history(100, 100, 100, 125), "1", "slow", "")})
	row := history(100, 100, 100, 112, 125, 125, 125, 125, 125)
	firstBad := row.Series().Builds[7].Date
	if list.For(row) == nil || list.ForMove(row, firstBad+1) == nil {
		t.Error("it is no longer known")
	}
	if list.ForMove(row, firstBad+3) != nil {
		t.Error("a later move is known too")
	}
}

func TestTheNewerWordsWinAndTheOlderFillIn(t *testing.T) {
	row := history(130, 130, 130, 130)
	list := NewList([]*Regression{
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
	list := NewList([]*Regression{tracked(t, onH100, "1", "slow", "")})
	if list.For(onH100) == nil || list.For(onA3) != nil {
		t.Error("the hardware does not count")
	}
}

func TestTrackingMoreModelsTakesNoWordsFromOneOfThem(t *testing.T) {
	chat, draw := history(130, 130, 130, 130), history(130, 130, 130, 130)
	draw.Model = "draw"
	list := NewList([]*Regression{tracked(t, chat, "1", "owner away", "")})
	again := tracked(t, chat, "2", "", "https://example.com/1")
	if got := list.Continuing(again).Reason; got != "owner away" {
		t.Errorf("the same model's reason is %q", got)
	}
	again.Series = append(again.Series, tracked(t, draw, "2", "", "").Series...)
	if got := list.Continuing(again).Reason; got != "" {
		t.Errorf("another model got the reason %q", got)
	}
}
