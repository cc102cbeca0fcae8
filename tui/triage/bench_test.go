package triage

import (
	"fmt"
	"testing"

	"plumbline/model"
	"plumbline/tui/shell/shelltest"
)

// BenchmarkFrame draws an incident of 10,000 synthetic series, scrolled to the end. One of 100 is the reference.
func BenchmarkFrame(b *testing.B) {
	stepped := shelltest.SmallReview().Model("draw").Rows[0]
	for _, count := range []int{100, 10_000} {
		rows := make([]*model.Row, count)
		for i := range rows {
			rows[i] = new(*stepped)
			rows[i].ID = model.RowID(fmt.Sprint(i))
			rows[i].Config = fmt.Sprint("case-", i/2)
		}
		loop := triaging(b, &shelltest.Memory{Saved: shelltest.ReviewOf(rows...)}).Types("tab G")
		for width, height := range map[int]int{80: 24, 200: 55} {
			b.Run(fmt.Sprintf("%d-series-%d-wide", count, width), func(b *testing.B) {
				for b.Loop() {
					loop.Resize(width, height)
				}
			})
		}
	}
}
