package message

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/cmd/internal/app"
	"plumbline/model"
	"plumbline/model/words"
)

// Renames lists the open questions, each with the command that says yes, and then the answers.
func Renames(open []model.Rename, known model.Renames) []string {
	var lines []string
	for _, question := range open {
		if !slices.Contains(lines, question.Question()) {
			lines = append(lines, question.Question(), "  "+question.Command()+"    # add --no if it is not")
		}
	}
	if len(lines) == 0 {
		lines = []string{"No question is open."}
	}
	return append(lines, answers(known)...)
}

func answers(renames model.Renames) (lines []string) {
	for _, r := range renames.Same {
		lines = append(lines, fmt.Sprintf("%q is the same test as %q.", r.New.Own(), r.Old.Own()))
	}
	for _, r := range renames.Different {
		lines = append(lines, fmt.Sprintf("%q is another test than %q.", r.New.Own(), r.Old.Own()))
	}
	return words.Distinct(lines)
}

// Answered says what was answered, and what that did to the review.
func Answered(outcome app.Answered) []string {
	lines := answers(outcome.Renames)
	switch {
	case len(outcome.Same) == 0 && outcome.Refreshed == nil:
	case outcome.NotRefreshed != nil:
		const later = "The review takes that in at its next `plumbline start --refresh`, which failed here: %v."
		lines = append(lines, fmt.Sprintf(later, outcome.NotRefreshed))
	case outcome.Refreshed != nil && len(outcome.Refreshed.Changes.Reopened) > 0:
		reopened := words.Count(len(outcome.Refreshed.Changes.Reopened), "decision")
		lines = append(lines, "The review has taken that in, and "+reopened+" reopened.")
	case len(outcome.Same) > 0:
		lines = append(lines, "Its history carries over.")
	}
	if outcome.Refreshed != nil {
		lines = append(lines, withdrawn(*outcome.Refreshed)...)
	}
	return append(lines, "Saved in "+outcome.Folder+".")
}

func withdrawn(outcome app.Refreshed) []string {
	if len(outcome.Withdrawn) == 0 {
		return nil
	}
	files := strings.Join(outcome.Withdrawn, ", ")
	return []string{"What was adopted under the other name has been taken out of " + files + " again."}
}
