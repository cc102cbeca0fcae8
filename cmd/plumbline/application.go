package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/cmd/internal/print/message"
	"plumbline/data/ci"
	"plumbline/data/git"
	"plumbline/data/web"
	"plumbline/model"
	"plumbline/model/review"
)

// application is one run of the program: its common flags, and what the commands share.
type application struct {
	ctx      context.Context
	project  app.Project
	services app.Services
	from, to string // as typed
	as       string
	out      cli.Printer
	warnings []model.Warning // that wait for the result to be printed
}

func newApplication(ctx context.Context) *application {
	a := &application{ctx: ctx, out: cli.Printer{Format: cli.Table, Width: widthOf(os.Stdout)}}
	a.project.Listener = a
	a.project.TargetBranch = ci.TargetBranch(os.Getenv)
	a.services = app.New(&a.project)
	return a
}

func (a *application) identity() git.Identity {
	if name := strings.TrimSpace(a.as); name != "" {
		return git.Identity{Name: name, Chosen: true}
	}
	return git.Who()
}

func now() string { return time.Now().UTC().Format(time.RFC3339) }

func (a *application) note(reason, link string) review.Note {
	return review.Note{
		Reason: strings.TrimSpace(reason),
		Link:   strings.TrimSpace(link),
		By:     a.identity().Name,
		At:     now(),
	}
}

// open opens the review for a command that never reads results, and so cannot honour flags about them.
func (a *application) open() (*app.OpenReview, error) {
	opened, err := a.services.Reviews.Open()
	if err != nil {
		return nil, err
	}
	a.introduce(opened)
	return opened, nil
}

// onReview makes a command of some work on the open review.
func (a *application) onReview(work func(*app.OpenReview) error) func(*cobra.Command, []string) error {
	return func(*cobra.Command, []string) error {
		opened, err := a.open()
		if err != nil {
			return err
		}
		return work(opened)
	}
}

// introduce says which review is in use, and what is amiss with it or with the flags.
func (a *application) introduce(opened *app.OpenReview) {
	if opened.Among > 1 {
		a.tell(fmt.Sprintf("Using the review in %s, one of %d; --review chooses another.", opened.Dir(), opened.Among))
	}
	if warning := opened.IgnoredFlags(); warning != "" {
		a.warn(warning)
	}
	opened.CheckShared()
}

// updated is a patch that was saved, with the part of the review in scope before it and after.
type updated struct {
	review.Patch
	before, after, whole *review.Review
}

// update opens the review, and saves the patch that decide makes for it.
func (a *application) update(decide func(*review.Review) (review.Patch, error)) (u updated, err error) {
	opened, err := a.open()
	if err != nil {
		return u, err
	}
	opened.WarnIfMerged()
	err = opened.Update(a.ctx, func(r *review.Review) (_ review.Patch, err error) {
		u.before = r
		u.Patch, err = decide(r)
		return u.Patch, err
	})
	if errors.Is(err, review.ErrNeedsReason) {
		err = fmt.Errorf("%w; give one with --reason", err)
	}
	u.after, u.whole = opened.Review, opened.Whole()
	return u, err
}

// environment is the real one. Waits for a rate limit are shown.
func environment(show func(string)) web.Environment {
	waiting := func(service string, pause time.Duration) { show(message.Waiting(service, pause)) }
	return web.Environment{Getenv: os.Getenv, Waiting: waiting}
}
