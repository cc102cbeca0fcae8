package app

import (
	"context"
	"path/filepath"

	"plumbline/data/store"
	"plumbline/model/known"
	"plumbline/model/triage"
)

// Watch is a morning whose findings can be tracked. It needs no review.
type Watch struct {
	Judged
	project *Project
	tracker *tracker
}

// Watch judges a build as Nightly does.
func (i Incidents) Watch(ctx context.Context) (*Watch, error) {
	judged, err := i.Nightly(ctx)
	if err != nil {
		return nil, err
	}
	settings, err := i.project.Config()
	if err != nil {
		return nil, err
	}
	tracker := openTracker(settings, i.project.ReviewDir, Silence{}) // Nightly has warned of damaged files
	return &Watch{Judged: judged, project: i.project, tracker: tracker}, nil
}

// Track makes a regression among the morning's rows known.
func (w *Watch) Track(regression *known.Regression, note TrackNote) error {
	w.tracker.reload()
	defer w.followTracker()
	tracked, err := w.tracker.describe(regression, w.Review, note)
	if err != nil {
		return err
	}
	defer w.tracker.warnIfIgnored(w.project)
	return w.tracker.save([]Tracked{tracked})
}

// Untrack forgets the known regression with an id.
func (w *Watch) Untrack(id string) error {
	w.tracker.reload()
	defer w.followTracker()
	_, err := w.tracker.untrack(id)
	return err
}

func (w *Watch) followTracker() {
	w.Review = w.Review.WithKnown(w.tracker.list)
	w.Morning = w.WithKnown(w.tracker.list)
}

// Export saves a finding's bug report where git ignores it, and returns its path.
func (w *Watch) Export(finding *triage.Incident) (string, error) {
	name := "finding-" + store.Slug(finding.ID) + ".md"
	return store.ExportWithoutReview(filepath.Dir(w.tracker.folder.Dir), name, []byte(w.BugReport(finding)))
}
