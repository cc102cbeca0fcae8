package workflow

import (
	"errors"
	"fmt"
	"path/filepath"

	"plumbline/data/store"
)

// ErrNoReview marks a project in which no review has been started.
var ErrNoReview = errors.New("there is no review yet")

// findReview returns the folder that --review names, or the review that ends on --to, or else the newest.
func (p *Project) findReview() (string, error) {
	if p.ReviewDir != "" {
		return p.ReviewDir, nil
	}
	settings, err := p.Config()
	if err != nil {
		return "", err
	}
	dirs := store.List(settings.Reviews)
	if len(dirs) == 0 {
		return "", fmt.Errorf("%w in %s; begin one with `plumbline start`, or give --review DIR",
			ErrNoReview, settings.Reviews)
	}
	for _, dir := range dirs {
		if filepath.Base(dir) == p.Inputs.To.String() {
			return dir, nil
		}
	}
	return dirs[len(dirs)-1], nil
}

// HasReview reports whether there is a review to open.
func (p *Project) HasReview() (bool, error) {
	dir, err := p.findReview()
	if errors.Is(err, ErrNoReview) {
		return false, nil
	}
	return err == nil && store.Exists(dir), err
}
