package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
)

type rowJSON struct {
	identityJSON
	File      string         `json:"file"`
	Pointer   string         `json:"pointer"`
	Better    *string        `json:"better"`
	Baseline  model.Number   `json:"baseline"`
	N         int            `json:"n"`
	Mean      model.Number   `json:"mean"`
	Level     *levelJSON     `json:"level"`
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

	Reference      *referenceJSON `json:"reference"`
	VsReferencePct model.Number   `json:"vs_reference_pct"`
	Trend          *string        `json:"trend"`
	Known          *knownJSON     `json:"known"`
}

type levelJSON struct {
	Since model.Date `json:"since"`
	N     int        `json:"n"`
	Mean  float64    `json:"mean"`
}

type referenceJSON struct {
	Date model.Date   `json:"date"`
	N    int          `json:"n"`
	Mean model.Number `json:"mean"`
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
		out = append(out, driftJSON{
			SettingChange: drift.SettingChange,
			Date:          drift.Build.Date,
			Build:         optional(drift.Build.ID),
			FromFile:      drift.FromFile,
		})
	}
	return out
}

func newRowJSON(paired modelRow) rowJSON {
	row := paired.Row
	out := rowJSON{
		identityJSON: newIdentityJSON(row),
		File:         row.File,
		Pointer:      row.Pointer,
		Better:       optional(string(row.Rule.Better)),
		Baseline:     row.Baseline,
		N:            row.N,
		Mean:         row.Mean,
		CVPct:        row.CVPct,
		CI95:         row.CI95,
		Candidate:    row.Candidate,
		Proposed:     row.Proposed,
		Status:       row.Status,
		Flags:        row.Flags,
		Why:          explain.Why(row),
		Drift:        newDriftJSON(row.Series().Drift),
		Backtest:     row.Backtest(row.Proposed),

		VsReferencePct: row.VsReference(),
		Trend:          optional(string(row.Trend)),
		Known:          newKnownJSON(paired.known()),
	}
	if level := row.Level; level != nil {
		out.Level = &levelJSON{Since: level.Since, N: level.N, Mean: level.Mean}
	}
	if reference := row.Reference(); reference != nil {
		out.Reference = &referenceJSON{Date: reference.Date, N: reference.N, Mean: model.Some(reference.Mean)}
	}
	for _, week := range row.Series().Weeks() {
		out.Weeks = append(out.Weeks, weekJSON{Week: week.Monday.Week(), N: week.N, Mean: model.Some(week.Mean)})
	}
	for _, drop := range row.Drops() {
		out.Dropped = append(out.Dropped, dropJSON{
			File:   drop.File,
			Date:   drop.Build.Date,
			Build:  optional(drop.Build.ID),
			Reason: drop.Reason,
		})
	}
	return out
}

// modelRow is a row with the model that holds the decision on it.
type modelRow struct {
	*model.Row
	in *review.ModelReview
	of *review.Review
}

func (r modelRow) known() *incident.Known { return r.of.Known.For(r.Row) }

func (r modelRow) decision() review.Decision { return r.in.Decision(r.Row) }

func (r modelRow) final() model.Number { return r.in.Final(r.Row) }

func rowsOf(current *review.Review, m *review.ModelReview, rows []*model.Row) []modelRow {
	paired := make([]modelRow, len(rows))
	for i, row := range rows {
		paired[i] = modelRow{Row: row, in: m, of: current}
	}
	return paired
}

// inFileOrder lists the rows as the baseline files do, which is the order that scripts get.
func inFileOrder(current *review.Review) []modelRow {
	var rows []modelRow
	for _, m := range current.Models {
		rows = append(rows, rowsOf(current, m, m.Rows)...)
	}
	slices.SortStableFunc(rows, func(a, b modelRow) int {
		if a.File != b.File || a.Model == b.Model {
			return strings.Compare(a.File, b.File)
		}
		return cmp.Compare(topIndex(a.Pointer), topIndex(b.Pointer))
	})
	return rows
}

// topIndex is the index that a pointer starts with, or 0 if it starts with a key.
func topIndex(pointer string) int {
	first, _, _ := strings.Cut(strings.TrimPrefix(pointer, "/"), "/")
	if strings.Trim(first, "0123456789") != "" {
		return 0
	}
	index, _ := strconv.Atoi(first)
	return index
}

var rowCSVColumns = table.Columns[modelRow]{
	table.Text("id", func(r modelRow) string { return string(r.ID) }),
	table.Text("model", func(r modelRow) string { return r.Model }),
	table.Text("config", func(r modelRow) string { return r.Config }),
	table.Text("metric", func(r modelRow) string { return r.Metric }),
	table.Text("hardware", func(r modelRow) string { return r.Hardware }),
	table.Text("file", func(r modelRow) string { return r.File }),
	table.Text("pointer", func(r modelRow) string { return r.Pointer }),
	table.Number("baseline", func(r modelRow) string { return r.Baseline.String() }),
	table.Number("n", func(r modelRow) string { return strconv.Itoa(r.N) }),
	table.Number("mean", func(r modelRow) string { return r.Mean.String() }),
	table.Number("cv_pct", func(r modelRow) string { return r.CVPct.String() }),
	table.Number("ci95", func(r modelRow) string { return r.CI95.String() }),
	table.Number("candidate", func(r modelRow) string { return r.Candidate.String() }),
	table.Number("proposed", func(r modelRow) string { return r.Proposed.String() }),
	table.Text("status", func(r modelRow) string { return string(r.Status) }),
	table.Text("flags", func(r modelRow) string { return r.FlagNames(" ") }),
	table.Number("backtest_runs", func(r modelRow) string { return strconv.Itoa(r.Backtest(r.Proposed).Runs) }),
	table.Number("backtest_met", func(r modelRow) string { return strconv.Itoa(r.Backtest(r.Proposed).Met) }),
}

// memoryCSVColumns come last, so that the columns that scripts know keep their places.
var memoryCSVColumns = table.Columns[modelRow]{
	table.Number("vs_reference_pct", func(r modelRow) string { return r.VsReference().String() }),
	table.Text("trend", func(r modelRow) string { return string(r.Trend) }),
	table.Text("known", func(r modelRow) string { return knownID(r.known()) }),
}

// Summary says in a line what a review covers, and how many rows have each status.
func Summary(current *review.Review) string {
	counts := map[model.Status]int{}
	rows := current.Rows()
	for _, row := range rows {
		counts[row.Status]++
	}
	byStatus := words.Join(": ", words.Count(len(rows), "row"), words.Join(", ",
		words.Nonzero(counts[model.Tighten], "to tighten"),
		words.Nonzero(counts[model.Relax], "to relax"),
		words.Nonzero(counts[model.New], "to set"),
		words.Nonzero(counts[model.Regression], "regressed"),
		words.Nonzero(counts[model.Keep]+counts[model.Unmet], "to keep"),
		words.Nonzero(counts[model.Insufficient], "with too few runs"),
		words.Nonzero(counts[model.NoData], "with no data"),
		words.Nonzero(counts[model.NoDirection], "with no direction")))
	summary := words.Join(" · ", current.Window.Dates(), current.Window.Builds(), current.Rule.Short(), byStatus)
	if skipped := current.SkippedFiles(); skipped > 0 {
		summary += " · " + words.Count(skipped, "file") + " skipped"
	}
	return summary
}

// Plan prints the rows.
func Plan(current *review.Review, format Format) []byte {
	switch format {
	case JSON:
		out := struct {
			Rows []rowJSON `json:"rows"`
			headerJSON
		}{headerJSON: newHeaderJSON(current.Header)}
		for _, row := range inFileOrder(current) {
			out.Rows = append(out.Rows, newRowJSON(row))
		}
		return AsJSON(out)
	case CSV:
		return tabulate("", slices.Concat(rowCSVColumns, memoryCSVColumns), inFileOrder(current)).csv()
	}
	return render(format, append(rowTables(current, planColumns), note(Summary(current)))...)
}
