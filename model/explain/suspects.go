package explain

import (
	"fmt"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// SuspectCount says how many commits are suspect, as "8 commits, 2 in the model's paths"; "" if none.
func SuspectCount(suspects model.Suspects) string {
	if len(suspects.Commits) == 0 {
		return ""
	}
	text := words.Count(len(suspects.Commits), "commit")
	if suspects.By == model.ByDate {
		text += " by date"
	}
	touching := 0
	for _, commit := range suspects.Commits {
		touching += min(1, len(commit.Touches))
	}
	if touching > 0 {
		text += fmt.Sprintf(", %d in the model's paths", touching)
	}
	return text
}

// Suspect spells a commit as "1a2b3c4 Rework the scheduler (Ana; touches BAGEL)".
func Suspect(commit model.Commit) string {
	about := commit.Author
	if len(commit.Touches) > 0 {
		about += "; touches " + strings.Join(commit.Touches, ", ")
	}
	return fmt.Sprintf("%s %s (%s)", model.ShortCommit(commit.SHA), commit.Title, about)
}
