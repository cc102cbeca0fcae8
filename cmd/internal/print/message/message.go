// Package message words the outcomes of the use cases that change something, a line at a time.
package message

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/cmd/internal/app"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Started says where a review was started, what it holds, and how to go on.
func Started(outcome app.Started) []string {
	headline := "Started the review in " + outcome.Dir
	if outcome.Existed {
		headline = "The review in " + outcome.Dir + " is already started, with this very evidence."
	}
	open := "plumbline" + words.If(!outcome.Current, " --review "+words.ShellQuote(outcome.Dir))
	next := fmt.Sprintf("Next: `%s` opens it; `%[1]s status` and `%[1]s decide` work without the screen.", open)
	return []string{headline, explain.Summary(outcome.Review), next}
}

// Refreshed says what new evidence did to a review and its decisions.
func Refreshed(outcome app.Refreshed) []string {
	lines := []string{"Refreshed the review in " + outcome.Dir, explain.Summary(outcome.Review)}
	for _, m := range outcome.OwnWindow {
		lines = append(lines, m.Name+" now has the window "+m.Window.Dates()+".")
	}
	for _, name := range outcome.KeptRuns {
		lines = append(lines, fmt.Sprintf("%s keeps the runs that it had; `--refresh --model %s` replaces them.",
			name, words.ShellQuote(name)))
	}
	changes := outcome.Changes
	counts := fmt.Sprintf("Kept %s and reopened %d; %s new, %d gone.", words.Count(changes.Kept, "decision"),
		len(changes.Reopened), words.Count(changes.NewRows, "row"), changes.GoneRows)
	counts = words.If(changes.Unchanged, "Nothing in the window changed. ") + counts
	return slices.Concat(lines, []string{counts}, withdrawn(outcome),
		prefixed("  reopened: ", changes.Reopened),
		prefixed("  decided, but no longer in the files: ", changes.Orphaned),
		prefixed("  sign-off now stale: ", changes.NowStale))
}

// Applied says which files were edited.
func Applied(edits app.Edits) []string {
	if len(edits.Files) == 0 {
		return []string{"The baseline files already hold what was decided."}
	}
	headline := "Wrote " + words.Count(edits.Numbers, "number") + " in " + words.Count(len(edits.Files), "file") + ":"
	return append([]string{headline}, prefixed("  ", edits.Files)...)
}

// Published says which files were edited, where the PR body is, and what somebody else had changed.
func Published(outcome app.Published) []string {
	body := "Wrote the PR body:"
	if len(outcome.BodyFiles) > 1 {
		body = "Wrote the PR body, and its continuations for comments:"
	}
	return slices.Concat(Applied(outcome.Edits), []string{body},
		prefixed("  ", outcome.BodyFiles), prefixed("warning: ", outcome.Cautions))
}

// Outstanding says what is still undecided, and who has yet to sign.
func Outstanding(r *review.Review) []string {
	var lines, models []string
	for _, m := range r.Models {
		if m.HasWork() {
			models = append(models, fmt.Sprintf("%s %d", m.Name, m.Tally.Undecided()))
		}
	}
	if len(models) > 0 {
		lines = append(lines, fmt.Sprintf("Still undecided, and not written: %s (%s).",
			words.Count(r.Tally().Undecided(), "row"), words.Some(models, 12, ", ")))
	}
	if awaited := r.Awaited(); len(awaited) > 0 {
		lines = append(lines, "Sign-off awaited from: "+strings.Join(awaited, "; ")+".")
	}
	return lines
}

func prefixed(prefix string, items []string) []string {
	return words.Each(items, func(item string) string { return prefix + item })
}

// Tracked says which regressions are known now.
func Tracked(tracked []app.Tracked) []string {
	return words.Each(tracked, func(one app.Tracked) string {
		if one.Already {
			return "Already tracking " + explain.KnownSubject(one.Regression) + "."
		}
		return "Tracking " + explain.KnownSubject(one.Regression) + ": " + explain.KnownWords(one.Regression)
	})
}

// Adoptions lists what is measured and has no baseline, each with the command that adopts it.
// It also says why any other runs cannot be adopted.
func Adoptions(r *review.Review) []string {
	var lines []string
	if causes := model.WhyUnused(r.Warnings); len(causes) > 0 {
		lines = append([]string{"Measured, but cannot be adopted:"}, prefixed("  ", causes)...)
	}
	adoptions := r.Adoptions()
	switch {
	case len(adoptions) == 0 && len(lines) == 0:
		return []string{"Nothing is left to adopt."}
	case len(adoptions) == 0:
		return lines
	}
	lines = append(lines, "Measured, with no baseline:")
	for _, adoption := range adoptions {
		lines = append(lines, fmt.Sprintf("  %s: %s", adoption.Unadopted, adoption.Size()))
	}
	return append(lines, "Next: `"+adoptions[0].Command()+"` adopts the first.")
}
