package rows

import (
	"math"

	"plumbline/model"
	"plumbline/tui/widget"
)

const configHeading, notesHeading = "CONFIG", "NOTES"

// Spare room goes to the columns in this order.
const (
	shortHistoryTurn = iota
	someNotesTurn
	configTurn
	historyTurn
	wholeNotesTurn
	wholeHistoryTurn
	restTurn
)

type column = widget.Column[item]

// table has the columns of the main screen. No width looks at a row, so a frame costs the same for any list.
func (m measures) table(width int) widget.Table[item] {
	const widestMetric, leastNotes, roomyFrom = 40, 18, 100
	const changeWidth = len("misses by 2.2%")
	gap := 1
	if width >= roomyFrom {
		gap = 2
	}
	columns := []column{
		{Width: widget.Width{Fixed: 2}, Cell: item.marks},
		{
			Heading: configHeading,
			Width: widget.Width{Optional: true, Grows: []widget.Growth{
				{Turn: configTurn, To: max(m.config, len(configHeading)), OnlyLeaving: leastNotes},
			}},
			Cell: func(i item, _ int) widget.Line { return i.configStyle().Of(m.label(i.row)) },
		},
		{
			Heading: "METRIC", Cell: item.metric,
			Width: widget.Width{Fixed: widget.Clamp(m.metric, len("METRIC"), widestMetric), Shrinks: true},
		},
		m.historyColumn(),
		numberColumn("MEAN", m.number, 1, item.mean),
		{Heading: "CHANGE", Align: widget.AlignRight, Width: widget.Width{Fixed: changeWidth}, Cell: item.change},
		{Heading: "CV%", Align: widget.AlignRight, Width: widget.Width{Fixed: 4}, Cell: item.cv},
		{Width: widget.Width{Fixed: 1}, Cell: item.warning},
		numberColumn("BASELINE", m.number, 0, item.baseline),
		numberColumn("NEW", max(m.number, len("removed")), 0, item.target),
		{
			Heading: notesHeading,
			Cell:    func(i item, width int) widget.Line { return notesLine(i.notes(), width) },
			Width: widget.Width{Optional: true, Grows: []widget.Growth{
				{Turn: someNotesTurn, To: leastNotes, OnlyLeaving: 1},
				{Turn: wholeNotesTurn, To: m.notes, OnlyIfShown: true},
				{Turn: restTurn, To: math.MaxInt, OnlyIfShown: true},
			}},
		},
	}
	return widget.Table[item]{Gap: gap, Columns: columns}
}

func (m measures) historyColumn() column {
	rowOf := func(i item) *model.Row { return i.row }
	history := widget.HistoryColumn(m.history, rowOf, shortHistoryTurn, historyTurn, wholeHistoryTurn)
	history.Drop = 2
	return history
}

func numberColumn(heading string, width, drop int, cell func(item, int) widget.Line) column {
	fixed := widget.Width{Fixed: max(width, len(heading))}
	return column{Heading: heading, Align: widget.AlignRight, Width: fixed, Drop: drop, Cell: cell}
}
