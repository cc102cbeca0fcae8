package prbody

import (
	"fmt"
	"strconv"

	md "plumbline/data/render/markdown"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

const absent = "N/A"

// eachRow visits the rows of the models that are not skipped.
func eachRow(r *review.Review, visit func(*review.ModelReview, *model.Row)) {
	for _, m := range r.Models {
		for _, row := range m.Rows {
			if m.SignoffState() != review.Skipped {
				visit(m, row)
			}
		}
	}
}

func reason(note review.Note) string {
	return words.Join(" ", md.Cell(note.Reason), words.If(model.IsWebLink(note.Link), md.Link("tracking", note.Link)))
}

func assertion(ref *model.BaselineRef) string {
	switch {
	case ref.Disabled:
		return "no: disabled"
	case ref.Unasserted:
		return "no: not asserted"
	}
	return "**yes**"
}

func loosened(r *review.Review) md.Block {
	block := md.Block{Open: md.Header("Model", "Config", "Metric", "Before>", "After>", "Change>", "Asserted by a gate", "Reason", "By")}
	eachRow(r, func(m *review.ModelReview, row *model.Row) {
		if !m.Loosens(row) {
			return
		}
		final, decision := m.Final(row), m.Decision(row)
		why := reason(decision.Note)
		if why == "" {
			why = fmt.Sprintf("within the %s%% that the rule may relax", model.Spell(row.Rule.RelaxUpToPct))
		}
		block.Lines = append(block.Lines, md.Row(md.Cell(m.Name), md.Cell(row.Label()), md.Cell(row.IndexedMetric()), row.Baseline.Or(absent),
			final.Or("removed"), model.ChangePct(row.Baseline, final).Percent(), assertion(&row.BaselineRef), why, md.Name(decision.By)))
	})
	return md.Under("## Loosened and removed", block)
}

func keptRegressions(r *review.Review) md.Block {
	columns := []string{"File", "Config", "Metric", "n>", "Baseline before PR>", "Average>", "Candidate>", "Current baseline>"}
	remark := func(m *review.ModelReview, row *model.Row) string {
		return reason(m.Decision(row).Note) + words.If(m.Undecided(row), "_undecided_")
	}
	annotated := false
	eachRow(r, func(m *review.ModelReview, row *model.Row) {
		annotated = annotated || m.KeepsRegression(row) && remark(m, row) != ""
	})
	if annotated {
		columns = append(columns, "Reason")
	}
	block := md.Block{Open: md.Header(columns...)}
	eachRow(r, func(m *review.ModelReview, row *model.Row) {
		if m.KeepsRegression(row) {
			cells := []string{md.Cell(row.File), md.Cell(row.Label()), md.Cell(row.IndexedMetric()), strconv.Itoa(row.N),
				row.Baseline.String(), row.RoundedMean().String(), row.Candidate.String(), m.Final(row).String(), remark(m, row)}
			block.Lines = append(block.Lines, md.Row(cells[:len(columns)]...))
		}
	})
	return md.Under("## Regressions whose baseline was kept", block)
}

func leftOut(r *review.Review) md.Block {
	block := md.Block{Open: md.Header("Model", "Rows", "Builds or dates", "Reason", "By")}
	for _, m := range r.Models {
		for _, exclusion := range m.Answers.Exclusions {
			block.Lines = append(block.Lines, md.Row(md.Cell(m.Name), md.Cell(explain.ExcludedRows(m, exclusion)), md.Cell(exclusion.What()), reason(exclusion.Note), md.Name(exclusion.By)))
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

func weeklyTables(r *review.Review) []md.Block {
	var blocks []md.Block
	eachRow(r, func(m *review.ModelReview, row *model.Row) {
		if !m.Loosens(row) && !m.KeepsRegression(row) {
			return
		}
		block := md.Block{Open: md.Header("Week", "n>", "Weekly avg>", "Candidate>", "Baseline vs avg>")}
		for _, week := range row.Series().Weeks() {
			block.Lines = append(block.Lines, md.Row(week.Monday.Week(), strconv.Itoa(week.N), row.Show(week.Mean),
				row.WeekCandidate(week).String(), row.WeekGap(week).Percent()))
		}
		blocks = append(blocks, md.Folded(fmt.Sprintf("%s · %s · %s · baseline %s", m.Name, row.Label(), row.IndexedMetric(), row.Baseline.Or(absent)), block))
	})
	return titled("## Week by week\n\n_Baseline vs avg_ is (baseline − avg) / avg.", blocks)
}

func modelTables(r *review.Review) []md.Block {
	var blocks []md.Block
	for _, m := range r.Models {
		average := m.Window.Dates() + " average>"
		block := md.Block{Open: md.Header("Config", "Metric", "Baseline before this PR>", hyphenated(average), "Updated baseline>", "n>", "CV%>")}
		for _, row := range m.Rows {
			final := m.Final(row)
			if m.SignoffState() == review.Skipped || row.N == 0 && final == row.Baseline && !m.Removes(row) {
				continue
			}
			updated := final.Or(absent)
			if m.Removes(row) {
				updated = "removed"
			}
			block.Lines = append(block.Lines, md.Row(md.Cell(row.Label()), md.Cell(row.IndexedMetric()), row.Baseline.Or(absent),
				row.RoundedMean().Or(absent), updated, strconv.Itoa(row.N), row.CVPct.Fixed(1)+words.If(row.Has(model.Noisy), " ⚠")))
		}
		blocks = append(blocks, md.Folded(fmt.Sprintf("%s: %d of %d changed", m.Name, m.Tally.Changed, m.Tally.Rows), block))
	}
	return titled("## Baselines by model", append(blocks, ownChoices(r)))
}

// ownChoices lists the changes, other than the loosened, that have a value or a reason of their owner's.
func ownChoices(r *review.Review) md.Block {
	block := md.Block{Open: md.Header("Model", "Config", "Metric", "Decision", "Reason", "By")}
	eachRow(r, func(m *review.ModelReview, row *model.Row) {
		d := m.Decision(row)
		if m.Final(row) != row.Baseline && !m.Loosens(row) && (d.Verb != review.Accept || reason(d.Note) != "") {
			block.Lines = append(block.Lines, md.Row(md.Cell(m.Name), md.Cell(row.Label()), md.Cell(row.IndexedMetric()), d.Summary(), reason(d.Note), md.Name(d.By)))
		}
	})
	return md.Folded("Overrides, additions and reasons: "+words.Count(len(block.Lines), "row"), block)
}
