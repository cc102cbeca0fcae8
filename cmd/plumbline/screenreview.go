package main

import (
	"context"
	"fmt"
	"slices"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/data/git"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui"
	"plumbline/tui/preview"
	"plumbline/tui/share"
)

// reviewBackend implements tui.ReviewBackend.
type reviewBackend struct {
	*screenBackend
	opened      *app.OpenReview
	written     preview.Written // what the last Write said, to repeat once the screen is gone
	writtenFrom *review.Review
}

func (b *reviewBackend) Open(ctx context.Context, start bool) (tui.Opening, error) {
	// Asking git who the user is takes as long as reading the review, so the two overlap.
	identity := make(chan git.Identity, 1)
	go func() { identity <- b.application.identity() }()
	reviews := b.application.services.Reviews
	if start {
		if _, err := reviews.Start(ctx); err != nil {
			return tui.Opening{}, err
		}
	}
	opened, err := reviews.Open()
	if err != nil {
		return tui.Opening{}, err
	}
	b.opened = opened
	who := <-identity
	notice, isPast := opened.IgnoredFlags(), opened.IsPast()
	return tui.Opening{Who: who.Name, WhoIsChosen: who.Chosen, Notice: notice, IsPast: isPast}, nil
}

func (b *reviewBackend) Review() *review.Review {
	if b.opened == nil {
		return nil
	}
	return b.opened.Review
}

func (b *reviewBackend) Reload(context.Context) error { return b.opened.Reload() }

func (b *reviewBackend) Save(ctx context.Context, patch review.Patch) error {
	return b.opened.Update(ctx, func(*review.Review) (review.Patch, error) { return patch, nil })
}

func (b *reviewBackend) Track(regression *incident.Known, note review.Note) error {
	return b.opened.Track(regression, app.TrackNote{Note: note, Owner: regression.Owner})
}

func (b *reviewBackend) Untrack(regressions []*incident.Known) error {
	return b.opened.Untrack(regressions)
}

func (b *reviewBackend) Export(ctx context.Context, i *incident.Incident) (string, error) {
	return b.opened.ExportIncident(ctx, i)
}

func (b *reviewBackend) Remember(handle string) error { return git.Remember(handle) }

func (b *reviewBackend) Preview() (preview.Preview, error) {
	edits, diff, err := b.opened.DryRun()
	if err != nil {
		return preview.Preview{}, err
	}
	shown := preview.Preview{Diff: diff, Numbers: edits.Numbers, Files: len(edits.Files), Cautions: edits.Cautions}
	shown.Body, err = b.opened.Report()
	return shown, err
}

func (b *reviewBackend) Write(ctx context.Context, previewed *review.Review) (preview.Written, error) {
	outcome, err := b.opened.Publish(ctx, previewed)
	if err != nil {
		return preview.Written{}, err
	}
	b.writtenFrom = b.opened.Review
	b.written.Said = slices.Concat(message.Published(outcome), message.Outstanding(b.opened.Review))
	b.written.Next, b.written.Commands = message.Handover(b.opened.Handover())
	return b.written, nil
}

func (b *reviewBackend) Share(ctx context.Context, request share.Request) (share.Outcome, error) {
	// Even a sync that fails may have taken commits in. If the review cannot be read, the screen's next poll says so.
	defer func() { _ = b.opened.Reload() }()
	sharing := b.application.services.Sharing
	syncing := app.Syncing{
		Env:       environment(b.show),
		DryRun:    request.DryRun,
		Review:    b.opened.Dir(),
		Choose:    func(conflict review.Conflict) review.Side { return request.Choices[conflict] },
		NoPrompts: true,
	}
	if !request.Pull {
		outcome, err := sharing.Sync(ctx, syncing)
		return share.Outcome{Said: message.Synced(outcome)}, err
	}
	outcome, err := sharing.Propose(ctx, syncing, request.Draft)
	if err != nil {
		return share.Outcome{}, err
	}
	if !request.DryRun {
		b.written = preview.Written{} // its next step has been taken
	}
	said := slices.Concat(message.Proposed(outcome), outcome.Cautions, message.Outstanding(outcome.Review))
	return share.Outcome{Said: said, IsNew: outcome.IsNew}, nil
}

// farewell is what stays on the terminal once the screen is gone.
func (b *reviewBackend) farewell() []string {
	tally := b.opened.Review.Tally()
	saved := fmt.Sprintf("%d of %d decided, and saved in %s.", tally.Decided, tally.Total, b.opened.Dir())
	if len(b.written.Commands) == 0 {
		return []string{saved}
	}
	if b.writtenFrom != b.opened.Review {
		return []string{saved, "The review has changed since you wrote it; `w` writes it again before you commit."}
	}
	lines := slices.Concat(b.written.Said, []string{saved, b.written.Next})
	for _, command := range b.written.Commands {
		lines = append(lines, "  "+command)
	}
	return lines
}
