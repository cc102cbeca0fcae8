package app

import (
	"context"

	"plumbline/model/incident"
)

// Watch is a morning whose incidents can be tracked. It needs no review.
type Watch struct {
	Judged
	project *Project
}

// Watch judges a build as Nightly does.
func (i Incidents) Watch(ctx context.Context) (*Watch, error) {
	judged, err := i.Nightly(ctx)
	return &Watch{Judged: judged, project: i.Project}, err
}

// Track makes a regression among the morning's rows known.
func (w *Watch) Track(regression *incident.Known, note TrackNote) error {
	defer w.reload()
	_, err := w.project.track(note, Tracked{Regression: regression, source: w.Review})
	return err
}

// Untrack forgets some known regressions.
func (w *Watch) Untrack(regressions []*incident.Known) error {
	defer w.reload()
	return w.project.home().Known().Untrack(regressions)
}

func (w *Watch) reload() {
	home := w.project.home()
	rows := w.Review.WithKnown(home.Known().List)
	rows.Culprits = home.Culprits()
	w.Judged = w.again(rows)
}

// Export saves an incident's bug report where git ignores it, and returns its path.
func (w *Watch) Export(i *incident.Incident) (string, error) {
	return w.project.home().Export(reportName(i), []byte(w.BugReport(i)))
}

// File is Incidents.File for one of the morning's incidents.
func (w *Watch) File(ctx context.Context, name string, note TrackNote, posting Posting) (Post, error) {
	found, err := w.Incident(name)
	if err != nil {
		return Post{}, err
	}
	defer w.reload()
	post, _, err := Incidents{w.project}.fileAndTrack(ctx, w.Judged, found, note, posting)
	return post, err
}
