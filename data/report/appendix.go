package report

import (
	"fmt"
	"slices"
	"strings"

	md "plumbline/data/markdown"
	"plumbline/model"
	"plumbline/model/words"
)

// hyphenated spells a range of days as vllm-omni's tables always have: "Jun 1-8".
func hyphenated(text string) string { return strings.ReplaceAll(text, "–", "-") }

func appendix(review *model.Review) []md.Block {
	notes := func(skipped bool) (lines []string) {
		for _, warning := range review.Warnings {
			if warning.Skipped == skipped {
				lines = append(lines, "- "+md.Text(warning.String()))
			}
		}
		return lines
	}
	dropped, skipped, others := droppedRuns(review), notes(true), notes(false)
	return slices.Concat(
		titled("## Not updated", notUpdated(review)),
		titled("## Runs and files that were not used", []md.Block{
			md.Folded(words.Count(len(dropped.Lines), "dropped run"), dropped),
			md.Folded(words.Count(review.SkippedFiles(), "skipped file"), md.Block{Lines: skipped}),
			md.Folded(words.Count(len(others), "other warning"), md.Block{Lines: others}),
		}),
		[]md.Block{md.Under("## Reproduce", md.Paragraph(md.Code(review.Command)))},
	)
}

// whyNotUpdated explains a row that keeps its number; "" for one that changes, or that an earlier section has.
func whyNotUpdated(sheet *model.Sheet, row *model.Row) string {
	decision := sheet.Decision(row)
	switch {
	case sheet.Final(row) != row.Baseline || sheet.Removes(row) || row.Status == model.Regression && decision.Made():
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
	return string(row.Status) + ": " + md.Text(row.Why())
}

// notUpdated gives one line to the metrics of a config that stay for the same reason.
func notUpdated(review *model.Review) []md.Block {
	var skipped md.Block
	table := md.Block{Open: md.Header("Model", "Config", "Metrics", "Why")}
	total := 0
	for _, sheet := range review.Sheets {
		if sheet.Standing() == model.Skipped {
			skipped.Lines = append(skipped.Lines, fmt.Sprintf("- %s was skipped, with %s and %s: %s", md.Text(sheet.Model),
				words.Count(sheet.Tally.Rows, "baseline"), words.Count(sheet.Tally.Regressions, "regression"), reason(sheet.Ledger.Signoff.Note)))
			continue
		}
		type cause struct{ label, why string }
		var causes []cause
		metrics := map[cause][]string{}
		for _, row := range sheet.Rows {
			key := cause{row.Label(), whyNotUpdated(sheet, row)}
			if key.why == "" {
				continue
			}
			if total++; metrics[key] == nil {
				causes = append(causes, key)
			}
			metrics[key] = append(metrics[key], row.IndexedMetric())
		}
		for _, key := range causes {
			table.Lines = append(table.Lines, md.Row(md.Text(sheet.Model), md.Text(key.label), md.Text(strings.Join(metrics[key], ", ")), key.why))
		}
	}
	return []md.Block{skipped, md.Folded(words.Count(total, "baseline")+" left as they are", table)}
}

// droppedRuns lists each run once, with the metrics that lost it.
func droppedRuns(review *model.Review) md.Block {
	type run struct {
		model, label string
		model.Drop
	}
	var runs []run
	metrics := map[run][]string{}
	for _, row := range review.Rows() {
		for _, track := range row.Tracks {
			for _, drop := range track.Drops {
				key := run{row.Model, row.Label(), drop}
				if metrics[key] == nil {
					runs = append(runs, key)
				}
				if !slices.Contains(metrics[key], row.Metric) {
					metrics[key] = append(metrics[key], row.Metric)
				}
			}
		}
	}
	block := md.Block{Open: md.Header("Date", "Build", "Model", "Config", "Metrics", "Reason", "File")}
	for _, r := range runs {
		block.Lines = append(block.Lines, md.Row(r.Night.Date.String(), md.Link(md.Text(r.Night.Build), review.Links.BuildURL(&r.Night)),
			md.Text(r.model), md.Text(r.label), md.Text(strings.Join(metrics[r], ", ")), md.Text(r.Reason), md.Text(r.File[strings.LastIndexByte(r.File, '/')+1:])))
	}
	return block
}
