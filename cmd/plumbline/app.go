package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"plumbline/data/git"
	"plumbline/data/render/cli"
	"plumbline/data/workflow"
	"plumbline/model/review"
)

// app is one run of the program: its common flags, and what the commands share.
type app struct {
	ctx     context.Context
	project workflow.Project
	raw     flags
	as      string
	format  cli.Format
}

func newApp(ctx context.Context) *app {
	a := &app{ctx: ctx}
	a.project.Listener = a
	return a
}

func (a *app) identity() git.Identity {
	if name := strings.TrimSpace(a.as); name != "" {
		return git.Identity{Name: name, Chosen: true}
	}
	return git.Who()
}

func now() string { return time.Now().UTC().Format(time.RFC3339) }

func (a *app) note(reason, link string) review.Note {
	return review.Note{
		Reason: strings.TrimSpace(reason),
		Link:   strings.TrimSpace(link),
		By:     a.identity().Name,
		At:     now(),
	}
}

// open opens the review for a command that never reads results, and so cannot honour flags about them.
func (a *app) open() (*workflow.OpenReview, error) {
	opened, err := a.project.Open()
	if err != nil {
		return nil, err
	}
	if opened.Among > 1 {
		a.tell(fmt.Sprintf("Using the review in %s, one of %d; --review chooses another.", opened.Dir(), opened.Among))
	}
	if warning := opened.IgnoredFlags(); warning != "" {
		a.warn(warning)
	}
	opened.CheckShared()
	return opened, nil
}

// update opens the review, and saves the patch that decide makes for it.
func (a *app) update(decide func(*review.Review) (review.Patch, error)) (*workflow.OpenReview, error) {
	opened, err := a.open()
	if err != nil {
		return nil, err
	}
	opened.WarnIfMerged()
	err = opened.Update(a.ctx, decide)
	if errors.Is(err, review.ErrNeedsReason) {
		err = fmt.Errorf("%w; give one with --reason", err)
	}
	return opened, err
}
