package app

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/apply"
	"plumbline/data/git"
	"plumbline/data/store"
	"plumbline/model"
)

// Checked is the outcome of Check.
type Checked struct {
	Dir      string
	Opened   *OpenReview // nil if a part of the review is missing
	Findings []apply.Finding
}

// Check lists what keeps a pull request's review from merging. Unless the flags choose a review, it is the one that the
// pull request brings. If it brings several, the others must be whole and signed too.
func (r Reviews) Check() (checked Checked, err error) {
	dir, among, err := r.find()
	if err != nil {
		return checked, err
	}
	var brought []string
	if r.ReviewDir == "" && r.Inputs.To == 0 {
		base, _ := r.base().Commit() // the review's own check says why there is none
		brought = r.brought(base, "")
	}
	if len(brought) > 0 && !slices.Contains(brought, dir) {
		dir = brought[len(brought)-1]
	}
	checked.Dir = dir
	if checked.Opened, err = r.open(dir, among); err == nil {
		checked.Findings, err = checked.Opened.Check()
	}
	if errors.Is(err, store.ErrIncomplete) {
		checked.Findings, err = []apply.Finding{apply.Unchecked(err)}, nil
	}
	for _, other := range brought {
		if other != dir {
			checked.Findings = append(checked.Findings, checkSigned(other)...)
		}
	}
	return checked, err
}

func checkSigned(dir string) []apply.Finding {
	_, saved, err := store.Open(dir)
	if err != nil {
		return []apply.Finding{apply.Unchecked(err)}
	}
	findings := apply.CheckSignoffs(saved)
	for i := range findings {
		findings[i].Message = fmt.Sprintf("in %s, %s", dir, findings[i].Message)
	}
	return findings
}

// brought returns, in order of name, the reviews that a change adds or alters. The new revision "" is the work tree.
func (r Reviews) brought(old, new string) []string {
	if old == "" {
		return nil
	}
	var dirs []string
	changed, _ := git.In(r.Config.Reviews).Differences(old, new) // there may be no such folder
	for _, file := range changed {
		name, _, _ := strings.Cut(file, "/")
		if dir := filepath.Join(r.Config.Reviews, name); filepath.Ext(file) == ".json" && store.Begun(dir) {
			dirs = append(dirs, dir)
		}
	}
	return model.SortedSet(dirs)
}

// Check lists what keeps the review from merging.
func (o *OpenReview) Check() ([]apply.Finding, error) {
	files, err := o.files()
	if err != nil {
		return nil, err
	}
	outside, err := o.outside(files)
	findings := append(files.Check(o.Review), apply.CheckOutside(o.Review, outside)...)
	if errors.Is(err, errNoHistory) {
		o.warnf("%v, so there is no base branch; they were compared only with the review", err)
	} else if err != nil {
		cause := fmt.Errorf("not every baseline could be compared with the base branch: %w", err)
		findings = append(findings, apply.Unchecked(cause))
	}
	return findings, nil
}
