package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/apply"
	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/data/meaning"
	"plumbline/data/paths"
	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/review"
)

// errNoHistory marks baselines that no repository has ever held, so that there is no base to compare them with.
var errNoHistory = errors.New("the baselines are in no git repository")

// outside returns what the review's pull request weakens, other than as the review decided.
// With an error, it is what could be found all the same.
func (o *OpenReview) outside(files apply.Files) ([]review.Outside, error) {
	locations, err := o.baselinePaths()
	if err != nil {
		return nil, err
	}
	outside, err := o.compareWithBase(files, locations)
	if len(locations) == 0 { // layouts name the files, from the configuration's folder
		locations = []string{o.Config.Home()}
	}
	for _, location := range locations {
		if isElsewhere(location) && paths.WorkTree(location) != "" {
			const foreign = "the working directory is not in the repository of %s; run plumbline there"
			return outside, fmt.Errorf(foreign, location)
		}
	}
	return outside, err
}

// isElsewhere reports whether the working directory's repository, if it has one, lacks a location.
func isElsewhere(location string) bool {
	_, inside := paths.Below(git.Top(), location)
	return git.Top() == "" || !inside || !paths.Exists(location)
}

func (o *OpenReview) compareWithBase(files apply.Files, locations []string) ([]review.Outside, error) {
	base, err := o.base().Commit()
	here := model.Without(locations, isElsewhere)
	if errors.Is(err, git.ErrNoCommits) || err == nil && len(here) == 0 && len(locations) > 0 {
		return nil, errNoHistory
	}
	if err != nil {
		return nil, err
	}
	request := o.request()
	request.Baselines = nil
	if !slices.EqualFunc(here, o.Config.Baselines, samePath) {
		// A review of some of the project's files still answers for the others.
		for _, location := range slices.DeleteFunc(append(here, o.Config.Baselines...), isElsewhere) {
			request.Baselines = append(request.Baselines, filepath.FromSlash(paths.Portable(location)))
		}
	}
	edits, err := files.Applied(o.Review)
	if err != nil {
		return nil, err
	}
	compared, err := request.Sides().Read(base, ".")
	if err != nil {
		return nil, err
	}
	if err := replaceEdited(compared.New, edits); err != nil {
		return nil, err
	}
	var stated match.Stated
	opposesName := func(row *model.Row) bool {
		byName := meaning.Direction(row.Metric)
		return byName != "" && byName != row.Rule.Better
	}
	if slices.ContainsFunc(o.Review.Rows(), opposesName) { // only the results can bear the review out
		stated.Measured = request.Measure(context.Background(), compared)
	}
	found := request.Audit(compared, stated)
	hardware := request.CanonicalHardware(o.Inputs.Hardware)
	outside := slices.DeleteFunc(files.Outside(o.Review, found), func(entry review.Outside) bool {
		otherModel := len(o.Inputs.Models) > 0 && o.Review.Model(entry.Model) == nil
		return otherModel || !audit.MayBeFor(entry.Hardware, hardware)
	})
	for _, unread := range found.Unread {
		if unread.Changed {
			return outside, fmt.Errorf("%s; undo that, or give it a pull request of its own", unread)
		}
	}
	return outside, nil
}

// replaceEdited puts the edited files in the place of those on disk, under the same names.
func replaceEdited(documents []*baseline.Document, edits []apply.Edit) (err error) {
	edited := map[string]*baseline.Document{}
	for _, edit := range edits {
		edited[paths.RealDir(edit.Before.Path)] = edit.After
	}
	for i, document := range documents {
		after := edited[paths.RealDir(document.Path)]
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
