package incident

import (
	"testing"

	"plumbline/model"
)

func TestARiseInTheMeanAloneIsStalls(t *testing.T) {
	steady, risen := levels(), levels(50, 150)
	for _, c := range []struct {
		beside map[string]func(int) float64
		want   string
	}{
		{map[string]func(int) float64{"median_s": steady, "min_s": steady}, "median"},
		{map[string]func(int) float64{"min_s": steady}, "minimum"},
		{map[string]func(int) float64{"median_s": risen, "min_s": steady}, ""},
		{map[string]func(int) float64{"median_setup_s": steady}, ""},
	} {
		c.beside["mean_s"] = risen
		var rows []*model.Row
		for metric, level := range c.beside {
			r := row(200, series(uint64(len(metric)), level))
			r.Metric = metric
			r.ID = r.Address.ID()
			rows = append(rows, r)
		}
		found := Judge(Evidence{Rows: rows}).Incidents[0]
		for _, member := range found.Members {
			if member.Steady != c.want || found.IsStalls() != (c.want != "") {
				t.Errorf("%s beside %d others: %q held, want %q", member.Row.Metric, len(rows)-1, member.Steady, c.want)
			}
		}
	}
}
