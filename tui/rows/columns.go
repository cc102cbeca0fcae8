package rows

import (
	"math"

	"plumbline/tui/widget"
)

const configHeading = "CONFIG"

// Spare room goes to the columns in this order.
const (
	someWeeksTurn = iota
	proposedTurn
	numbersTurn
	configTurn
	allWeeksTurn
	notesTurn
)

// table has the columns of the main screen. No width looks at a row, so a frame costs the same for any list.
func (m measures) table() widget.Table[item] {
	const widestNumber, widestMetric, leastNotes = 13, 40, 14
	digits := min(m.number, widestNumber)
	numberWidth := widget.Width{Fixed: 8, Grows: []widget.Growth{{Turn: numbersTurn, To: digits}}}
	return widget.Table[item]{Gap: 1, Columns: []widget.Column[item]{
		{Width: widget.Width{Fixed: 3}, Cell: item.marks},
		{
			Heading: configHeading,
			Width: widget.Width{Optional: true, Grows: []widget.Growth{
				{Turn: configTurn, To: max(m.config, len(configHeading)) + 1, OnlyLeaving: leastNotes},
			}},
			Cell: func(i item, _ int) widget.Line { return i.configStyle().Of(m.label(i.row)) },
		},
		{
			Heading: "METRIC", Cell: item.metric,
			Width: widget.Width{Fixed: widget.Clamp(m.metric, len("METRIC"), widestMetric), Shrinks: true},
		},
		{Heading: "BASELINE", Align: widget.AlignRight, Width: numberWidth, Cell: item.baseline},
		{Heading: "MEAN", Align: widget.AlignRight, Width: numberWidth, Cell: item.mean},
		{
			Heading: "PROPOSED", Align: widget.AlignRight, Cell: item.proposed,
			Width: widget.Width{Fixed: len("regressed"), Grows: []widget.Growth{{Turn: proposedTurn, To: digits}}},
		},
		{Heading: "CHANGE", Align: widget.AlignRight, Width: widget.Width{Fixed: 7}, Cell: item.change},
		{
			Heading: "MET/N", Align: widget.AlignRight, Drop: 1, Cell: item.met,
			Width: widget.Width{Fixed: max(m.runs, len("MET/N"))},
		},
		{Heading: "CV%", Align: widget.AlignRight, Width: widget.Width{Fixed: 5}, Cell: item.cv},
		{
			Heading: "WEEKS", Drop: 2,
			Width: widget.Width{Fixed: len("WEEKS"), Grows: []widget.Growth{
				{Turn: someWeeksTurn, To: min(8, m.weeks.Width)},
				{Turn: allWeeksTurn, To: m.weeks.Width},
			}},
			Cell: func(i item, width int) widget.Line { return i.sparkline(m.weeks, width) },
		},
		{
			Heading: "NOTES", Cell: item.notes,
			Width: widget.Width{Optional: true, Grows: []widget.Growth{{Turn: notesTurn, To: math.MaxInt}}},
		},
	}}
}
