package message

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"plumbline/cmd/internal/app"
	"plumbline/model"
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
		files += words.If(outcome.Pushed > 0, ", and "+words.Count(outcome.Pushed, "earlier commit")+",")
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
	return words.Each(model.GroupBy(files, path.Dir), func(inFolder []string) string {
		return words.Some(inFolder, 1, "")
	})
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
	kind := "a " + words.If(outcome.IsDraft, "draft ") + "pull request"
	switch {
	case outcome.IsNew:
		opened := fmt.Sprintf("%s %s into %s of %s", verb("Opened", "open"), kind, outcome.Base, outcome.Repository)
		lines = append(lines, words.Join(": ", opened, outcome.URL))
	case outcome.IsCurrent && len(outcome.Committed)+outcome.Signoffs == 0:
		lines = append(lines, "The pull request is up to date: "+outcome.URL)
	default:
		lines = append(lines, verb("Updated", "update")+" the pull request: "+outcome.URL)
	}
	more := len(outcome.Pages) - 1
	return slices.Concat(lines, words.NonEmpty(
		words.If(more > 0, "Its body goes on in "+words.Count(more, "comment")+"."),
		words.If(outcome.Changes != "", verb("Said", "say")+" in a comment which numbers changed since the last push."),
		words.After(verb("Asked", "ask")+" for a review: ", strings.Join(outcome.Asked, ", ")),
	), prefixed("Not asked: ", outcome.Refusals))
}

// Posted says what was done to an incident's issue.
func Posted(post app.Post) string {
	verb := tense(post.DryRun).of
	switch post.Act {
	case app.Filed:
		filed := fmt.Sprintf("%s incident %s in %s", verb("Filed", "file"), post.Incident, post.Repository)
		return filed + ": " + cmp.Or(post.URL, post.Title)
	case app.FoundFiled:
		return fmt.Sprintf("Incident %s has its issue already: %s", post.Incident, post.URL)
	case app.ToldWorse:
		return fmt.Sprintf("%s that incident %s has got worse: %s", verb("Said", "say"), post.Incident, post.URL)
	case app.ToldCommit:
		return fmt.Sprintf("%s the commit of incident %s: %s", verb("Named", "name"), post.Incident, post.URL)
	case app.Closed:
		const closed = "%s the issue of incident %s, which has recovered: %s"
		return fmt.Sprintf(closed, verb("Closed", "close"), post.Incident, post.URL)
	}
	return fmt.Sprintf("%s that incident %s has recovered: %s", verb("Said", "say"), post.Incident, post.URL)
}

// Handover gives the shell commands that take the review to its PR, and a sentence that leads to them.
func Handover(handover app.Handover) (lead string, commands []string) {
	if handover.NewBranch != "" {
		commands = append(commands, "git switch -c "+words.ShellQuote(handover.NewBranch))
	}
	flags := strings.Join(words.Each(handover.Flags, words.ShellQuote), " ")
	commands = append(commands, words.Join(" ", "plumbline pr", flags))
	if !handover.InRepository {
		return "This folder is in no git repository. In one, this would open the PR:", commands
	}
	return "Next, to open the PR on GitHub, or bring it up to date:", commands
}
