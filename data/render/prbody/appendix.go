package prbody

import (
	"fmt"
	"slices"
	"strings"

	md "plumbline/data/render/markdown"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// hyphenated spells a range of days as vllm-omni's tables always have: "Jun 1-8".
func hyphenated(text string) string { return strings.ReplaceAll(text, "–", "-") }

func appendix(r *review.Review) []md.Block {
	notes := func(skipped bool) (lines []string) {
		for _, warning := range r.Warnings {
			if warning.Skipped == skipped {
				lines = append(lines, "- "+md.Text(warning.String()))
			}
		}
		return lines
	}
	dropped, runs := droppedRuns(r)
	skipped, others := notes(true), notes(false)
	return slices.Concat(
		titled("## Not updated", notUpdated(r)),
		titled("## Runs and files that were not used", []md.Block{
			md.Folded(words.Count(runs, "dropped run"), dropped),
			md.Folded(words.Count(r.SkippedFiles(), "skipped file"), md.Block{Lines: skipped}),
			md.Folded(words.Count(len(others), "other warning"), md.Block{Lines: others}),
		}),
		[]md.Block{md.Under("## Reproduce", md.Paragraph(md.Code(r.Command)))},
	)
}

// whyNotUpdated explains a row that keeps its number; "" for one that changes, or that an earlier section has.
func whyNotUpdated(m *review.ModelReview, row *model.Row) string {
	decision := m.Decision(row)
	switch {
	case m.Final(row) != row.Baseline || m.Removes(row) || row.Status == model.Regression:
		return ""
	case decision.Made():
		return words.Join(": ", decision.Verb.Past()+" by "+md.Name(decision.By), reason(decision.Note))
	case row.Status.Awaits():
		return "undecided"
	case row.Status == model.Keep:
		return "keep: the candidate is no stricter"
	case row.Status == model.NoData && len(row.Drops()) == 0:
		return "no-data: no run in the window" + words.If(row.Disabled, " (disabled)")
	}
	return string(row.Status) + ": " + md.Text(explain.Why(row))
}

// notUpdated gives one line to the metrics of a config that stay for the same reason.
func notUpdated(r *review.Review) []md.Block {
	var skipped md.Block
	table := md.Block{Open: md.Header("Model", "Config", "Metrics", "Why")}
	total := 0
	for _, m := range r.Models {
		if m.SignoffState() == review.Skipped {
			skipped.Lines = append(skipped.Lines, fmt.Sprintf("- %s was skipped, with %s and %s: %s", md.Text(m.Name),
				words.Count(m.Tally.Rows, "baseline"), words.Count(m.Tally.Regressions, "regression"), reason(m.Answers.Signoff.Note)))
			continue
		}
		type cause struct{ label, why string }
		var causes []cause
		metrics := map[cause][]string{}
		for _, row := range m.Rows {
			key := cause{row.Label(), whyNotUpdated(m, row)}
			if key.why == "" {
				continue
			}
			if total++; metrics[key] == nil {
				causes = append(causes, key)
			}
			metrics[key] = append(metrics[key], row.IndexedMetric())
		}
		for _, key := range causes {
			table.Lines = append(table.Lines, md.Row(md.Text(m.Name), md.Text(key.label), md.Text(strings.Join(metrics[key], ", ")), key.why))
		}
	}
	return []md.Block{skipped, md.Folded(words.Count(total, "baseline")+" left as they are", table)}
}

// droppedRuns gives one line to the runs of a config that were dropped for one reason, and counts the runs.
func droppedRuns(r *review.Review) (block md.Block, runs int) {
	type cause struct{ model, label, reason string }
	type loss struct{ metrics, nights []string }
	var causes []cause
	losses := map[cause]*loss{}
	once := func(list []string, item string) []string {
		if slices.Contains(list, item) {
			return list
		}
		return append(list, item)
	}
	for _, row := range r.Rows() {
		for _, series := range row.AllSeries {
			for _, drop := range series.Drops {
				key := cause{row.Model, row.Label(), drop.Reason}
				if losses[key] == nil {
					causes, losses[key] = append(causes, key), &loss{}
				}
				losses[key].metrics, losses[key].nights = once(losses[key].metrics, row.Metric), once(losses[key].nights, drop.Build.String())
			}
		}
	}
	block.Open = md.Header("Model", "Config", "Metrics", "When", "Reason")
	for _, key := range causes {
		lost := losses[key]
		runs += len(lost.nights)
		block.Lines = append(block.Lines, md.Row(md.Cell(key.model), md.Cell(key.label), md.Cell(strings.Join(lost.metrics, ", ")), md.Cell(strings.Join(lost.nights, ", ")), md.Cell(key.reason)))
	}
	return block, runs
}
