package app

import (
	"errors"
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/store"
)

// Reviews finds, starts, opens and refreshes the saved reviews.
type Reviews struct {
	project  *Project
	planning Planning
}

// ErrNoReview marks a project in which no review has been started.
var ErrNoReview = errors.New("there is no review yet")

// find returns the folder that --review names, or the review that ends on --to, or else the current one.
// It also counts the reviews that it chose among.
func (r Reviews) find() (dir string, among int, err error) {
	if r.project.ReviewDir != "" {
		return r.project.ReviewDir, 1, nil
	}
	settings, err := r.project.settings()
	if err != nil {
		return "", 0, err
	}
	reviews := store.List(settings.Reviews)
	if len(reviews) == 0 {
		return "", 0, fmt.Errorf("%w in %s; begin one with `plumbline start`, or give --review DIR",
			ErrNoReview, settings.Reviews)
	}
	current := store.Current(reviews)
	for _, saved := range slices.Backward(reviews) {
		if saved.End == r.project.Inputs.To && current.End != r.project.Inputs.To {
			current = saved
		}
	}
	return current.Dir, len(reviews), nil
}

// Exists reports whether there is a review to open.
func (r Reviews) Exists() (bool, error) {
	dir, _, err := r.find()
	if errors.Is(err, ErrNoReview) {
		return false, nil
	}
	return err == nil && store.Exists(dir), err
}

// ModelNames lists every model that the review, the baselines or the configuration knows, as far as they can be read.
func (r Reviews) ModelNames() []string {
	if r.project.Load() != nil { // a shell asks before any command is prepared
		return nil
	}
	request, _ := r.project.flagsOnly()
	var names []string
	if dir, _, err := r.find(); err == nil {
		if _, saved, err := store.Open(dir); err == nil {
			names = saved.ModelNames()
		}
	}
	documents, _ := request.Documents()
	for _, c := range baseline.CasesOf(documents) {
		names = append(names, request.Config.ModelName(c.ModelID))
	}
	for _, m := range request.Config.Models {
		names = append(names, m.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
