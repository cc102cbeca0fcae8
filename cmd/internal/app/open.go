package app

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/match"
	"plumbline/data/store"
	"plumbline/model/review"
)

// OpenReview is a saved review, seen through --model and --hardware. It is for one goroutine at a time.
type OpenReview struct {
	// Review is the part in scope, as it was last read or saved.
	Review *review.Review
	// Among counts the reviews that this one was chosen from; 1 if the user named it.
	Among int

	project *Project
	folder  *store.Store
	tracker *tracker
	saved   *review.Review // as the store has it
	whole   *review.Review // the same, beside the known regressions
}

// Open opens the review that the user means.
func (r Reviews) Open() (*OpenReview, error) {
	dir, among, err := r.find()
	if err != nil {
		return nil, err
	}
	return r.open(dir, among)
}

func (r Reviews) open(dir string, among int) (*OpenReview, error) {
	folder, whole, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	o := &OpenReview{Among: among, project: r.project, folder: folder}
	settings, _ := r.project.settings() // a review that is named opens without
	o.tracker = openTracker(settings, dir, r.project.Listener)
	if err := o.setReview(whole); err != nil {
		return nil, err
	}
	if r.project.Strict {
		return o, r.project.checkWarnings(whole.Header)
	}
	return o, nil
}

// Dir is the review's folder.
func (o *OpenReview) Dir() string { return o.folder.Dir }

// Whole is the review with every model and all hardware.
func (o *OpenReview) Whole() *review.Review { return o.whole }

func (o *OpenReview) setReview(saved *review.Review) error {
	o.tracker.reload()
	culprits := store.Culprits(filepath.Dir(o.tracker.folder.Dir))
	if saved == nil || saved == o.saved && o.whole.Known == o.tracker.list && slices.Equal(o.whole.Culprits, culprits) {
		return nil
	}
	whole := saved.WithKnown(o.tracker.list).WithoutAdoptedWarnings()
	whole.Culprits = culprits
	scope := o.project.Inputs.Scope
	if scope.Hardware != "" {
		settings, err := o.project.settings()
		if err != nil {
			return err
		}
		scope.Hardware = match.Request{Config: settings}.CanonicalHardware(scope.Hardware)
	}
	part, err := whole.Within(scope)
	if err != nil {
		return err
	}
	o.saved = saved
	o.whole = whole
	o.Review = part
	return nil
}

// Reload takes in what others have saved. If nothing has changed, Review stays the same *Review.
func (o *OpenReview) Reload() error {
	whole, err := o.folder.Load()
	if err != nil {
		return err
	}
	return o.setReview(whole)
}

// Update saves the patch that decide makes for the review as it is on disk. A regression that it keeps
// with a reason or a link becomes known. Even after an error, Review is the one on disk.
func (o *OpenReview) Update(ctx context.Context, decide func(*review.Review) (review.Patch, error)) error {
	var before *review.Review
	var patch review.Patch
	after, err := o.folder.Update(ctx, func(current *review.Review) (_ review.Patch, err error) {
		if err := o.setReview(current); err != nil {
			return review.Patch{}, err
		}
		before = current
		patch, err = decide(o.Review)
		return patch, err
	})
	if err == nil {
		if err = o.tracker.follow(before, after, patch); err != nil {
			err = fmt.Errorf("the decision is saved, but the known regressions are not: %w", err)
		}
	}
	return cmp.Or(err, o.setReview(after))
}

// locked calls work with the review as it is on disk, while no other plumbline can change it.
func (o *OpenReview) locked(ctx context.Context, work func() error) error {
	return o.folder.Locked(ctx, func(current *review.Review) error {
		if err := o.setReview(current); err != nil {
			return err
		}
		return work()
	})
}
