package prbody

import (
	"fmt"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

func appendix(current *review.Review) []md.Block {
	notes := func(skipped bool) (lines []string) {
		for _, warning := range current.Warnings {
			if warning.Skipped == skipped {
				lines = append(lines, "- "+md.Text(warning.String()))
			}
		}
		return lines
	}
	dropped, runs := droppedRuns(current)
	skipped, others := notes(true), notes(false)
	return slices.Concat(
		titled("## Not updated", notUpdated(current)),
		titled("## Runs and files that were not used", []md.Block{
			md.Folded(words.Count(runs, "dropped run"), dropped),
			md.Folded(words.Count(current.SkippedFiles(), "skipped file"), md.Block{Lines: skipped}),
			md.Folded(words.Count(len(others), "other warning"), md.Block{Lines: others}),
		}),
		titled("## Reproduce", reproduce(current)),
	)
}

// reproduce gives the commands that work the candidates out again. The review tells them which builds to leave out.
func reproduce(current *review.Review) []md.Block {
	code := func(command string) string { return md.Code(command + " --review " + words.ShellQuote(current.Dir)) }
	blocks := []md.Block{md.Paragraph(code(current.Command))}
	for _, m := range current.Models {
		if m.Command != "" {
			blocks = append(blocks, md.Paragraph("For "+md.Text(m.Name)+":\n\n"+code(m.Command)))
		}
	}
	return blocks
}

// whyNotUpdated explains a row that keeps its number; "" for one that changes, or that is told or counted above.
func whyNotUpdated(m *review.ModelReview, row *model.Row) string {
	decision := m.Decision(row)
	switch {
	case m.Edits(row) || row.Status == model.Regression:
		return ""
	case decision.Made():
		return words.Join(": ", decision.Verb.Past()+" by "+md.Name(decision.By), reason(decision.Note))
	case row.Status.Awaits():
		return "undecided"
	case row.Trend == model.Same:
		return ""
	case row.Status == model.Keep:
		return "keep: the candidate is no stricter"
	case row.Status == model.NoData && len(row.Drops()) == 0:
		if row.Disabled {
			return "no-data: no run in the window (disabled)"
		}
		return "no-data: no run in the window"
	}
	return string(row.Status) + ": " + md.Text(explain.Why(row))
}

// cause is why some metrics of one config were not updated, or lost runs.
type cause struct{ model, config, why string }

// group is the metrics, and the builds, that share a cause.
type group struct {
	cause
	metrics, builds []string
}

// groups keeps its groups in the order in which their causes first appear.
type groups struct {
	list    []*group
	byCause map[cause]*group
}

func (g *groups) of(key cause) *group {
	if g.byCause == nil {
		g.byCause = map[cause]*group{}
	}
	if g.byCause[key] == nil {
		g.byCause[key] = &group{cause: key}
		g.list = append(g.list, g.byCause[key])
	}
	return g.byCause[key]
}

var notUpdatedColumns = table.Columns[*group]{
	table.Text("Model", func(g *group) string { return md.Text(g.model) }),
	table.Text("Config", func(g *group) string { return md.Text(g.config) }),
	table.Text("Metrics", func(g *group) string { return md.Text(strings.Join(g.metrics, ", ")) }),
	table.Text("Why", func(g *group) string { return g.why }),
}

// notUpdated gives one line to the metrics of a config that are kept for the same reason.
func notUpdated(current *review.Review) []md.Block {
	var skipped md.Block
	var unchanged groups
	total := 0
	for _, m := range current.Models {
		if m.SignoffState() == review.Skipped {
			skipped.Lines = append(skipped.Lines, skippedModel(m))
			continue
		}
		for _, row := range m.Rows {
			if why := whyNotUpdated(m, row); why != "" {
				same := unchanged.of(cause{model: m.Name, config: row.Label(), why: why})
				same.metrics = append(same.metrics, row.IndexedMetric())
				total++
			}
		}
	}
	summary := words.Count(total, "baseline") + " kept"
	return []md.Block{skipped, md.Folded(summary, md.Table(notUpdatedColumns, unchanged.list))}
}

func skippedModel(m *review.ModelReview) string {
	baselines := words.Count(m.Tally.Rows, "baseline")
	regressions := words.Count(m.Tally.Regressions, "regression")
	why := reason(m.Answers.Signoff.Note)
	return fmt.Sprintf("- %s was skipped, with %s and %s: %s", md.Text(m.Name), baselines, regressions, why)
}

var droppedColumns = table.Columns[*group]{
	table.Text("Model", func(g *group) string { return md.Cell(g.model) }),
	table.Text("Config", func(g *group) string { return md.Cell(g.config) }),
	table.Text("Metrics", func(g *group) string { return md.Cell(strings.Join(g.metrics, ", ")) }),
	table.Text("When", func(g *group) string { return md.Cell(strings.Join(g.builds, ", ")) }),
	table.Text("Reason", func(g *group) string { return md.Cell(g.why) }),
}

// droppedRuns gives one line to the runs of a config that were dropped for one reason, and counts the runs.
func droppedRuns(current *review.Review) (block md.Block, runs int) {
	var dropped groups
	for _, row := range current.Rows() {
		for _, series := range row.AllSeries {
			for _, drop := range series.Drops {
				same := dropped.of(cause{model: row.Model, config: row.Label(), why: drop.Reason})
				if !slices.Contains(same.metrics, row.Metric) {
					same.metrics = append(same.metrics, row.Metric)
				}
				if build := drop.Build.String(); !slices.Contains(same.builds, build) {
					same.builds = append(same.builds, build)
					runs++
				}
			}
		}
	}
	return md.Table(droppedColumns, dropped.list), runs
}
