package details

import (
	"iter"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// run is a line of the table of runs: a valid run, or a dropped one.
type run struct {
	build         *model.Build
	look          widget.Style // faint outside the window
	value, remark widget.Line
}

var runTable = widget.Table[run]{Gap: 2, Columns: []widget.Column[run]{
	{Heading: "RUN", Cell: func(r run, _ int) widget.Line { return r.look.Of(r.build.Date.Short()) }},
	{
		Heading: "BUILD", Align: widget.AlignRight, Drop: 1,
		Cell: func(r run, _ int) widget.Line { return r.look.Of(r.build.ID) },
	},
	{Heading: "VALUE", Align: widget.AlignRight, Cell: func(r run, _ int) widget.Line { return r.value }},
	{Width: widget.Width{Shrinks: true}, Drop: 2, Cell: func(r run, _ int) widget.Line { return r.remark }},
}}

// allRuns lists the whole history. A run with nothing else to remark gets its commit and link.
func allRuns(row *model.Row, links model.Links, most int) []run {
	var runs []run
	for r := range newestFirst(row) {
		if len(runs) == most {
			break
		}
		if r.remark.Width() == 0 {
			commit := model.ShortCommit(r.build.Commit)
			r.remark = widget.Faint.Of(words.Join(" ", commit, links.BuildURL(r.build)))
		}
		runs = append(runs, r)
	}
	return runs
}

// newestFirst merges a row's valid runs with its dropped ones.
func newestFirst(row *model.Row) iter.Seq[run] {
	return func(yield func(run) bool) {
		series := row.Series()
		drops := droppedOrLeftOut(row)
		valid, dropped := len(series.Values)-1, len(drops)-1
		for valid >= 0 || dropped >= 0 {
			var next run
			if dropped >= 0 && (valid < 0 || drops[dropped].Build.Day() > series.Builds[valid].Day()) {
				next = droppedRun(&drops[dropped])
				dropped--
			} else {
				next = validRun(row, valid)
				valid--
			}
			if !row.Window.Holds(next.build) {
				next.look = widget.Faint
			}
			if !yield(next) {
				return
			}
		}
	}
}

// droppedOrLeftOut is in the order of dates.
func droppedOrLeftOut(row *model.Row) []model.Drop {
	drops := slices.Clone(row.Drops())
	for _, left := range row.LeftOut {
		if !row.Window.Holds(&left.Build) {
			drops = append(drops, left)
		}
	}
	slices.SortStableFunc(drops, func(a, b model.Drop) int { return int(a.Build.Day() - b.Build.Day()) })
	return drops
}

func droppedRun(drop *model.Drop) run {
	return run{build: &drop.Build, value: widget.Caution.Of("dropped"), remark: widget.Caution.Of(drop.Reason)}
}

func validRun(row *model.Row, index int) run {
	series := row.Series()
	r := run{build: series.Builds[index], value: widget.Plain.Of(row.Show(series.Values[index]))}
	if slices.Contains(row.Analysis.Outliers, index) {
		r.remark = widget.Bad.Of("outlier")
	}
	for _, step := range row.Analysis.Steps {
		if step.Index == index {
			r.remark = widget.StepStyle(row, step).Of("step from " + row.Show(step.Before))
		}
	}
	return r
}
