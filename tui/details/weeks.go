package details

import (
	"slices"
	"strconv"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/tui/widget"
)

// lastWeeks returns a row's newest weeks, the newest first. It returns none where they would say
// nothing that the runs do not: there is one week, or one run a week.
func lastWeeks(row *model.Row, most int) []model.Week {
	weeks := slices.Clone(row.Series().Weeks())
	if len(weeks) < 2 || len(weeks) == len(row.Series().Values) {
		return nil
	}
	slices.Reverse(weeks)
	return weeks[:min(most, len(weeks))]
}

// weekTable gives each week's mean. The brief one is for the pane, where a row has one size.
func weekTable(row *model.Row, brief bool) widget.Table[model.Week] {
	name := func(week model.Week) string { return week.Monday.Week() + "  " + week.Monday.Short() }
	if brief {
		name = func(week model.Week) string { return week.Monday.Short() }
	}
	number := func(heading string, text func(model.Week) string) widget.Column[model.Week] {
		cell := widget.Text(widget.Plain, text)
		return widget.Column[model.Week]{Heading: heading, Align: widget.AlignRight, Cell: cell}
	}
	table := widget.Table[model.Week]{Gap: 2, Columns: []widget.Column[model.Week]{
		{Heading: "WEEK OF", Cell: widget.Text(widget.Plain, name)},
		number("RUNS", func(week model.Week) string { return strconv.Itoa(week.N) }),
		number("MEAN", func(week model.Week) string { return row.Short(model.Some(week.Mean)) }),
	}}
	if !brief {
		gap := func(week model.Week) string {
			return explain.Compare(row, model.ChangePct(row.Baseline, model.Some(week.Mean))).String()
		}
		candidate := func(week model.Week) string { return row.Spell(row.WeekCandidate(week)) }
		table.Columns = append(table.Columns, number("VS BASELINE", gap), number("CANDIDATE", candidate))
	}
	return table
}
