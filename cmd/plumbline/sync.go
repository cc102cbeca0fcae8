package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/model/review"
)

// syncFlags are those that sync and pr share.
type syncFlags struct {
	dryRun bool
	prefer string
}

var sides = []review.Side{review.Mine, review.Theirs}

func (f *syncFlags) addTo(command *cobra.Command) {
	command.Flags().BoolVar(&f.dryRun, "dry-run", false, "print what would be sent, and change nothing")
	command.Flags().StringVar(&f.prefer, "prefer", "", "the `SIDE` that stands where two disagree: mine or theirs")
	complete(command, "prefer", sides)
}

// share runs a sync or a pr, and adds the remedy to a conflict.
func (f *syncFlags) share(a *application, work func(app.Syncing) error) error {
	syncing := app.Syncing{Env: environment(a.tell), DryRun: f.dryRun}
	if f.prefer != "" {
		side, err := choose("prefer", f.prefer, sides)
		if err != nil {
			return err
		}
		syncing.Choose = func(review.Conflict) review.Side { return side }
	}
	err := work(syncing)
	if _, isConflict := errors.AsType[review.Conflicts](err); isConflict {
		const remedy = "Give --prefer mine or --prefer theirs, or press S on screen to choose one by one."
		return finding{fmt.Errorf("%w\n%s", err, remedy)}
	}
	return err
}

func (a *application) syncCommand() *cobra.Command {
	var flags syncFlags
	command := &cobra.Command{
		Use:   "sync",
		Short: "Commit my decisions, take in everyone's, and push",
		Long: `Commit the review and nothing else, merge the remote branch row by row, and push. With a token for
GitHub, an owner's approval of the pull request is recorded as a sign-off. It never forces a push,
and never pushes the base branch. Where two people disagree on a row, the exit code is 1.`,
		Example: `  plumbline sync
  plumbline sync --prefer theirs`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return flags.share(a, func(syncing app.Syncing) error {
				outcome, err := a.services.Sharing.Sync(a.ctx, syncing)
				if err != nil {
					return err
				}
				return a.say(slices.Concat(message.Synced(outcome), message.Outstanding(outcome.Review))...)
			})
		},
	}
	flags.addTo(command)
	return command
}

func (a *application) prCommand() *cobra.Command {
	var flags syncFlags
	var draft bool
	command := &cobra.Command{
		Use:   "pr [--draft]",
		Short: "Sync, apply and push; open the pull request, or bring it up to date",
		Long: `Do what sync and apply do, commit the baseline files that were written, and push. Then open the
branch's pull request on GitHub, or update its body, and ask each awaited owner for a review.
What people wrote around plumbline's part of the body stays. It is safe to run again.`,
		Example: `  plumbline pr --dry-run
  plumbline pr --draft`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return flags.share(a, func(syncing app.Syncing) error {
				outcome, err := a.services.Sharing.Propose(a.ctx, syncing, draft)
				if err != nil {
					return err
				}
				a.warn(outcome.Cautions...)
				lines := slices.Concat(message.Proposed(outcome), message.Outstanding(outcome.Review))
				if !flags.dryRun {
					return a.say(lines...)
				}
				return a.print(a.out.Said(lines, append(outcome.Pages, outcome.Changes)...))
			})
		},
	}
	flags.addTo(command)
	command.Flags().BoolVar(&draft, "draft", false, "open it as a draft")
	return command
}
