package plot

import (
	"slices"
	"testing"

	"plumbline/model"
)

func TestOneLongHistoryDoesNotSqueezeTheOthers(t *testing.T) {
	long := rowOf(slices.Repeat([]float64{1}, 60)...)
	short := rowOf(slices.Concat(make([]float64, 52), slices.Repeat([]float64{1}, 8))...)
	if got := UsualSpanOf([]*model.Row{long, short, short}, 12).Sparkline(short); got != "▁▁▁▁▁▁▁▁" {
		t.Errorf("got %q", got)
	}
}
