package explain

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// CommitCount sums a range up, as "8 commits, 2 in the model's paths"; "" if it is empty.
func CommitCount(commits model.CommitRange) string {
	if len(commits.List) == 0 {
		return ""
	}
	text := words.Count(len(commits.List), "commit") + words.If(commits.By == model.ByDate, " by date")
	touching := model.Count(commits.List, func(commit model.Commit) bool { return len(commit.Touches) > 0 })
	return words.Join(", ", text, words.Nonzero(touching, "in the model's paths"))
}

// CommitClue says why a commit is listed early or late, as "later reverted by 1a2b3c4"; "" if nothing sets it apart.
func CommitClue(commit model.Commit) string {
	switch {
	case commit.Confidence > 0:
		return "bisected, " + Probability(commit.Confidence) + " sure"
	case commit.OnlyDocs:
		return "only docs"
	case commit.RevertedBy != "":
		return "later reverted by " + model.ShortCommit(commit.RevertedBy)
	case commit.Reverts != "":
		return "reverts " + model.ShortCommit(commit.Reverts)
	}
	return words.After("touches ", strings.Join(commit.Touches, ", "))
}

// Likeliest returns the commit to look at first, and why. It reports false if there is no reason to prefer one.
func Likeliest(commits model.CommitRange) (commit model.Commit, why string, found bool) {
	code := model.Without(commits.List, func(c model.Commit) bool { return c.OnlyDocs })
	switch {
	case commits.Bisected() != nil:
		return commits.List[0], CommitClue(commits.List[0]), true
	case len(code) == 0:
		return model.Commit{}, "", false
	case len(commits.List) == 1:
		return code[0], "the only commit", true
	case len(code) == 1:
		return code[0], "the others change only docs", true
	}
	return code[0], CommitClue(code[0]), code[0].Rank() < code[1].Rank()
}

// Commit spells a commit as "1a2b3c4 Rework the scheduler (Ana; touches BAGEL)".
func Commit(commit model.Commit) string {
	if commit.Confidence > 0 { // before the title, which a narrow line cuts
		found := fmt.Sprintf("%s (%s)", model.ShortCommit(commit.SHA), CommitClue(commit))
		return fmt.Sprintf("%s %s (%s)", found, commit.Title, commit.Author)
	}
	about := words.Join("; ", commit.Author, CommitClue(commit))
	return fmt.Sprintf("%s %s (%s)", model.ShortCommit(commit.SHA), commit.Title, about)
}

// RowCommits counts the commits behind a row's step for the worse, and names the likeliest if there is one.
// It is "" unless one of the ranges is for just the builds of that step.
func RowCommits(ranges []model.CommitRange, row *model.Row) string {
	if len(ranges) == 0 || row.N == 0 || row.News() != model.GotWorse {
		return ""
	}
	move := incident.Diagnose(row).MainMove(true)
	if move == nil {
		return ""
	}
	at := slices.IndexFunc(ranges, func(r model.CommitRange) bool { return r.IsBetween(move.Previous, move.Build) })
	if at < 0 || len(ranges[at].List) == 0 {
		return ""
	}
	text := words.Count(len(ranges[at].List), "commit") + " at that step"
	if commit, why, found := Likeliest(ranges[at]); found {
		return fmt.Sprintf("%s; perhaps %s %s (%s)", text, model.ShortCommit(commit.SHA), commit.Title, why)
	}
	return text
}

// CommitNotes says, once each, what the commits of some incidents lack.
func CommitNotes(incidents []*incident.Incident) []string {
	return words.Distinct(words.Each(incidents, func(i *incident.Incident) string { return i.Commits.Note }))
}
