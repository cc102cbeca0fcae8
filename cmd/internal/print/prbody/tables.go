package prbody

import (
	"fmt"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
	"plumbline/model/review"
	"plumbline/model/words"
)

const absent = "N/A"

// sparklines returns a function that draws a row's history, over the days that the items' rows share. A row may be nil.
func sparklines[T any](items []T, rowOf func(T) *model.Row) func(*model.Row) table.Cell {
	const cells = 12
	var rows []*model.Row
	for _, item := range items {
		if row := rowOf(item); row != nil {
			rows = append(rows, row)
		}
	}
	span := plot.SpanOf(rows, cells)
	return func(row *model.Row) table.Cell {
		if row == nil {
			return bars(span.Heading(), "")
		}
		return bars(span.Heading(), span.Sparkline(row))
	}
}

func rowOf(r review.ModelRow) *model.Row { return r.Row }

// bars sets a sparkline as code, with gaps that neither collapse nor wrap, so that those of a table line up.
func bars(heading, sparkline string) table.Cell {
	code := "`" + strings.ReplaceAll(sparkline, " ", "\u00a0") + "`"
	return table.Markup(heading, words.If(strings.TrimSpace(sparkline) != "", code))
}

// needsWeeks is true of the rows whose history a reviewer will ask about.
func needsWeeks(r review.ModelRow) bool { return r.In.Loosens(r.Row) || r.In.KeepsRegression(r.Row) }

// keptRegressions lists those that no incident explains.
func (b *body) keptRegressions() md.Block {
	all := model.Where(b.rows, func(r review.ModelRow) bool { return r.In.KeepsRegression(r.Row) })
	rows := model.Where(all, func(r review.ModelRow) bool { return !b.explained[r.ID] })
	besides := words.If(len(rows) < len(all), fmt.Sprintf("\n\nBesides the %d under _Incidents_:", len(all)-len(rows)))
	return md.Under("## Regressions whose baseline was kept"+besides, regressionTable(rows, true))
}

func regressionTable(rows []review.ModelRow, withReasons bool) md.Block {
	files := model.GroupBy(rows, func(r review.ModelRow) string { return r.File })
	models := model.GroupBy(rows, func(r review.ModelRow) [2]string { return [2]string{r.File, r.Model} })
	history := sparklines(rows, rowOf)
	return tableOf(rows, func(r review.ModelRow) table.Row {
		why := reason(r.Note().Reason, r.Note().Link)
		if r.Fate() == review.Undecided {
			why = "_undecided_"
		}
		return table.Row{
			table.Text("File", r.File),
			table.Text("Model", words.If(len(models) > len(files), r.Model)), // where the file does not tell
			table.Text("Config", r.Label()),
			table.Text("Metric", r.IndexedMetric()),
			table.Count("n", r.N),
			table.Number("Baseline before PR", r.Baseline.String()),
			table.Number("Average", r.RoundedMean().String()),
			table.Number("Candidate", r.Candidate.String()),
			table.Number("Current baseline", r.Final().Or("removed")),
			table.Markup("Reason", words.If(withReasons, why)),
			history(r.Row),
		}
	})
}

const weeklyLegend = "_Baseline vs avg_ is (baseline − avg) / avg."

// weekByWeek gives each row a table.
func weekByWeek(rows []review.ModelRow) (blocks []md.Block) {
	for _, r := range rows {
		title := fmt.Sprintf("%s · %s · %s · baseline %s", r.Model, r.Label(), r.IndexedMetric(), r.Baseline.Or(absent))
		weeks := tableOf(r.Series().Weeks(), func(w model.Week) table.Row {
			return table.Row{
				table.Text("Week", w.Monday.Week()),
				table.Count("n", w.N),
				table.Number("Weekly avg", r.Rule.Measurement(model.Some(w.Mean)).String()),
				table.Number("Candidate", r.WeekCandidate(w).String()),
				table.Number("Baseline vs avg", r.WeekGap(w).Percent()),
				bars("Builds", plot.Week(r.Row, w.Monday)),
			}
		})
		blocks = append(blocks, md.Under("**"+md.Cell(title)+"**", weeks))
	}
	return blocks
}

// weeklyTables gives each model one fold, for the rows that no incident explains.
func (b *body) weeklyTables() []md.Block {
	var folds []md.Block
	for _, m := range b.Models {
		rows := model.Where(b.Paired(m.Rows), func(r review.ModelRow) bool {
			return needsWeeks(r) && !b.explained[r.ID] && len(r.Series().Values) > 0
		})
		folds = append(folds, md.Folded(m.Name+": "+words.Count(len(rows), "row"), md.Together(weekByWeek(rows)...)))
	}
	return titled("## Week by week\n\n"+weeklyLegend, folds...)
}

func (b *body) modelTables() []md.Block {
	var blocks []md.Block
	for _, m := range b.Models {
		blocks = append(blocks, b.modelTable(m))
	}
	return titled("## Baselines by model", append(blocks, b.levels(), b.ownChoices())...)
}

// modelTable lists the rows that were measured or change. It only counts those that measure what they did in the
// review that set them, and that nobody decided on.
func (b *body) modelTable(m *review.ModelReview) md.Block {
	isAsBefore := func(row *model.Row) bool { return row.Trend == model.Same && !m.Decision(row).Made() }
	rows := b.Paired(m.Where(func(row *model.Row) bool {
		return m.SignoffState() != review.Skipped && !isAsBefore(row) && (row.N > 0 || m.Edits(row))
	}))
	summary := words.Join("; ",
		fmt.Sprintf("%s: %d of %d changed", m.Name, m.Tally.Changed, m.Tally.Rows),
		words.Nonzero(len(m.Where(isAsBefore)), "as before, and not listed"))
	// The heading has a hyphen, as in "Jun 1-8", where the rest of the body has a dash.
	average := strings.ReplaceAll(model.DateRange(m.Window.From, m.Window.To), "–", "-") + " average"
	history := sparklines(rows, rowOf)
	return md.Folded(summary, tableOf(rows, func(r review.ModelRow) table.Row {
		return table.Row{
			table.Text("Config", r.Label()),
			table.Text("Metric", r.IndexedMetric()),
			table.Number("Baseline before this PR", r.Baseline.Or(absent)),
			table.Number(average, r.RoundedMean().Or(absent)),
			table.Number("Updated baseline", final(r, absent)),
			table.Count("n", r.N),
			table.Number("CV%", r.CVPct.Fixed(1)+words.If(r.Has(model.Noisy), " ⚠")),
			history(r.Row),
		}
	}))
}

// final spells what the row's file will hold.
func final(r review.ModelRow, none string) string {
	return words.IfElse(r.Fate() == review.Removed, "removed", r.Final().Or(none))
}

// named begins a line about a row, in a table of several models.
func named(r review.ModelRow, cells ...table.Cell) table.Row {
	return append(table.Row{
		table.Text("Model", r.Model),
		table.Text("Config", r.Label()),
		table.Text("Metric", r.IndexedMetric()),
	}, cells...)
}

// levels lists the rows whose candidate comes from their current level.
func (b *body) levels() md.Block {
	rows := model.Where(b.rows, func(r review.ModelRow) bool { return r.Level != nil })
	summary := "Judged by the current level, and not the mean: " + words.Count(len(rows), "row")
	return md.Folded(summary, tableOf(rows, func(r review.ModelRow) table.Row {
		return named(r,
			table.Number("Window's mean", r.RoundedMean().String()),
			table.Text("Current level", explain.Level(r.Row)),
			table.Number("Candidate", r.Candidate.String()))
	}))
}

// ownChoices lists the changes, other than the loosened, that have a value or a reason of their owner's.
func (b *body) ownChoices() md.Block {
	rows := model.Where(b.rows, func(r review.ModelRow) bool {
		decision := r.Decision()
		isOwn := decision.Verb != review.Accept || decision.HasWords()
		return isOwn && (r.Fate() == review.Tightened || r.Fate() == review.Added)
	})
	summary := "Overrides, additions and reasons: " + words.Count(len(rows), "row")
	return md.Folded(summary, tableOf(rows, func(r review.ModelRow) table.Row {
		decision := r.Decision()
		return named(r,
			table.Text("Decision", decision.Summary()),
			table.Markup("Reason", reason(decision.Reason, decision.Link)),
			table.Markup("By", md.Name(decision.By)))
	}))
}
