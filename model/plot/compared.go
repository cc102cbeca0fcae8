package plot

import (
	"slices"

	"plumbline/model"
	"plumbline/model/change"
)

// Compared draws the last values of main or a base against their level, and then those of a change.
func Compared(rule *model.Rule, level float64, before, after []float64) string {
	const width, mostAfter = 14, 4
	after = after[max(0, len(after)-mostAfter):]
	before = before[max(0, len(before)+len(after)-width):]
	row := &model.Row{Rule: rule}
	row.Analysis.Steps = []change.Step{{Index: len(before)}}
	h := history{row: row, values: slices.Concat(before, after), scatter: scatterOf(before), steady: level}
	h.latest, h.stepped = len(before), true
	cells := make([]Cell, len(h.values))
	for i := range cells {
		cells[i] = h.cell(i, i+1)
	}
	return text(cells)
}
