package main

import (
	"context"
	"strings"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/model/incident"
	"plumbline/model/review"
)

// watchBackend implements tui.MorningBackend.
type watchBackend struct {
	*screenBackend
	watch *app.Watch
}

func (b *watchBackend) Reload(ctx context.Context) error {
	watch, err := b.application.services.Incidents.Watch(ctx)
	if err == nil {
		b.watch = watch
	}
	return err
}

func (b *watchBackend) Review() *review.Review {
	if b.watch == nil {
		return nil
	}
	return b.watch.Review
}

func (b *watchBackend) Judge() incident.Judgement { return b.watch.Judgement }

func (b *watchBackend) Track(regression *incident.Known, note review.Note) error {
	return b.watch.Track(regression, app.TrackNote{Note: note, Owner: regression.Owner})
}

func (b *watchBackend) Untrack(regressions []*incident.Known) error {
	return b.watch.Untrack(regressions)
}

func (b *watchBackend) Export(_ context.Context, i *incident.Incident) (string, error) {
	return b.watch.Export(i)
}

func (b *watchBackend) BugReport(i *incident.Incident) string { return b.watch.BugReport(i) }

func (b *watchBackend) Fetch(ctx context.Context) (string, error) {
	fetched, err := b.application.services.Fetcher.Fetch(ctx, fetching(b.show))
	return strings.Join(message.Fetched(fetched), " "), err
}

func (b *watchBackend) FileIssue(ctx context.Context, id string, note review.Note, dryRun bool) (string, error) {
	post, err := b.watch.File(ctx, id, app.TrackNote{Note: note}, app.Posting{Env: environment(b.show), DryRun: dryRun})
	if err != nil {
		return "", err
	}
	return message.Posted(post), nil
}
