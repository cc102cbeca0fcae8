package workflow

import (
	"os"
	"slices"
	"strings"

	"plumbline/data/git"
	"plumbline/data/paths"
)

// Handover is what takes a published review to a PR.
type Handover struct {
	InRepository bool
	NewBranch    string   // "" unless the branch that the PR would merge into is checked out
	Paths        []string // to commit, from the working directory
	BodyFiles    []string
}

// Handover names the baselines whether or not this write changed them, since an earlier one may have.
func (o *OpenReview) Handover(published Published) Handover {
	handover := Handover{InRepository: git.WorkTree(".") != "", BodyFiles: published.BodyFiles}
	configured := ""
	if settings, err := o.project.Config(); err == nil {
		configured = settings.Git.Branch
	}
	if handover.InRepository && git.FindBase(".", configured).CheckedOut {
		handover.NewBranch = "baselines-" + o.whole.Window.To.String()
	}
	baselines, _ := o.baselinePaths() // Publish has just read them
	for _, path := range slices.Concat(baselines, published.Files, []string{o.Dir(), o.tracker.folder.Dir}) {
		path = paths.Portable(path)
		holds := func(earlier string) bool { return earlier == "." || strings.HasPrefix(path+"/", earlier+"/") }
		if _, err := os.Stat(path); err == nil && !slices.ContainsFunc(handover.Paths, holds) {
			handover.Paths = append(handover.Paths, path)
		}
	}
	return handover
}
