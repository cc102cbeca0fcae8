package app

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
	if handover.InRepository && o.project.base().CheckedOut {
		handover.NewBranch = "baselines-" + o.whole.Window.To.String()
	}
	baselines, _ := o.baselinePaths() // Publish has just read them
	own := []string{o.Dir(), o.tracker.folder.Dir}
	for _, path := range slices.Concat(baselines, o.changedThroughLayouts(), published.Files, own) {
		path = paths.Portable(path)
		holds := func(earlier string) bool { return earlier == "." || strings.HasPrefix(path+"/", earlier+"/") }
		if _, err := os.Stat(path); err == nil && !slices.ContainsFunc(handover.Paths, holds) {
			handover.Paths = append(handover.Paths, path)
		}
	}
	return handover
}

// changedThroughLayouts returns the files that the review changes and a [[layout]] names, as baselinePaths need not.
func (o *OpenReview) changedThroughLayouts() []string {
	changed := map[string]bool{}
	for _, m := range o.whole.Models {
		for _, row := range m.Rows {
			if row.Declared && m.Edits(row) {
				changed[row.File] = true
			}
		}
	}
	if len(changed) == 0 {
		return nil
	}
	files, _ := o.files() // Publish has just read them
	var locations []string
	for _, document := range files.Documents {
		if changed[document.Name] {
			locations = append(locations, document.Path)
		}
	}
	return locations
}
