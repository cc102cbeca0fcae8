package workflow

import (
	"context"
	"errors"

	"plumbline/data/gather"
	"plumbline/data/render/prbody"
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

// Triage diagnoses the newest review's rows. It reads the results instead if fresh is set,
// if the flags name any evidence, or if there is no review.
func (p *Project) Triage(ctx context.Context, fresh bool) (Triaged, error) {
	if !fresh && !p.Inputs.NamesEvidence() && p.Repo == "" {
		o, err := p.Open()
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
	rows, err := p.freshRows(ctx)
	if err != nil {
		return Triaged{}, err
	}
	p.newSuspectFinder(rows.request.Config).freeze(rows.Review)
	command := commandLine("triage", rows.request.Inputs, rows.Window)
	return Triaged{Findings: rows.Findings(), Review: rows.Review, Command: command}, nil
}

// freshRows is rows that no review has frozen, and the request that they came from.
type freshRows struct {
	*review.Review
	request gather.Request
}

// freshRows gives a row for each baseline or, where none are named, for each series.
func (p *Project) freshRows(ctx context.Context) (freshRows, error) {
	request, err := p.request()
	if err != nil {
		return freshRows{}, err
	}
	rows := freshRows{request: request}
	if len(request.BaselinePaths()) > 0 {
		rows.Review, err = p.Plan(ctx)
		return rows, err
	}
	survey, err := p.survey(ctx, request)
	if err != nil {
		return rows, err
	}
	if rows.Review, err = survey.Review(ctx); err != nil {
		return rows, err
	}
	rows.Known = p.openTracker(request.Config, p.ReviewDir).list
	return rows, p.checkWarnings(rows.Header)
}

func (o *OpenReview) triageCommand() string {
	return "plumbline triage --review " + words.ShellQuote(store.Portable(o.Dir()))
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
