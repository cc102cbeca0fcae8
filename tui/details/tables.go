package details

import (
	"cmp"
	"slices"
	"strconv"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// run is a line of the table of runs: a valid run, or a dropped one.
type run struct {
	build         *model.Build
	value, remark widget.Line
	isStep        bool // it is the first at a new level
}

// runsOf merges a row's valid runs with those that were dropped or left out, the newest first.
func runsOf(row *model.Row) []run {
	var runs []run
	outsideWindow := model.Without(row.LeftOut, func(left model.Drop) bool {
		return row.Window.Holds(&left.Build)
	})
	for _, drop := range slices.Concat(row.Drops(), outsideWindow) {
		why := widget.Caution.Of(drop.Reason)
		runs = append(runs, run{build: &drop.Build, value: widget.Caution.Of("dropped"), remark: why})
	}
	series := row.Series()
	for i, build := range series.Builds {
		runs = append(runs, run{build: build, value: widget.Plain.Of(row.Show(series.Values[i]))})
	}
	valid := runs[len(runs)-len(series.Builds):]
	for _, outlier := range row.Analysis.Outliers {
		valid[outlier].remark = widget.Bad.Of("outlier")
	}
	for _, step := range row.Analysis.Steps {
		valid[step.Index].remark = widget.StepStyle(row, step).Of("step from " + row.Show(step.Before))
		valid[step.Index].isStep = true
	}
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.build.Day(), b.build.Day()) })
	slices.Reverse(runs)
	return runs
}

// runTable is faint outside the window. A run with nothing else to remark gets its commit and link.
func runTable(row *model.Row, links model.Links) widget.Table[run] {
	look := func(r run) widget.Style {
		if row.Window.Holds(r.build) {
			return widget.Plain
		}
		return widget.Faint
	}
	build := func(r run, _ int) widget.Line { return look(r).Of(r.build.ID) }
	remark := func(r run, _ int) widget.Line {
		if r.remark != nil {
			return r.remark
		}
		return widget.Faint.Of(words.Join(" ", model.ShortCommit(r.build.Commit), links.BuildURL(r.build)))
	}
	return widget.Table[run]{Gap: 2, Columns: []widget.Column[run]{
		{Heading: "RUN", Cell: func(r run, _ int) widget.Line { return look(r).Of(r.build.Date.Short()) }},
		{Heading: "BUILD", Right: true, Drop: 1, Cell: build},
		{Heading: "VALUE", Right: true, Cell: func(r run, _ int) widget.Line { return r.value }},
		{Shrinks: true, Drop: 2, Cell: remark},
	}}
}

// weekLines gives the means of a row's newest weeks; briefly for the pane, where a row has one size. It gives none
// where they would say nothing that the runs do not: there is one week, or one run a week.
func weekLines(row *model.Row, brief bool, most, width int) []widget.Line {
	weeks := slices.Clone(row.Series().Weeks())
	if len(weeks) < 2 || len(weeks) == len(row.Series().Values) {
		return nil
	}
	slices.Reverse(weeks)
	columns := []widget.Column[model.Week]{
		widget.TextColumn("WEEK OF", func(w model.Week) string { return w.Monday.Week() + "  " + w.Monday.Short() }),
		widget.NumberColumn("RUNS", func(week model.Week) string { return strconv.Itoa(week.N) }),
		widget.NumberColumn("MEAN", func(week model.Week) string { return row.Short(model.Some(week.Mean)) }),
		widget.NumberColumn("VS BASELINE", func(week model.Week) string {
			return explain.Compare(row, model.ChangePct(row.Baseline, model.Some(week.Mean))).String()
		}),
		widget.NumberColumn("CANDIDATE", func(week model.Week) string { return row.Spell(row.WeekCandidate(week)) }),
	}
	if brief {
		columns = columns[:3]
		columns[0] = widget.TextColumn("WEEK OF", func(week model.Week) string { return week.Monday.Short() })
	}
	return widget.Table[model.Week]{Gap: 2, Columns: columns}.Lines(weeks[:min(most, len(weeks))], width)
}
