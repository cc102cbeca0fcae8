package prbody

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

const absent = "N/A"

// modelRow is a row with the model that holds the decision on it.
type modelRow struct {
	*model.Row
	in *review.ModelReview
}

func (r modelRow) decision() review.Decision { return r.in.Decision(r.Row) }

func (r modelRow) final() model.Number { return r.in.Final(r.Row) }

func (r modelRow) loosens() bool { return r.in.Loosens(r.Row) }

func (r modelRow) keepsRegression() bool { return r.in.KeepsRegression(r.Row) }

func (r modelRow) skipped() bool { return r.in.SignoffState() == review.Skipped }

// needsWeeks is true of the rows whose history a reviewer will ask about.
func (r modelRow) needsWeeks() bool { return r.loosens() || r.keepsRegression() }

// note is the decision's or, if that says nothing, the one with which the row's model was skipped.
func (r modelRow) note() review.Note {
	note := r.decision().Note
	if r.skipped() && (note.Reason+note.Link == "" || r.decision().Value != r.Baseline) {
		return r.in.Answers.Signoff.Note
	}
	return note
}

func (r modelRow) row() *model.Row { return r.Row }

// rowsWhere returns the rows that pass a test.
func rowsWhere(models []*review.ModelReview, test func(modelRow) bool) []modelRow {
	var rows []modelRow
	for _, m := range models {
		for _, row := range m.Rows {
			if paired := (modelRow{Row: row, in: m}); test(paired) {
				rows = append(rows, paired)
			}
		}
	}
	return rows
}

// The columns that several tables have.
var (
	modelColumn  = table.Text("Model", func(r modelRow) string { return md.Cell(r.in.Name) })
	configColumn = table.Text("Config", func(r modelRow) string { return md.Cell(r.Label()) })
	metricColumn = table.Text("Metric", func(r modelRow) string { return md.Cell(r.IndexedMetric()) })
	runsColumn   = table.Number("n", func(r modelRow) string { return strconv.Itoa(r.N) })
	byColumn     = table.Text("By", func(r modelRow) string { return md.Name(r.decision().By) })
)

func reason(note review.Note) string {
	if model.IsWebLink(note.Link) {
		return words.Join(" ", md.Cell(note.Reason), md.Link("tracking", note.Link))
	}
	return md.Cell(note.Reason)
}

func whyKept(r modelRow) string {
	if r.in.Undecided(r.Row) && !r.skipped() {
		return "_undecided_"
	}
	return reason(r.note())
}

// keptRegressions lists those that no incident explains.
func keptRegressions(current *review.Review, told incidents) md.Block {
	all := rowsWhere(current.Models, modelRow.keepsRegression)
	rows := slices.DeleteFunc(slices.Clone(all), func(r modelRow) bool { return told.explained[r.ID] })
	heading := "## Regressions whose baseline was kept"
	if len(rows) < len(all) {
		heading += fmt.Sprintf("\n\nBesides the %d under _Incidents_:", len(all)-len(rows))
	}
	hasReasons := slices.ContainsFunc(rows, func(r modelRow) bool { return whyKept(r) != "" })
	return md.Under(heading, regressionTable(rows, hasReasons))
}

func regressionTable(rows []modelRow, withReasons bool) md.Block {
	columns := table.Columns[modelRow]{
		table.Text("File", func(r modelRow) string { return md.Cell(r.File) }),
		configColumn,
		metricColumn,
		runsColumn,
		table.Number("Baseline before PR", func(r modelRow) string { return r.Baseline.String() }),
		table.Number("Average", func(r modelRow) string { return r.RoundedMean().String() }),
		table.Number("Candidate", func(r modelRow) string { return r.Candidate.String() }),
		table.Number("Current baseline", func(r modelRow) string { return r.final().Or("removed") }),
	}
	if modelsShareAFile(rows) {
		columns = slices.Insert(columns, 1, modelColumn)
	}
	if withReasons {
		columns = append(columns, table.Text("Reason", whyKept))
	}
	return md.Table(append(columns, sparklineColumn(rows, modelRow.row)), rows)
}

// modelsShareAFile is true where the file's name does not tell whose a row is.
func modelsShareAFile(rows []modelRow) bool {
	models := map[string]string{}
	for _, row := range rows {
		if other, seen := models[row.File]; seen && other != row.Model {
			return true
		}
		models[row.File] = row.Model
	}
	return false
}

func leftOut(current *review.Review) md.Block {
	type line struct {
		review.Exclusion
		in *review.ModelReview
	}
	var lines []line
	for _, m := range current.Models {
		for _, exclusion := range m.Answers.Exclusions {
			lines = append(lines, line{Exclusion: exclusion, in: m})
		}
	}
	columns := table.Columns[line]{
		table.Text("Model", func(l line) string { return md.Cell(l.in.Name) }),
		table.Text("Rows", func(l line) string { return md.Cell(explain.ExcludedRows(l.in, l.Exclusion)) }),
		table.Text("Builds or dates", func(l line) string { return md.Cell(explain.LeftOut(l.in, l.Exclusion)) }),
		table.Text("Reason", func(l line) string { return reason(l.Note) }),
		table.Text("By", func(l line) string { return md.Name(l.By) }),
	}
	return md.Under("## Builds left out", md.Table(columns, lines))
}

// titled puts a heading above the first of some blocks that has lines.
func titled(heading string, blocks []md.Block) []md.Block {
	for i, block := range blocks {
		if len(block.Lines) > 0 {
			blocks[i] = md.Under(heading, block)
			break
		}
	}
	return blocks
}

const weeklyLegend = "_Baseline vs avg_ is (baseline − avg) / avg."

func weeklyTitle(row modelRow) string {
	return fmt.Sprintf("%s · %s · %s · baseline %s",
		row.in.Name, row.Label(), row.IndexedMetric(), row.Baseline.Or(absent))
}

func weeklyTable(row modelRow) md.Block {
	weeks := row.Series().Weeks()
	return md.Table(table.Columns[model.Week]{
		table.Text("Week", func(week model.Week) string { return week.Monday.Week() }),
		table.Number("n", func(week model.Week) string { return strconv.Itoa(week.N) }),
		table.Number("Weekly avg", func(week model.Week) string {
			return row.Rule.Measurement(model.Some(week.Mean)).String()
		}),
		table.Number("Candidate", func(week model.Week) string { return row.WeekCandidate(week).String() }),
		table.Number("Baseline vs avg", func(week model.Week) string { return row.WeekGap(week).Percent() }),
		buildsColumn(row.Row),
	}, weeks)
}

// weeklyTables gives each model one fold, for the rows that no incident explains.
func weeklyTables(current *review.Review, told incidents) []md.Block {
	wanted := func(r modelRow) bool { return r.needsWeeks() && !told.explained[r.ID] && len(r.Series().Values) > 0 }
	var folds []md.Block
	for _, m := range current.Models {
		var tables []md.Block
		for _, row := range rowsWhere([]*review.ModelReview{m}, wanted) {
			tables = append(tables, md.Under("**"+md.Cell(weeklyTitle(row))+"**", weeklyTable(row)))
		}
		folds = append(folds, md.Folded(m.Name+": "+words.Count(len(tables), "row"), md.Together(tables...)))
	}
	return titled("## Week by week\n\n"+weeklyLegend, folds)
}

// isAsBefore is true of a row that measures what it did in the review that set it, and that nobody decided on.
func (r modelRow) isAsBefore() bool { return r.Trend == model.Same && !r.decision().Made() }

// modelTables lists the rows that were measured or change, and counts those that are as before.
func modelTables(current *review.Review) []md.Block {
	listed := func(r modelRow) bool {
		return !r.skipped() && !r.isAsBefore() && (r.N > 0 || r.final() != r.Baseline || r.in.Removes(r.Row))
	}
	var blocks []md.Block
	for _, m := range current.Models {
		one := []*review.ModelReview{m}
		rows := rowsWhere(one, listed)
		summary := words.Join("; ",
			fmt.Sprintf("%s: %d of %d changed", m.Name, m.Tally.Changed, m.Tally.Rows),
			words.Nonzero(len(rowsWhere(one, modelRow.isAsBefore)), "as before, and not listed"))
		columns := append(baselineColumns(m.Window), sparklineColumn(rows, modelRow.row))
		blocks = append(blocks, md.Folded(summary, md.Table(columns, rows)))
	}
	return titled("## Baselines by model", append(blocks, levels(current), ownChoices(current)))
}

func baselineColumns(window model.Window) table.Columns[modelRow] {
	// The heading has a hyphen, as in "Jun 1-8", where the rest of the body has a dash.
	average := strings.ReplaceAll(model.DateRange(window.From, window.To), "–", "-") + " average"
	return table.Columns[modelRow]{
		configColumn,
		metricColumn,
		table.Number("Baseline before this PR", func(r modelRow) string { return r.Baseline.Or(absent) }),
		table.Number(average, func(r modelRow) string { return r.RoundedMean().Or(absent) }),
		table.Number("Updated baseline", func(r modelRow) string {
			if r.in.Removes(r.Row) {
				return "removed"
			}
			return r.final().Or(absent)
		}),
		runsColumn,
		table.Number("CV%", func(r modelRow) string {
			if r.Has(model.Noisy) {
				return r.CVPct.Fixed(1) + " ⚠"
			}
			return r.CVPct.Fixed(1)
		}),
	}
}

// levels lists the rows whose candidate comes from their current level.
func levels(current *review.Review) md.Block {
	rows := rowsWhere(current.Models, func(r modelRow) bool { return r.Level != nil })
	columns := table.Columns[modelRow]{
		modelColumn,
		configColumn,
		metricColumn,
		table.Number("Window's mean", func(r modelRow) string { return r.RoundedMean().String() }),
		table.Text("Current level", func(r modelRow) string { return explain.Level(r.Row) }),
		table.Number("Candidate", func(r modelRow) string { return r.Candidate.String() }),
	}
	summary := "Judged by the current level, and not the mean: " + words.Count(len(rows), "row")
	return md.Folded(summary, md.Table(columns, rows))
}

// ownChoices lists the changes, other than the loosened, that have a value or a reason of their owner's.
func ownChoices(current *review.Review) md.Block {
	rows := rowsWhere(current.Models, func(r modelRow) bool {
		decision := r.decision()
		own := decision.Verb != review.Accept || reason(decision.Note) != ""
		return own && r.final() != r.Baseline && !r.loosens()
	})
	columns := table.Columns[modelRow]{
		modelColumn,
		configColumn,
		metricColumn,
		table.Text("Decision", func(r modelRow) string { return r.decision().Summary() }),
		table.Text("Reason", func(r modelRow) string { return reason(r.decision().Note) }),
		byColumn,
	}
	return md.Folded("Overrides, additions and reasons: "+words.Count(len(rows), "row"), md.Table(columns, rows))
}
