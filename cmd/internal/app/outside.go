package app

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/apply"
	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/model/audit"
	"plumbline/model/review"
)

// base finds the branch that the work here goes into.
func (p *Project) base() git.Base {
	if p.TargetBranch != "" {
		return git.FindTarget(".", p.TargetBranch)
	}
	settings, _ := p.settings() // whoever needs more of it reports the fault
	return git.FindBase(".", cmp.Or(settings, &config.Config{}).Git.Branch)
}

// outside returns what the review's pull request weakens, other than as the review decided; nothing outside git.
// With an error, it is what could be found all the same.
func (o *OpenReview) outside(files apply.Files) ([]review.Outside, error) {
	request, err := o.project.flagsOnly()
	if err != nil {
		return nil, err
	}
	locations, err := o.baselinePaths()
	if err != nil {
		return nil, err
	}
	var here workTree
	if git.WorkTree(".") != "" {
		here = workTree(cmp.Or(git.Top(), ".")) // git may be missing
	}
	outside, err := o.outsideIn(here, files, request, locations)
	if len(locations) == 0 { // layouts name the files, from the configuration's folder
		locations = []string{request.Config.Home()}
	}
	if at := slices.IndexFunc(locations, here.leavesToAnother); at >= 0 && err == nil {
		err = fmt.Errorf("the working directory is not in the repository of %s; run plumbline there", locations[at])
	}
	return outside, err
}

func (o *OpenReview) outsideIn(
	here workTree, files apply.Files, request match.Request, locations []string,
) ([]review.Outside, error) {
	branch := o.project.base()
	if !branch.Expected {
		return nil, nil
	}
	base, err := branch.Commit()
	if err != nil {
		return nil, err
	}
	if len(locations) > 0 {
		if locations = slices.DeleteFunc(slices.Clone(locations), here.lacks); len(locations) == 0 {
			return nil, nil
		}
	}
	edits, err := files.Applied(o.Review)
	if err != nil {
		return nil, err
	}
	request.Baselines = nil
	if !slices.EqualFunc(locations, request.Config.Baselines, samePath) {
		// A review of some of the project's files still answers for the others.
		isElsewhere := func(location string) bool { return here.lacks(location) || !paths.Exists(location) }
		configured := slices.DeleteFunc(slices.Clone(request.Config.Baselines), isElsewhere)
		for _, location := range slices.Concat(locations, configured) {
			request.Baselines = append(request.Baselines, filepath.FromSlash(paths.Portable(location)))
		}
	}
	compared, err := request.ReadSides(base, ".")
	if err != nil {
		return nil, err
	}
	if err := replaceEdited(compared.New, edits); err != nil {
		return nil, err
	}
	found := request.Audit(compared)
	outside := files.Outside(o.Review, found)
	hardware := request.CanonicalHardware(o.project.Inputs.Hardware)
	outside = slices.DeleteFunc(outside, func(entry review.Outside) bool {
		otherModel := len(o.project.Inputs.Models) > 0 && o.Review.Model(entry.Model) == nil
		return otherModel || !audit.MayBeFor(entry.Hardware, hardware)
	})
	for _, unread := range found.Unread {
		if unread.Changed {
			return outside, fmt.Errorf("%s; undo that, or give it a pull request of its own", unread)
		}
	}
	return outside, nil
}

// workTree is the top of the working directory's work tree; "" outside git.
type workTree string

func (top workTree) lacks(location string) bool {
	_, inside := paths.Below(string(top), location)
	return top == "" || !inside
}

// leavesToAnother reports whether a location is in git, but not in this work tree.
func (top workTree) leavesToAnother(location string) bool {
	return git.WorkTree(location) != "" && top.lacks(location)
}

func realPath(location string) string {
	real, _ := paths.Real(location)
	return real
}

// replaceEdited puts the edited files in the place of those on disk, under the same names.
func replaceEdited(documents []*baseline.Document, edits []apply.Edit) (err error) {
	edited := map[string]*baseline.Document{}
	for _, edit := range edits {
		edited[realPath(edit.Before.Path)] = edit.After
	}
	for i, document := range documents {
		after := edited[realPath(document.Path)]
		if after == nil {
			continue
		}
		documents[i], err = after.Renamed(document.Name)
		if err != nil {
			return err
		}
	}
	return nil
}
