package main

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/data/git"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui"
)

// screenBackend implements tui.Backend. The screen calls it from several goroutines.
type screenBackend struct {
	ctx     context.Context
	sharing app.Sharing
	show    func(progress string)

	mutex       sync.Mutex
	opened      *app.OpenReview
	written     tui.Written // what the last Write said, to repeat once the screen is gone
	writtenFrom *review.Review
}

func (b *screenBackend) Load() (*review.Review, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	err := b.opened.Reload()
	return b.opened.Review, err
}

func (b *screenBackend) Save(patch review.Patch) (*review.Review, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	err := b.opened.Update(b.ctx, func(*review.Review) (review.Patch, error) { return patch, nil })
	return b.opened.Review, err
}

func (b *screenBackend) Track(regression *incident.Known, note review.Note) (*review.Review, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	err := b.opened.Track(regression, app.TrackNote{Note: note, Owner: regression.Owner})
	return b.opened.Review, err
}

func (b *screenBackend) Untrack(regressions []*incident.Known) (*review.Review, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	err := b.opened.Untrack(regressions)
	return b.opened.Review, err
}

func (b *screenBackend) Preview() (tui.Preview, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	edits, diff, err := b.opened.DryRun()
	if err != nil {
		return tui.Preview{}, err
	}
	pages, err := b.opened.Report()
	return tui.Preview{
		Diff:     diff,
		Body:     pages,
		Numbers:  edits.Numbers,
		Files:    len(edits.Files),
		Cautions: edits.Cautions,
	}, err
}

func (b *screenBackend) Write(previewed *review.Review) (tui.Written, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	outcome, err := b.opened.Publish(b.ctx, previewed)
	if err != nil {
		return tui.Written{}, err
	}
	b.written = tui.Written{Said: slices.Concat(message.Published(outcome), message.Outstanding(b.opened.Review))}
	b.writtenFrom = b.opened.Review
	b.written.Next, b.written.Commands = message.Handover(b.opened.Handover())
	return b.written, nil
}

func (b *screenBackend) Export(i *incident.Incident) (string, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.opened.ExportIncident(b.ctx, i)
}

func (b *screenBackend) Remember(handle string) error { return git.Remember(handle) }

// farewell is what stays on the terminal once the screen is gone.
func (b *screenBackend) farewell() []string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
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
