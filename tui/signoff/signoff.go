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
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// Ask shows what a signature would vouch for, before it is given.
func Ask(sh *shell.Shell, m *review.ModelReview) {
	signing := m.Unskipped()
	form := &widget.Form{Title: "Sign off " + m.Name, Intro: vouchedFor(signing)}
	reason := form.AddField(shell.ReasonLabel, "a note with the signature; needed to skip", "")
	committing := func(makePatch func(review.Note) (review.Patch, error)) func() {
		change := shell.Change{
			Patch: func(*review.Review) (review.Patch, error) { return makePatch(sh.Note(reason.Value(), "")) },
			Describe: func(_, after *review.Review) string {
				return m.Name + ": " + explain.SignoffStory(after.Model(m.Name)) + "."
			},
		}
		return func() { sh.Commit(change) }
	}
	form.Choices = []widget.Choice{{Label: "Sign", Detail: readiness(signing, sh.Who), Submit: committing(m.Sign)}}
	skipping := "none of its rows is written"
	if slices.ContainsFunc(m.Rows, func(row *model.Row) bool { return row.Status == model.Regression }) {
		skipping = "writes nothing; its regressions become known, with this reason"
	}
	form.Offer("Skip", skipping, committing(m.Skip))
	if m.Answers.Signoff != (review.Signoff{}) {
		unsign := func(review.Note) (review.Patch, error) { return m.Unsign(), nil }
		form.Offer("Withdraw", explain.SignoffStory(m), committing(unsign))
	}
	sh.Ask(form)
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
func readiness(m *review.ModelReview, who string) widget.Line {
	if left := m.Tally.Undecided(); left > 0 {
		return widget.Caution.Of("not yet: " + words.Count(left, "row") + " undecided")
	}
	if len(m.Owners) > 0 && !m.OwnedBy(who) {
		who += ", on behalf of " + strings.Join(m.Owners, ", ")
	}
	return widget.Faint.Of("as " + who)
}
