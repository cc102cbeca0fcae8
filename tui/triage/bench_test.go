package triage

import (
	"fmt"
	"testing"

	"plumbline/model"
	"plumbline/tui/screen/screentest"
	"plumbline/tui/widget"
)

// BenchmarkFrame draws an incident of 10,000 synthetic series, scrolled to the end. One of 100 is the reference.
func BenchmarkFrame(b *testing.B) {
	stepped := screentest.SmallReview().Model("draw").Rows[0]
	for _, count := range []int{100, 10_000} {
		rows := make([]*model.Row, count)
		for i := range rows {
			rows[i] = new(*stepped)
			rows[i].ID = model.RowID(fmt.Sprint(i))
			rows[i].Config = fmt.Sprint("case-", i/2)
		}
		f := &fake{Host: screentest.NewHostOf(nil, screentest.ReviewOf(rows...))}
		s := &reviewScreen{lists: lists{shell: f, deciding: true}, host: f}
		s.examineReview(nil)
		s.chooseSeries(count)
		for _, area := range []widget.Area{{Width: 80, Height: 21}, {Width: 200, Height: 52}} {
			b.Run(fmt.Sprintf("%d-series-%d-wide", count, area.Width), func(b *testing.B) {
				for b.Loop() {
					s.View(area)
				}
			})
		}
	}
}
