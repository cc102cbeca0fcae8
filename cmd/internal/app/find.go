package app

import (
	"errors"
	"fmt"
	"slices"

	"plumbline/data/store"
)

// ErrNoReview marks a project in which no review has been started.
var ErrNoReview = errors.New("there is no review yet")

// findReview returns the folder that --review names, or the review that ends on --to, or else the current one.
// It also counts the reviews that it chose among.
func (p *Project) findReview() (dir string, among int, err error) {
	if p.ReviewDir != "" {
		return p.ReviewDir, 1, nil
	}
	settings, err := p.Config()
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
		if saved.End == p.Inputs.To && current.End != p.Inputs.To {
			current = saved
		}
	}
	return current.Dir, len(reviews), nil
}

// HasReview reports whether there is a review to open.
func (p *Project) HasReview() (bool, error) {
	dir, _, err := p.findReview()
	if errors.Is(err, ErrNoReview) {
		return false, nil
	}
	return err == nil && store.Exists(dir), err
}
