package app

import (
	"context"
	"errors"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/paths"
	"plumbline/data/store"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
)

// Triaged is the outcome of Triage.
type Triaged struct {
	triage.Findings
	Review    *review.Review
	ReviewDir string // "" if the results were read afresh
	Command   string // gives the same findings again
}

// BugReport describes one of the incidents for the project's issue tracker.
func (t Triaged) BugReport(incident *triage.Incident) string {
	return prbody.BugReport(incident, t.Review.Links, t.Command)
}

// Triage diagnoses the current review's rows. It reads the results instead if fresh is set,
// if the flags name any evidence, or if there is no review.
func (i Incidents) Triage(ctx context.Context, fresh bool) (Triaged, error) {
	if !fresh && !i.project.Inputs.NamesEvidence() && i.project.Repo == "" {
		o, err := i.reviews.Open()
		if err == nil {
			return Triaged{
				Findings:  o.Review.Findings(),
				Review:    o.Review,
				ReviewDir: o.Dir(),
				Command:   o.triageCommand(),
			}, nil
		}
		if !errors.Is(err, ErrNoReview) {
			return Triaged{}, err
		}
	}
	request, err := i.project.request()
	if err != nil {
		return Triaged{}, err
	}
	rows, err := i.planning.rowsFor(ctx, request)
	if err != nil {
		return Triaged{}, err
	}
	newSuspectFinder(i.project.Repo, request.Config).freeze(rows)
	command := commandLine("triage", request.Inputs, rows.Window)
	return Triaged{Findings: rows.Findings(), Review: rows, Command: command}, nil
}

func (o *OpenReview) triageCommand() string {
	return "plumbline triage --review " + words.ShellQuote(paths.Portable(o.Dir()))
}

// ExportIncident saves an incident's bug report beside the review, and returns its path.
func (o *OpenReview) ExportIncident(ctx context.Context, incident *triage.Incident) (path string, err error) {
	text := prbody.BugReport(incident, o.Review.Links, o.triageCommand())
	err = o.folder.Locked(ctx, func(*review.Review) error {
		path, err = o.folder.Export("incident-"+store.Slug(incident.ID)+".md", []byte(text))
		return err
	})
	return path, err
}
