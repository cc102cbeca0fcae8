package app

import (
	"context"
	"errors"
	"slices"

	"plumbline/data/paths"
	"plumbline/data/store"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Triage judges the review that is under way. It reads the results instead if there is none, if fresh is set,
// or if the flags name any evidence.
func (i Incidents) Triage(ctx context.Context, fresh bool) (Judged, error) {
	if !fresh && !i.project.Inputs.NamesEvidence() {
		o, err := i.reviews.Open()
		if err == nil && (i.project.ReviewDir != "" || !o.IsPast() || !i.hasResults()) {
			return o.Judged(), nil
		}
		if err != nil && !errors.Is(err, ErrNoReview) {
			return Judged{}, err
		}
	}
	request, err := i.project.request()
	if err != nil {
		return Judged{}, err
	}
	rows, err := i.readSeries(ctx, request)
	if err != nil {
		return Judged{}, err
	}
	judged := Judged{Command: commandLine("triage", request.Inputs, rows.Window) + " --incident"}.again(rows)
	rows.Commits = newCommitFinder(request.Repo, request.Config).find(judged.Incidents)
	judged.AttachCommits(rows.Header)
	return judged, nil
}

func (i Incidents) hasResults() bool {
	settings, err := i.project.settings()
	return err == nil && slices.ContainsFunc(settings.ResultPaths(), paths.Exists)
}

// Judged is the judge's answer on the review, with its decisions.
func (o *OpenReview) Judged() Judged { return o.toJudge().again(o.Review) }

func (o *OpenReview) toJudge() Judged {
	command := "plumbline triage --review " + words.ShellQuote(paths.Public(o.Dir())) + " --incident"
	return Judged{Review: o.Review, ReviewDir: o.Dir(), Command: command}
}

// ExportIncident saves an incident's bug report beside the review, and returns its path.
func (o *OpenReview) ExportIncident(ctx context.Context, i *incident.Incident) (path string, err error) {
	text := o.toJudge().BugReport(i)
	err = o.folder.Locked(ctx, func(*review.Review) error {
		path, err = o.folder.Export("incident-"+store.Slug(i.ID)+".md", []byte(text))
		return err
	})
	return path, err
}
