package explain

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/triage"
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

// RowSuspects counts the commits behind a row's step for the worse, and names the first that touches its model.
// It is "" unless one of the lists is for just the builds of that step.
func RowSuspects(lists []model.Suspects, row *model.Row) string {
	if len(lists) == 0 || row.N == 0 || row.News() != model.GotWorse {
		return ""
	}
	move := mainMove(triage.Diagnose(row), true)
	if move == nil {
		return ""
	}
	between := [2]string{move.Previous.Key(), move.Build.Key()}
	at := slices.IndexFunc(lists, func(list model.Suspects) bool { return list.Between == between })
	if at < 0 || len(lists[at].Commits) == 0 {
		return ""
	}
	text := words.Count(len(lists[at].Commits), "suspect commit")
	for _, commit := range lists[at].Commits {
		if slices.Contains(commit.Touches, row.Model) {
			return fmt.Sprintf("%s, first %s %s", text, model.ShortCommit(commit.SHA), commit.Title)
		}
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
