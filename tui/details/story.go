package details

import (
	"cmp"
	"fmt"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// story says how the row stands, and what else bears on it, the most important first.
func story(r *review.Review, row *model.Row, width int) (paragraphs [][]widget.Line) {
	m := r.Model(row.Model)
	add := func(look widget.Style, text string) {
		if text != "" {
			paragraphs = append(paragraphs, look.Wrap(text, width))
		}
	}
	if row.Candidate.Known {
		headline := cmp.Or(explain.ChangeOf(row).Sentence, explain.Why(row))
		add(widget.NewsLooks[row.News()].Style&^widget.Faint|widget.Bold, headline)
	} else {
		add(widget.Bold, explain.Why(row))
	}
	add(widget.Accent, explain.KnownRemark(r.Known, row))
	if m.Reopened(row).Made() {
		add(widget.Caution, explain.Remark(r, row))
	}
	for _, flag := range explain.Telling(m.OpenFlags(row)) {
		add(widget.Caution, "⚠ "+explain.Concern(row, flag))
	}
	add(widget.Plain, explain.Values(row))
	if commits := explain.RowCommits(r.Commits, row); commits != "" {
		add(widget.Plain, commits+"; t has more.")
	}
	if row.Previous != nil && row.Previous.Reason != "" {
		add(widget.Faint, "last review: "+explain.Previous(row.Previous))
	}
	if row.N > 0 && (row.N < row.Window.BuildDays() || len(row.AllSeries) > 1) {
		add(widget.Faint, explain.Coverage(row))
	}
	return paragraphs
}

// nextStep says what was decided, or else what accepting would write.
func nextStep(r *review.Review, row *model.Row, width int) []widget.Line {
	if decision := r.Model(row.Model).Decision(row); decision.Made() {
		text := words.Join(": ", decision.Summary()+" by "+decision.By, decision.Words())
		if decision.Value.Known && decision.Value != row.Baseline {
			text += ". That " + writes(row, decision.Value)
		}
		return widget.Accent.Wrap(text, width)
	}
	baseline := cmp.Or(row.Spell(row.Baseline), "null")
	accepting := func(effect string) []widget.Line { return widget.Keyed("a", widget.Plain, effect).Wrap(width) }
	switch {
	case r.KnownRegression(row) != nil:
		return accepting("or A keeps the baseline " + baseline + ", with this reason.")
	case row.Status == model.Regression:
		return accepting("keeps the baseline " + baseline + ". T tracks the regression; o writes another.")
	case row.Status.Awaits():
		return accepting(writes(row, row.Proposed))
	case row.Status == model.Unmet:
		return widget.Plain.Wrap("Nothing to decide: the baseline "+baseline+" is a goal, still unmet.", width)
	}
	return widget.Plain.Wrap("Nothing to decide: the rule keeps the baseline "+baseline+".", width)
}

func writes(row *model.Row, value model.Number) string {
	text := fmt.Sprintf("writes %s → %s, which %s", row.Baseline.Or("none"), value, row.Effect(value))
	return words.Join("; ", text, explain.Backtest(row, value)) + "."
}

// rule says how the rule came to its verdict, and on how much evidence.
func rule(row *model.Row) []string {
	paragraphs := []string{explain.Why(row)}
	if row.CI95.Known {
		paragraphs = append(paragraphs, explain.Coverage(row)+" · 95% interval ±"+row.Short(row.CI95))
	}
	if row.Previous != nil {
		paragraphs = append(paragraphs, "Last review: "+explain.Previous(row.Previous))
	}
	return paragraphs
}
