// Package signoff is the prompt that signs or skips a model.
package signoff

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Ask shows what a signature would vouch for, before it is given.
func Ask(editor screen.Editor, m *review.ModelReview) {
	signing := m.Unskipped()
	reason := widget.NewField(screen.ReasonLabel, "a note with the signature; needed to skip", "")
	describe := func(after *review.Review) string {
		return m.Name + ": " + explain.SignoffStory(after.Model(m.Name)) + "."
	}
	submit := func(makePatch func(review.Note) (review.Patch, error)) func() error {
		return func() error {
			patch, err := makePatch(editor.Note(reason.Value(), ""))
			if err == nil {
				editor.Commit(screen.Change{Patch: patch, Describe: describe})
			}
			return err
		}
	}
	choices := []widget.Choice{
		{Label: "Sign", Detail: readiness(signing, editor.Who()), Submit: submit(m.Sign)},
		{Label: "Skip", Detail: widget.Remark(skipping(m)), Submit: submit(m.Skip)},
	}
	if m.Answers.Signoff != (review.Signoff{}) {
		unsign := func(review.Note) (review.Patch, error) { return m.Unsign(), nil }
		given := widget.Remark(explain.SignoffStory(m))
		choices = append(choices, widget.Choice{Label: "Withdraw", Detail: given, Submit: submit(unsign)})
	}
	paragraphs := vouchedFor(signing)
	editor.Ask(&widget.Form{
		Title:   "Sign off " + m.Name,
		Intro:   paragraphs,
		Choices: choices,
		Fields:  []*widget.Field{reason},
	})
}

func skipping(m *review.ModelReview) string {
	isRegression := func(row *model.Row) bool { return row.Status == model.Regression }
	if slices.ContainsFunc(m.Rows, isRegression) {
		return "writes nothing; its regressions become known, with this reason"
	}
	return "none of its rows is written"
}

func vouchedFor(m *review.ModelReview) []string {
	changed := words.Count(m.Tally.Changed, "baseline")
	summary := fmt.Sprintf("%d of %d decided; %s would change.", m.Tally.Decided, m.Tally.Total, changed)
	if m.Tally.Total == 0 && len(m.Answers.Exclusions) > 0 {
		summary = "No row needs a decision, but leaving a build out is one, and so needs a sign-off."
	}
	if backtest := m.Backtest(); backtest.Runs > 0 {
		summary += fmt.Sprintf(" Of their %d runs in the window, %d meet the new value.", backtest.Runs, backtest.Met)
	}
	consequences := explain.Consequences(m)
	if m.Tally.Loosened == 0 && len(m.Where(m.KeepsRegression)) == 0 {
		summary += " Nothing is loosened, and no regression is kept."
	}
	const mostLines = 500
	if more := len(consequences) - mostLines; more > 0 {
		consequences = append(consequences[:mostLines], fmt.Sprintf("And %d more, which the PR body lists.", more))
	}
	return append([]string{summary}, consequences...)
}

// readiness says who would sign, or why nobody can yet.
func readiness(m *review.ModelReview, who string) func() widget.Line {
	if left := m.Tally.Undecided(); left > 0 {
		return func() widget.Line { return widget.Caution.Of("not yet: " + words.Count(left, "row") + " undecided") }
	}
	signer := "as " + who
	if len(m.Owners) > 0 && !m.OwnedBy(who) {
		signer += ", on behalf of " + strings.Join(m.Owners, ", ")
	}
	return widget.Remark(signer)
}
