package message

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"plumbline/cmd/internal/app"
	"plumbline/model/words"
)

// tense chooses between what was done and what a dry run would do.
type tense bool

func (isDryRun tense) of(done, would string) string {
	if isDryRun {
		return "Would " + would
	}
	return done
}

// Synced says what went between this clone and the remote branch, and what became of approvals.
func Synced(outcome app.Synced) []string {
	verb := tense(outcome.DryRun).of
	var lines []string
	if outcome.TakenIn > 0 {
		commits := words.Count(outcome.TakenIn, "commit")
		lines = append(lines, fmt.Sprintf("%s %s from %s.", verb("Took in", "take in"), commits, outcome.Branch))
	}
	isSigning := outcome.DryRun && outcome.Signoffs > 0
	if isSigning {
		lines = append(lines, "Would record and push this:")
		lines = append(lines, prefixed("  ", outcome.Approvals)...)
	} else {
		lines = append(lines, outcome.Approvals...)
	}
	files := words.Count(len(outcome.Committed), "file")
	switch {
	case outcome.DryRun && len(outcome.Committed)+outcome.Pushed > 0:
		if outcome.Pushed > 0 {
			files += ", and " + words.Count(outcome.Pushed, "earlier commit") + ","
		}
		lines = append(lines, fmt.Sprintf("Would push %s to %s.", files, outcome.Branch))
		lines = append(lines, prefixed("  ", byFolder(outcome.Committed))...)
	case len(outcome.Committed) > 0:
		lines = append(lines, fmt.Sprintf("Committed %s, and pushed to %s.", files, outcome.Branch))
	case outcome.Pushed > 0:
		lines = append(lines, fmt.Sprintf("Pushed %s to %s.", words.Count(outcome.Pushed, "commit"), outcome.Branch))
	case !isSigning:
		lines = append(lines, outcome.Branch+" has all of your work.")
	}
	return lines
}

// byFolder names the first file of each folder, and counts the rest. The paths have slashes.
func byFolder(files []string) []string {
	names := map[string][]string{}
	for _, file := range files {
		folder, name := path.Split(file)
		names[folder] = append(names[folder], name)
	}
	var lines []string
	for _, folder := range slices.Sorted(maps.Keys(names)) {
		lines = append(lines, folder+words.Some(names[folder], 1, ", "))
	}
	return lines
}

// Proposed says what `pr` wrote, pushed and sent.
func Proposed(outcome app.Proposed) []string {
	verb := tense(outcome.DryRun).of
	var lines []string
	if outcome.Numbers > 0 {
		lines = append(lines, fmt.Sprintf("%s %s in %s.", verb("Wrote", "write"),
			words.Count(outcome.Numbers, "number"), words.Count(len(outcome.Files), "file")))
	}
	lines = append(lines, Synced(outcome.Synced)...)
	kind := "a pull request"
	if outcome.IsDraft {
		kind = "a draft pull request"
	}
	switch {
	case outcome.IsNew:
		opened := fmt.Sprintf("%s %s into %s of %s", verb("Opened", "open"), kind, outcome.Base, outcome.Repository)
		lines = append(lines, words.Join(": ", opened, outcome.URL))
	case outcome.IsCurrent && len(outcome.Committed)+outcome.Signoffs == 0:
		lines = append(lines, "The pull request is up to date: "+outcome.URL)
	default:
		lines = append(lines, verb("Updated", "update")+" the pull request: "+outcome.URL)
	}
	if more := len(outcome.Pages) - 1; more > 0 {
		lines = append(lines, "Its body goes on in "+words.Count(more, "comment")+".")
	}
	if outcome.Changes != "" {
		lines = append(lines, verb("Said", "say")+" in a comment which numbers changed since the last push.")
	}
	if len(outcome.Asked) > 0 {
		lines = append(lines, verb("Asked", "ask")+" for a review: "+strings.Join(outcome.Asked, ", "))
	}
	return slices.Concat(lines, prefixed("Not asked: ", outcome.Refusals))
}
