package prbody

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	md "plumbline/data/render/markdown"
	"plumbline/data/render/table"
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

// rowsWhere returns the rows that pass a test, of the models that are not skipped.
func rowsWhere(models []*review.ModelReview, test func(modelRow) bool) []modelRow {
	var rows []modelRow
	for _, m := range models {
		if m.SignoffState() == review.Skipped {
			continue
		}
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
	if r.in.Undecided(r.Row) {
		return "_undecided_"
	}
	return reason(r.decision().Note)
}

func keptRegressions(current *review.Review) md.Block {
	columns := table.Columns[modelRow]{
		table.Text("File", func(r modelRow) string { return md.Cell(r.File) }),
		configColumn,
		metricColumn,
		runsColumn,
		table.Number("Baseline before PR", func(r modelRow) string { return r.Baseline.String() }),
		table.Number("Average", func(r modelRow) string { return r.RoundedMean().String() }),
		table.Number("Candidate", func(r modelRow) string { return r.Candidate.String() }),
		table.Number("Current baseline", func(r modelRow) string { return r.final().String() }),
	}
	rows := rowsWhere(current.Models, modelRow.keepsRegression)
	if slices.ContainsFunc(rows, func(r modelRow) bool { return whyKept(r) != "" }) {
		columns = append(columns, table.Text("Reason", whyKept))
	}
	return md.Under("## Regressions whose baseline was kept", md.Table(columns, rows))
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
		table.Text("Builds or dates", func(l line) string { return md.Cell(l.What()) }),
		table.Text("Reason", func(l line) string { return reason(l.Note) }),
		table.Text("By", func(l line) string { return md.Name(l.By) }),
	}
	return md.Under("## Nights left out", md.Table(columns, lines))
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

func weeklyTables(current *review.Review) []md.Block {
	var blocks []md.Block
	for _, row := range rowsWhere(current.Models, func(r modelRow) bool { return r.loosens() || r.keepsRegression() }) {
		columns := table.Columns[model.Week]{
			table.Text("Week", func(week model.Week) string { return week.Monday.Week() }),
			table.Number("n", func(week model.Week) string { return strconv.Itoa(week.N) }),
			table.Number("Weekly avg", func(week model.Week) string { return row.Show(week.Mean) }),
			table.Number("Candidate", func(week model.Week) string { return row.WeekCandidate(week).String() }),
			table.Number("Baseline vs avg", func(week model.Week) string { return row.WeekGap(week).Percent() }),
		}
		summary := fmt.Sprintf("%s · %s · %s · baseline %s",
			row.in.Name, row.Label(), row.IndexedMetric(), row.Baseline.Or(absent))
		blocks = append(blocks, md.Folded(summary, md.Table(columns, row.Series().Weeks())))
	}
	return titled("## Week by week\n\n_Baseline vs avg_ is (baseline − avg) / avg.", blocks)
}

func modelTables(current *review.Review) []md.Block {
	measuredOrChanged := func(r modelRow) bool { return r.N > 0 || r.final() != r.Baseline || r.in.Removes(r.Row) }
	var blocks []md.Block
	for _, m := range current.Models {
		rows := rowsWhere([]*review.ModelReview{m}, measuredOrChanged)
		summary := fmt.Sprintf("%s: %d of %d changed", m.Name, m.Tally.Changed, m.Tally.Rows)
		blocks = append(blocks, md.Folded(summary, md.Table(baselineColumns(m.Window), rows)))
	}
	return titled("## Baselines by model", append(blocks, ownChoices(current)))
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
