package main

import (
	"context"
	"slices"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/model/review"
	"plumbline/tui"
)

// Share implements tui.Backend.
func (b *screenBackend) Share(ctx context.Context, request tui.ShareRequest) (tui.Shared, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	syncing := app.Syncing{
		Env:       environment(b.show),
		DryRun:    request.DryRun,
		Review:    b.opened.Dir(),
		Choose:    func(conflict review.Conflict) review.Side { return request.Choices[conflict] },
		NoPrompts: true,
	}
	if !request.Pull {
		b.show("Syncing")
		outcome, err := b.sharing.Sync(ctx, syncing)
		return tui.Shared{Said: message.Synced(outcome)}, err
	}
	b.show("Working on the pull request")
	outcome, err := b.sharing.Propose(ctx, syncing, request.Draft)
	if err != nil {
		return tui.Shared{}, err
	}
	if !request.DryRun {
		b.written = tui.Written{} // its next step has been taken
	}
	said := slices.Concat(message.Proposed(outcome), outcome.Cautions, message.Outstanding(outcome.Review))
	return tui.Shared{Said: said, IsNew: outcome.IsNew}, nil
}

// showProgress names the work that the screen is waiting for.
func (a *application) showProgress(text string) {
	if listener, isOnScreen := a.project.Listener.(*screenListener); isOnScreen {
		listener.begin(text, nil)
	}
}
