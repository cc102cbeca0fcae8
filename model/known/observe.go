package known

import (
	"slices"

	"plumbline/model"
)

// ObserveMove describes a row's series as it stands since it left a level, on the day given.
func ObserveMove(row *model.Row, since model.Date, before float64) Series {
	history := row.Series()
	to := history.IndexOf(row.Window.To + 1)
	if since > row.Window.To {
		to = len(history.Values)
	}
	level := recentLevel(row, history.IndexOf(since), to)
	series := Series{
		Address:  row.InAnyFile(),
		Model:    row.Model,
		Title:    row.Title(),
		Since:    since,
		Seen:     history.Builds[to-1].Date,
		Before:   before,
		Level:    level.Mean,
		N:        level.N,
		Baseline: row.Baseline,
	}
	if len(row.AllSeries) > 1 {
		series.Step = history.Step
	}
	return series
}

// Observe describes the regression that a row is in at the end of its window, and returns the first bad build
// if it began with a step. It reports false if nothing shows that the row has got worse.
func Observe(row *model.Row) (series Series, onset *model.Build, regressed bool) {
	history := row.Series()
	from, to := history.Span(row.Window)
	if from == to {
		return Series{}, nil, false
	}
	if at, before, found := lastWorsening(row, to); found {
		return ObserveMove(row, history.Builds[at].Date, before), history.Builds[at], true
	}
	before := row.Baseline
	if reference := row.Reference(); reference != nil && row.Trend == model.Worse {
		before = model.Some(reference.Mean)
	}
	if !before.Known || !row.Rule.Better.Worse(row.Mean.Value, before.Value) {
		return Series{}, nil, false
	}
	return ObserveMove(row, history.Builds[from].Date, before.Value), nil, true
}

// lastWorsening finds the newest nights that are far worse, or else the last step for the worse that is not over.
func lastWorsening(row *model.Row, to int) (at int, before float64, found bool) {
	values, better := row.Series().Values, row.Rule.Better
	level := recentLevel(row, 0, to).Mean
	at = to
	for at > 1 && slices.Contains(row.Analysis.Outliers, at-1) && better.Worse(values[at-1], level) {
		at--
	}
	if at < to {
		return at, recentLevel(row, 0, at).Mean, true
	}
	for _, step := range slices.Backward(row.Analysis.Steps) {
		stillWorse := better.Worse(level, step.Before+(step.After-step.Before)/4)
		if step.Index < to && better.Worse(step.After, step.Before) && stillWorse {
			return step.Index, step.Before, true
		}
	}
	return 0, 0, false
}
