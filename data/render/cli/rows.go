package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
	"plumbline/model/review"
	"plumbline/model/words"
)

type rowJSON struct {
	ID        model.RowID    `json:"id"`
	Model     string         `json:"model"`
	Config    string         `json:"config"`
	Metric    string         `json:"metric"`
	Hardware  *string        `json:"hardware"`
	File      string         `json:"file"`
	Pointer   string         `json:"pointer"`
	Better    *string        `json:"better"`
	Baseline  model.Number   `json:"baseline"`
	N         int            `json:"n"`
	Mean      model.Number   `json:"mean"`
	CVPct     model.Number   `json:"cv_pct"`
	CI95      model.Number   `json:"ci95"`
	Candidate model.Number   `json:"candidate"`
	Proposed  model.Number   `json:"proposed"`
	Status    model.Status   `json:"status"`
	Flags     []model.Flag   `json:"flags"`
	Why       string         `json:"why"`
	Weeks     []weekJSON     `json:"weeks"`
	Dropped   []dropJSON     `json:"dropped"`
	Drift     []driftJSON    `json:"drift"`
	Backtest  model.Backtest `json:"backtest"`
}

type weekJSON struct {
	Week string       `json:"week"`
	N    int          `json:"n"`
	Mean model.Number `json:"mean"`
}

type dropJSON struct {
	File   string     `json:"file"`
	Date   model.Date `json:"date"`
	Build  *string    `json:"build"`
	Reason string     `json:"reason"`
}

type driftJSON struct {
	model.SettingChange
	Date     model.Date `json:"date"`
	Build    *string    `json:"build"`
	FromFile bool       `json:"from_file"`
}

func newDriftJSON(drifts []model.Drift) (out []driftJSON) {
	for _, drift := range drifts {
		out = append(out, driftJSON{drift.SettingChange, drift.Build.Date, optional(drift.Build.ID), drift.FromFile})
	}
	return out
}

func newRowJSON(row *model.Row) rowJSON {
	out := rowJSON{
		ID: row.ID, Model: row.Model, Config: row.Config, Metric: row.Metric, Hardware: optional(row.Hardware), File: row.File, Pointer: row.Pointer,
		Better: optional(string(row.Rule.Better)), Baseline: row.Baseline, N: row.N, Mean: row.Mean, CVPct: row.CVPct, CI95: row.CI95,
		Candidate: row.Candidate, Proposed: row.Proposed, Status: row.Status, Flags: row.Flags, Why: explain.Why(row),
		Drift: newDriftJSON(row.Series().Drift), Backtest: row.Backtest(row.Proposed),
	}
	for _, week := range row.Series().Weeks() {
		out.Weeks = append(out.Weeks, weekJSON{week.Monday.Week(), week.N, model.Some(week.Mean)})
	}
	for _, drop := range row.Drops() {
		out.Dropped = append(out.Dropped, dropJSON{drop.File, drop.Build.Date, optional(drop.Build.ID), drop.Reason})
	}
	return out
}

// inFileOrder lists the rows as the baseline files do, which is the order that scripts get.
func inFileOrder(r *review.Review) []*model.Row {
	test := func(row *model.Row) int {
		first, _, _ := strings.Cut(strings.TrimPrefix(row.Pointer, "/"), "/")
		index, _ := strconv.Atoi(words.If(strings.Trim(first, "0123456789") == "", first))
		return index
	}
	rows := r.Rows()
	slices.SortStableFunc(rows, func(a, b *model.Row) int {
		if a.File != b.File || a.Model == b.Model {
			return strings.Compare(a.File, b.File)
		}
		return cmp.Compare(test(a), test(b))
	})
	return rows
}

var rowCSVColumns = []string{
	"id", "model", "config", "metric", "hardware", "file", "pointer",
	"baseline>", "n>", "mean>", "cv_pct>", "ci95>", "candidate>", "proposed>", "status", "flags", "backtest_runs>", "backtest_met>",
}

func rowCSV(row *model.Row) []string {
	backtest := row.Backtest(row.Proposed)
	return []string{
		string(row.ID), row.Model, row.Config, row.Metric, row.Hardware, row.File, row.Pointer,
		row.Baseline.String(), strconv.Itoa(row.N), row.Mean.String(), row.CVPct.String(), row.CI95.String(), row.Candidate.String(), row.Proposed.String(),
		string(row.Status), row.FlagNames(" "), strconv.Itoa(backtest.Runs), strconv.Itoa(backtest.Met),
	}
}

// rowTables gives each model a table; more adds a command's own columns.
func rowTables(r *review.Review, moreColumns []string, more func(*review.ModelReview, *model.Row) []string) []section {
	const sparklineWeeks = 13
	weeks := plot.WeeksOf(r.Rows(), sparklineWeeks)
	columns := append([]string{"ID", "Config", "Metric", "Baseline>", "Mean>", "Proposed>", "Change>", "n>", "CV%>", "Met>", "Weeks", "Status", "Flags"}, moreColumns...)
	var sections []section
	for _, m := range r.Models {
		table := section{title: words.Join("  ", m.Name, strings.Join(m.Owners, " ")), columns: columns}
		for _, row := range model.ByConfig(m.Rows) {
			table.add(append([]string{
				string(row.ID), row.Label(), row.Metric, row.Baseline.Or("null"), row.RoundedMean().String(), words.If(row.Candidate.Known, row.Proposed.String()),
				words.If(row.Proposed != row.Baseline, row.ProposedChange().Percent()), strconv.Itoa(row.N), cv(row.CVPct, row.Has(model.Noisy)),
				row.Backtest(row.Proposed).Fraction(), strings.TrimRight(weeks.Sparkline(row), " "), string(row.Status), row.FlagNames(" "),
			}, more(m, row)...)...)
		}
		sections = append(sections, table)
	}
	return sections
}

// Summary says in a line what a review covers, and how many rows have each status.
func Summary(r *review.Review) string {
	counts := map[model.Status]int{}
	rows := r.Rows()
	for _, row := range rows {
		counts[row.Status]++
	}
	var parts []string
	for _, status := range model.Statuses {
		parts = append(parts, words.If(counts[status] > 0, fmt.Sprintf("%d %s", counts[status], status)))
	}
	return words.Join(" · ", r.Window.Dates(), r.Window.Builds(), r.Rule.Short(),
		words.Join(": ", words.Count(len(rows), "row"), words.Join(", ", parts...)),
		words.If(r.SkippedFiles() > 0, words.Count(r.SkippedFiles(), "file")+" skipped"))
}

// Plan prints the rows.
func Plan(r *review.Review, format Format) []byte {
	switch format {
	case JSON:
		out := struct {
			Rows []rowJSON `json:"rows"`
			headerJSON
		}{headerJSON: newHeaderJSON(r.Header)}
		for _, row := range inFileOrder(r) {
			out.Rows = append(out.Rows, newRowJSON(row))
		}
		return AsJSON(out)
	case CSV:
		table := section{columns: rowCSVColumns}
		for _, row := range inFileOrder(r) {
			table.add(rowCSV(row)...)
		}
		return table.csv()
	}
	tables := rowTables(r, nil, func(*review.ModelReview, *model.Row) []string { return nil })
	return render(format, append(tables, note(Summary(r)))...)
}
