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

// sharing makes a sync or a pr of some work. It adds the flags that they share, and the remedy to a conflict.
func (a *application) sharing(command *cobra.Command, work func(app.Syncing) error) *cobra.Command {
	syncing := app.Syncing{Env: environment(a.tell)}
	var side review.Side
	syncing.Choose = func(review.Conflict) review.Side { return side }
	command.Flags().BoolVar(&syncing.DryRun, "dry-run", false, "print what would be sent, and change nothing")
	choiceFlag(command, &side, "prefer", "the `SIDE` that stands where two disagree: mine or theirs",
		review.Mine, review.Theirs)
	command.RunE = func(*cobra.Command, []string) error {
		err := work(syncing)
		if _, isConflict := errors.AsType[review.Conflicts](err); isConflict {
			const remedy = "Give --prefer mine or --prefer theirs, or press S on screen to choose one by one."
			return finding{fmt.Errorf("%w\n%s", err, remedy)}
		}
		return err
	}
	return command
}

func (a *application) syncCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "sync",
		Short: "Commit my decisions, take in everyone's, and push",
		Long: `Commit the review and nothing else, merge the remote branch row by row, and push. With a token for
GitHub, an owner's approval of the pull request is recorded as a sign-off. It never forces a push,
and never pushes the base branch. Where two people disagree on a row, the exit code is 1.`,
		Example: `  plumbline sync
  plumbline sync --prefer theirs`,
	}
	return a.sharing(command, func(syncing app.Syncing) error {
		outcome, err := a.services.Sharing.Sync(a.ctx, syncing)
		if err != nil {
			return err
		}
		return a.say(slices.Concat(message.Synced(outcome), message.Outstanding(outcome.Review))...)
	})
}

func (a *application) prCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pr [--draft]",
		Short: "Sync, apply and push; open the pull request, or bring it up to date",
		Long: `Do what sync and apply do, commit the baseline files that were written, and push. Then open the
branch's pull request on GitHub, or update its body, and ask each awaited owner for a review.
What people wrote around plumbline's part of the body stays. It is safe to run again.`,
		Example: `  plumbline pr --dry-run
  plumbline pr --draft`,
	}
	draft := command.Flags().Bool("draft", false, "open it as a draft")
	return a.sharing(command, func(syncing app.Syncing) error {
		outcome, err := a.services.Sharing.Propose(a.ctx, syncing, *draft)
		if err != nil {
			return err
		}
		a.warn(outcome.Cautions...)
		lines := slices.Concat(message.Proposed(outcome), message.Outstanding(outcome.Review))
		if !syncing.DryRun {
			return a.say(lines...)
		}
		return a.print(a.out.Said(lines, append(outcome.Pages, outcome.Changes)...))
	})
}
