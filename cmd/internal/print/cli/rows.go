package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
)

// The columns of CSV. Those of memory come last, so that the others keep their places.
const (
	rowCSV = "id model config metric hardware file pointer baseline n mean cv_pct ci95 candidate proposed status " +
		"flags backtest_runs backtest_met "
	decisionCSV = "decision final reason link by signoff "
	memoryCSV   = "vs_reference_pct trend known"
)

// Plan prints the rows.
func (p Printer) Plan(current *review.Review) string {
	rows := rowPrinter{Review: current}
	switch p.Format {
	case JSON:
		return object{{"rows", rows.inFileOrder(rows.json)}}.with(headerJSON(current.Header)).json()
	case CSV:
		return asCSV(rows.inFileOrder(rows.csv), rowCSV+memoryCSV)
	}
	return p.tables(append(rows.tables(), table.Notes(explain.Summary(current)))...)
}

// Status prints the rows with their decisions, and then the release lead's view; with summaryOnly, that view alone.
func (p Printer) Status(current *review.Review, summaryOnly bool) string {
	rows := rowPrinter{Review: current, withDecisions: true}
	switch {
	case p.Format == JSON:
		status := object{{"rows", rows.inFileOrder(rows.json)}, {"models", objects(current.Models, modelJSON)}}
		return status.with(headerJSON(current.Header)).json()
	case p.Format == CSV:
		return asCSV(rows.inFileOrder(rows.csv), rowCSV+decisionCSV+memoryCSV)
	case summaryOnly:
		return p.tables(leadView(current)...)
	}
	return p.tables(append(rows.tables(), leadView(current)...)...)
}

// rowPrinter prints a review's rows as plan does, or with their decisions as status does.
type rowPrinter struct {
	*review.Review
	withDecisions bool
}

// inFileOrder lists the rows as the baseline files do.
func (p rowPrinter) inFileOrder(objectOf func(review.ModelRow) object) []object {
	rows := p.Rows()
	slices.SortStableFunc(rows, func(a, b *model.Row) int {
		if a.File != b.File || a.Model == b.Model {
			return strings.Compare(a.File, b.File)
		}
		return cmp.Compare(topIndex(a.Pointer), topIndex(b.Pointer))
	})
	return objects(p.Paired(rows), objectOf)
}

// topIndex is the index that a pointer starts with, or 0 if it starts with a key.
func topIndex(pointer string) int {
	first, _, _ := strings.Cut(strings.TrimPrefix(pointer, "/"), "/")
	index, _ := strconv.Atoi(first)
	return index
}

func (p rowPrinter) json(r review.ModelRow) object {
	var level, reference object
	if l := r.Level; l != nil {
		level = object{{"since", l.Since}, {"n", l.N}, {"mean", l.Mean}}
	}
	if earlier := r.Reference(); earlier != nil {
		reference = object{{"date", earlier.Date}, {"n", earlier.N}, {"mean", model.Some(earlier.Mean)}}
	}
	row := identityJSON(r.Row).with(object{
		{"file", r.File},
		{"pointer", r.Pointer},
		{"better", orNull(r.Rule.Better)},
		{"baseline", r.Baseline},
		{"n", r.N},
		{"mean", r.Mean},
		{"level", level},
		{"cv_pct", r.CVPct},
		{"ci95", r.CI95},
		{"candidate", r.Candidate},
		{"proposed", r.Proposed},
		{"status", r.Status},
		{"flags", r.Flags},
		{"why", explain.Why(r.Row)},
		{"weeks", objects(r.Series().Weeks(), weekJSON)},
		{"dropped", objects(r.Drops(), dropJSON)},
		{"drift", objects(r.Series().Drift, driftJSON)},
		{"backtest", r.Backtest(r.Proposed)},
		{"reference", reference},
		{"vs_reference_pct", r.VsReference()},
		{"trend", orNull(r.Trend)},
		{"known", knownJSON(p.Known.For(r.Row))},
	})
	if !p.withDecisions {
		return row
	}
	decision := r.Decision()
	return row.with(object{
		{"decision", orNull(decision.Verb)},
		{"final", r.Final()},
		{"reason", orNull(decision.Reason)},
		{"link", orNull(decision.Link)},
		{"by", orNull(decision.By)},
		{"at", orNull(decision.At)},
		{"reopened", orNull(r.In.Reopened(r.Row))},
		{"previous", r.Previous},
	})
}

func (p rowPrinter) csv(r review.ModelRow) object {
	backtest := r.Backtest(r.Proposed)
	return p.json(r).with(object{
		{"flags", r.FlagNames(" ")},
		{"backtest_runs", backtest.Runs},
		{"backtest_met", backtest.Met},
		{"signoff", r.In.SignoffState()},
		{"known", knownID(p.Known.For(r.Row))},
	})
}

func weekJSON(week model.Week) object {
	return object{{"week", week.Monday.Week()}, {"n", week.N}, {"mean", model.Some(week.Mean)}}
}

func dropJSON(d model.Drop) object {
	return object{{"file", d.File}, {"date", d.Build.Date}, {"build", orNull(d.Build.ID)}, {"reason", d.Reason}}
}

func driftJSON(drift model.Drift) object {
	return object{
		{"key", drift.Key},
		{"old", drift.Old},
		{"new", drift.New},
		{"date", drift.Build.Date},
		{"build", orNull(drift.Build.ID)},
		{"from_file", drift.FromFile},
	}
}

func modelJSON(m *review.ModelReview) object {
	return object{
		{"name", m.Name},
		{"owners", m.Owners},
		{"signoff", m.SignoffState()},
		{"signed_by", orNull(m.Answers.Signoff.By)},
		{"on_behalf", m.OnBehalf()},
		{"note", orNull(m.Answers.Signoff.Reason)},
		{"decided", m.Tally.Decided},
		{"total", m.Tally.Total},
		{"loosened", m.Tally.Loosened},
		{"regressions_kept", m.Tally.Kept},
		{"left_out", m.Answers.Exclusions},
	}
}
