package report

import (
	"fmt"
	"strconv"

	md "plumbline/data/markdown"
	"plumbline/model"
	"plumbline/model/words"
)

const absent = "N/A"

// eachRow visits the rows of the models that are not skipped.
func eachRow(review *model.Review, visit func(*model.Sheet, *model.Row)) {
	for _, sheet := range review.Sheets {
		for _, row := range sheet.Rows {
			if sheet.Standing() != model.Skipped {
				visit(sheet, row)
			}
		}
	}
}

func reason(note model.Note) string {
	return words.Join(" ", md.Cell(note.Reason), words.If(model.IsWebLink(note.Link), md.Link("tracking", note.Link)))
}

func assertion(slot *model.Slot) string {
	switch {
	case slot.Disabled:
		return "no: disabled"
	case slot.Unasserted:
		return "no: not asserted"
	}
	return "**yes**"
}

func loosened(review *model.Review) md.Block {
	block := md.Block{Open: md.Header("Model", "Config", "Metric", "Before>", "After>", "Change>", "Asserted by a gate", "Reason", "By")}
	eachRow(review, func(sheet *model.Sheet, row *model.Row) {
		if !sheet.Loosens(row) {
			return
		}
		final, decision := sheet.Final(row), sheet.Decision(row)
		why := reason(decision.Note)
		if why == "" {
			why = fmt.Sprintf("within the %s%% that the rule may relax", model.Spell(row.Rule.RelaxUpToPct))
		}
		block.Lines = append(block.Lines, md.Row(md.Cell(sheet.Model), md.Cell(row.Label()), md.Cell(row.IndexedMetric()), row.Baseline.Or(absent),
			final.Or("removed"), model.ChangePct(row.Baseline, final).Percent(), assertion(&row.Slot), why, md.Name(decision.By)))
	})
	return md.Under("## Loosened and removed", block)
}

func keptRegressions(review *model.Review) md.Block {
	columns := []string{"File", "Config", "Metric", "n>", "Baseline before PR>", "Average>", "Candidate>", "Current baseline>"}
	remark := func(sheet *model.Sheet, row *model.Row) string {
		return reason(sheet.Decision(row).Note) + words.If(sheet.Undecided(row), "_undecided_")
	}
	annotated := false
	eachRow(review, func(sheet *model.Sheet, row *model.Row) {
		annotated = annotated || sheet.KeepsRegression(row) && remark(sheet, row) != ""
	})
	if annotated {
		columns = append(columns, "Reason")
	}
	block := md.Block{Open: md.Header(columns...)}
	eachRow(review, func(sheet *model.Sheet, row *model.Row) {
		if sheet.KeepsRegression(row) {
			cells := []string{md.Cell(row.File), md.Cell(row.Label()), md.Cell(row.IndexedMetric()), strconv.Itoa(row.N),
				row.Baseline.String(), row.RoundedMean().String(), row.Candidate.String(), sheet.Final(row).String(), remark(sheet, row)}
			block.Lines = append(block.Lines, md.Row(cells[:len(columns)]...))
		}
	})
	return md.Under("## Regressions whose baseline was kept", block)
}

func leftOut(review *model.Review) md.Block {
	block := md.Block{Open: md.Header("Model", "Rows", "Builds or dates", "Reason", "By")}
	for _, sheet := range review.Sheets {
		for _, exclusion := range sheet.Ledger.Exclusions {
			block.Lines = append(block.Lines, md.Row(md.Cell(sheet.Model), md.Cell(sheet.Reach(exclusion)), md.Cell(exclusion.What()), reason(exclusion.Note), md.Name(exclusion.By)))
		}
	}
	return md.Under("## Nights left out", block)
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

func weeklyTables(review *model.Review) []md.Block {
	var blocks []md.Block
	eachRow(review, func(sheet *model.Sheet, row *model.Row) {
		if !sheet.Loosens(row) && !sheet.KeepsRegression(row) {
			return
		}
		block := md.Block{Open: md.Header("Week", "n>", "Weekly avg>", "Candidate>", "Baseline vs avg>")}
		for _, week := range row.Track().Weeks() {
			block.Lines = append(block.Lines, md.Row(week.Monday.Week(), strconv.Itoa(week.N), row.Show(week.Mean),
				row.WeekCandidate(week).String(), row.WeekGap(week).Percent()))
		}
		blocks = append(blocks, md.Folded(fmt.Sprintf("%s · %s · %s · baseline %s", sheet.Model, row.Label(), row.IndexedMetric(), row.Baseline.Or(absent)), block))
	})
	return titled("## Week by week\n\n_Baseline vs avg_ is (baseline − avg) / avg.", blocks)
}

func modelTables(review *model.Review) []md.Block {
	var blocks []md.Block
	for _, sheet := range review.Sheets {
		average := sheet.Window.Dates() + " average>"
		block := md.Block{Open: md.Header("Config", "Metric", "Baseline before this PR>", hyphenated(average), "Updated baseline>", "n>", "CV%>")}
		for _, row := range sheet.Rows {
			final := sheet.Final(row)
			if sheet.Standing() == model.Skipped || row.N == 0 && final == row.Baseline && !sheet.Removes(row) {
				continue
			}
			updated := final.Or(absent)
			if sheet.Removes(row) {
				updated = "removed"
			}
			block.Lines = append(block.Lines, md.Row(md.Cell(row.Label()), md.Cell(row.IndexedMetric()), row.Baseline.Or(absent),
				row.RoundedMean().Or(absent), updated, strconv.Itoa(row.N), row.CVPct.Fixed(1)+words.If(row.Has(model.Noisy), " ⚠")))
		}
		blocks = append(blocks, md.Folded(fmt.Sprintf("%s: %d of %d changed", sheet.Model, sheet.Tally.Changed, sheet.Tally.Rows), block))
	}
	return titled("## Baselines by model", append(blocks, ownChoices(review)))
}

// ownChoices lists the changes, other than the loosened, that have a value or a reason of their owner's.
func ownChoices(review *model.Review) md.Block {
	block := md.Block{Open: md.Header("Model", "Config", "Metric", "Decision", "Reason", "By")}
	eachRow(review, func(sheet *model.Sheet, row *model.Row) {
		d := sheet.Decision(row)
		if sheet.Final(row) != row.Baseline && !sheet.Loosens(row) && (d.Verb != model.Accept || reason(d.Note) != "") {
			block.Lines = append(block.Lines, md.Row(md.Cell(sheet.Model), md.Cell(row.Label()), md.Cell(row.IndexedMetric()), d.Deed(), reason(d.Note), md.Name(d.By)))
		}
	})
	return md.Folded("Overrides, additions and reasons: "+words.Count(len(block.Lines), "row"), block)
}
