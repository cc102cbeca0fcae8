package app

import (
	"context"
	"path/filepath"

	"plumbline/data/store"
	"plumbline/model/incident"
)

// Watch is a morning whose incidents can be tracked. It needs no review.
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
	settings, err := i.project.settings()
	if err != nil {
		return nil, err
	}
	tracker := openTracker(settings, i.project.ReviewDir, Silence{}) // Nightly has warned of damaged files
	return &Watch{Judged: judged, project: i.project, tracker: tracker}, nil
}

// Track makes a regression among the morning's rows known.
func (w *Watch) Track(regression *incident.Known, note TrackNote) error {
	w.tracker.reload()
	defer w.followTracker()
	tracked, err := w.tracker.describe(regression, w.Review, note)
	if err != nil {
		return err
	}
	defer w.tracker.warnIfIgnored(w.project)
	return w.tracker.save([]Tracked{tracked})
}

// Untrack forgets some known regressions.
func (w *Watch) Untrack(regressions []*incident.Known) error {
	w.tracker.reload()
	defer w.followTracker()
	return w.tracker.untrack(regressions)
}

func (w *Watch) followTracker() {
	rows := w.Review.WithKnown(w.tracker.list)
	rows.Culprits = store.Culprits(filepath.Dir(w.tracker.folder.Dir))
	w.Judged = w.again(rows)
}

// Export saves an incident's bug report where git ignores it, and returns its path.
func (w *Watch) Export(i *incident.Incident) (string, error) {
	name := "incident-" + store.Slug(i.ID) + ".md"
	return store.ExportWithoutReview(filepath.Dir(w.tracker.folder.Dir), name, []byte(w.BugReport(i)))
}
