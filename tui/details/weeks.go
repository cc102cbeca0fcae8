package details

import (
	"slices"
	"strconv"

	"plumbline/model"
	"plumbline/tui/widget"
)

// lastWeeks returns a row's newest weeks, the newest first.
func lastWeeks(row *model.Row, most int) []model.Week {
	weeks := slices.Clone(row.Series().Weeks())
	slices.Reverse(weeks)
	return weeks[:min(most, len(weeks))]
}

// weekTable compares each week with the baseline. The brief one is for the pane.
func weekTable(row *model.Row, brief bool) widget.Table[model.Week] {
	name := func(week model.Week) string { return week.Monday.Week() }
	gapHeading := "BASELINE VS AVG"
	if brief {
		name = func(week model.Week) string { return week.Monday.Week()[len("2026-"):] }
		gapHeading = "VS AVG"
	}
	number := func(heading string, text func(model.Week) string) widget.Column[model.Week] {
		cell := widget.Text(widget.Plain, text)
		return widget.Column[model.Week]{Heading: heading, Align: widget.AlignRight, Cell: cell}
	}
	return widget.Table[model.Week]{Gap: 2, Columns: []widget.Column[model.Week]{
		{Heading: "WEEK", Cell: widget.Text(widget.Plain, name)},
		number("N", func(week model.Week) string { return strconv.Itoa(week.N) }),
		number("AVERAGE", func(week model.Week) string { return row.Show(week.Mean) }),
		number("CANDIDATE", func(week model.Week) string { return row.WeekCandidate(week).String() }),
		number(gapHeading, func(week model.Week) string { return row.WeekGap(week).Percent() }),
	}}
}
