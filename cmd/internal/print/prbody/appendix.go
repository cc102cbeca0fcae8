package prbody

import (
	"fmt"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

func (b *body) signoffs() md.Block {
	return md.Under("## Sign-offs", md.List(words.Each(b.Models, signoffLine)...))
}

// signoffLine mentions a listed owner, and names anybody else without notifying them.
func signoffLine(m *review.ModelReview) string {
	signoff, name, owners := m.Answers.Signoff, md.Text(m.Name), mentions(m.Owners)
	signer := md.Name(signoff.By)
	for _, owner := range m.Owners {
		if review.SamePerson(owner, signoff.By) {
			signer = md.Mention(owner)
		}
	}
	signer += words.If(m.OnBehalf(), " on behalf of "+owners)
	note := words.If(signoff.Reason != "", "("+md.Text(signoff.Reason)+")")
	switch m.SignoffState() {
	case review.NotNeeded:
		return ""
	case review.Signed:
		return words.Join(" ", "🆗", name, signer, note)
	case review.Skipped:
		return words.Join(" ", "NA", name, note, "skipped by", signer)
	case review.NoRuns:
		return words.Join(" ", "⚠", name, owners, "has no valid run in the window")
	case review.NoBaselines:
		return words.Join(" ", "⚠", name, owners, "is measured, and has no baselines")
	case review.Stale:
		return words.Join(" ", "⏳", name, owners, "pending: the sign-off by", md.Name(signoff.By), "is stale")
	}
	return words.Join(" ", "⏳", name, owners, "pending")
}

func (b *body) leftOut() md.Block {
	var t table.Table
	for _, m := range b.Models {
		for _, exclusion := range m.Answers.Exclusions {
			t.Rows = append(t.Rows, table.Row{
				table.Text("Model", m.Name),
				table.Text("Rows", explain.ExcludedRows(m, exclusion)),
				table.Text("Builds or dates", explain.LeftOut(m, exclusion)),
				table.Markup("Reason", reason(exclusion.Reason, exclusion.Link)),
				table.Markup("By", md.Name(exclusion.By)),
			})
		}
	}
	return md.Under("## Builds left out", t.Block())
}

// remark is why a row was not updated, or lost the run of a build.
type remark struct {
	cause
	metric, build string
}

type cause struct{ model, config, why string } // why is markdown

// byCause gives one line to the metrics of a config that share a cause. It counts the builds that each line names.
func byCause(heading string, remarks []remark) (block md.Block, runs int) {
	block = tableOf(model.GroupBy(remarks, func(r remark) cause { return r.cause }), func(same []remark) table.Row {
		metrics := words.Distinct(words.Each(same, func(r remark) string { return r.metric }))
		builds := words.Distinct(words.Each(same, func(r remark) string { return r.build }))
		runs += len(builds)
		return table.Row{
			table.Text("Model", same[0].model),
			table.Text("Config", same[0].config),
			table.Text("Metrics", strings.Join(metrics, ", ")),
			table.Text("When", strings.Join(builds, ", ")),
			table.Markup(heading, same[0].why),
		}
	})
	return block, runs
}

func (b *body) notUpdated() []md.Block {
	var skipped []string
	var kept []remark
	for _, m := range b.Models {
		if signoff := m.Answers.Signoff; m.SignoffState() == review.Skipped {
			skipped = append(skipped, fmt.Sprintf("%s was skipped, with %s and %s: %s", md.Text(m.Name),
				words.Count(m.Tally.Rows, "baseline"), words.Count(m.Tally.Regressions, "regression"),
				reason(signoff.Reason, signoff.Link)))
			continue
		}
		for _, row := range m.Rows {
			if why := whyNotUpdated(m, row); why != "" {
				kept = append(kept, remark{cause: cause{m.Name, row.Label(), why}, metric: row.IndexedMetric()})
			}
		}
	}
	block, _ := byCause("Why", kept)
	return []md.Block{md.List(skipped...), md.Folded(words.Count(len(kept), "baseline")+" kept", block)}
}

// whyNotUpdated explains a row that keeps its number; "" for one that changes, or that is told or counted above.
func whyNotUpdated(m *review.ModelReview, row *model.Row) string {
	switch decision := m.Decision(row); {
	case m.Edits(row) || row.Status == model.Regression:
		return ""
	case decision.Made():
		why := reason(decision.Reason, decision.Link)
		return words.Join(": ", decision.Verb.Past()+" by "+md.Name(decision.By), why)
	case row.Status.Awaits():
		return "undecided"
	case row.Trend == model.Same:
		return ""
	case row.Status == model.Keep:
		return "keep: the candidate is no stricter"
	case row.Status == model.NoData && len(row.Drops()) == 0:
		return "no-data: no run in the window" + words.If(row.Disabled, " (disabled)")
	}
	return string(row.Status) + ": " + md.Text(explain.Why(row))
}

func (b *body) notUsed() []md.Block {
	var drops []remark
	for _, r := range b.rows {
		for _, series := range r.AllSeries {
			for _, drop := range series.Drops {
				why := cause{r.Model, r.Label(), md.Cell(drop.Reason)}
				drops = append(drops, remark{why, r.Metric, drop.Build.String()})
			}
		}
	}
	dropped, runs := byCause("Reason", drops)
	var skipped, others []string
	for _, warning := range b.Warnings {
		if warning.Skipped {
			skipped = append(skipped, md.Text(warning.String()))
		} else {
			others = append(others, md.Text(warning.String()))
		}
	}
	return []md.Block{
		md.Folded(words.Count(runs, "dropped run"), dropped),
		md.Folded(words.Count(b.SkippedFiles(), "skipped file"), md.List(skipped...)),
		md.Folded(words.Count(len(others), "other warning"), md.List(others...)),
	}
}

// reproduce gives the commands that work the candidates out again. The review tells them which builds to leave out.
func (b *body) reproduce() []md.Block {
	code := func(command string) string { return md.Code(command + " --review " + words.ShellQuote(b.Dir)) }
	blocks := []md.Block{md.Paragraph(code(b.Command))}
	for _, m := range b.Models {
		if m.Command != "" {
			blocks = append(blocks, md.Paragraph("For "+md.Text(m.Name)+":\n\n"+code(m.Command)))
		}
	}
	return blocks
}
