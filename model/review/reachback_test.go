package review

import (
	"fmt"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
)

// lastFive is a row whose window has only the last five of its nights.
func lastFive(byBuilds bool, values ...float64) *model.Row {
	row := modeltest.Row("c", 200, values...)
	builds := row.Series().Builds[len(values)-5:]
	row.Window = model.Window{From: builds[0].Date, To: builds[4].Date}.Over(builds)
	row.Window.OnlyBuilds = byBuilds
	row.Judge()
	return row
}

func TestReachingBack(t *testing.T) {
	steady := []float64{100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100}
	for name, c := range map[string]struct {
		row     *model.Row
		leftOut []string
		want    string
	}{
		"one for one":         {lastFive(false, steady...), []string{"110"}, "tighten 5 Jun 7"},
		"most of the window":  {lastFive(false, steady...), []string{"108", "109", "110", "111"}, "tighten 5 Jun 4"},
		"a window of builds":  {lastFive(true, steady...), []string{"110"}, "tighten 5 Jun 7"},
		"past one left out":   {lastFive(false, steady...), []string{"107", "110"}, "tighten 5 Jun 6"},
		"no earlier builds":   {lastFive(false, steady[:5]...), []string{"103"}, "insufficient 4 Jun 1"},
		"enough runs without": {modeltest.Row("c", 200, steady[:8]...), []string{"103"}, "tighten 7 Jun 1"},
		"never across a step": {
			lastFive(false, 150, 150, 150, 150, 150, 150, 150, 100, 100, 100, 100, 100),
			[]string{"110"}, "insufficient 4 Jun 8",
		},
	} {
		r := reviewOf(c.row)
		patch, err := r.Exclude(ExclusionRequest{Builds: c.leftOut}, Note{Reason: "a bad night"})
		short := applied(t, r, patch, err)
		offer := short.ReachBack()
		reached := applied(t, short, offer, nil)
		row := reached.Rows()[0]
		if got := fmt.Sprint(row.Status, " ", row.N, " ", row.Window.From.Short()); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
		if helps := row.Window != c.row.Window; offer.Empty() == helps {
			t.Errorf("%s: it helps: %t, and is offered: %t", name, helps, !offer.Empty())
		}
		if signsAlike := reached.Models[0].Digest() == short.Models[0].Digest(); signsAlike != offer.Empty() {
			t.Errorf("%s: a sign-off would outlast the change", name)
		}
	}
}
