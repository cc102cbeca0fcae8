package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/data/git"
	"plumbline/tui"
)

func (a *application) reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "review",
		Short: "Open the current review, starting one if there is none",
		Long: "Open the screen. Every decision is saved as it is made, so it is safe to quit at any moment. " +
			"Without a terminal, print the rows.",
		Example: `  plumbline
  plumbline review --model "Qwen3 TTS"
  plumbline review --baselines tests/perf --results ../nightly`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error { return a.openScreen() },
	}
}

func (a *application) openScreen() error {
	exists, err := a.services.Reviews.Exists()
	if err != nil {
		return err
	}
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return a.printInsteadOfScreen(exists)
	}
	backend := &screenBackend{ctx: a.ctx}
	err = a.runScreen(func(ctx context.Context) (tui.Options, error) {
		if !exists {
			if _, err := a.services.Reviews.Start(ctx); err != nil {
				return tui.Options{}, err
			}
		}
		return a.loadReview(backend)
	})
	if err != nil {
		return err
	}
	backend.opened.CheckShared()
	return a.say(backend.farewell()...)
}

// loadReview opens the review for a backend.
func (a *application) loadReview(backend *screenBackend) (tui.Options, error) {
	// Asking git who the user is takes as long as reading the review, so the two overlap.
	identity := make(chan git.Identity, 1)
	go func() { identity <- a.identity() }()
	opened, err := a.services.Reviews.Open()
	if err != nil {
		return tui.Options{}, err
	}
	backend.opened = opened
	who := <-identity
	return tui.Options{
		Backend:     backend,
		Review:      opened.Review,
		Who:         who.Name,
		WhoIsChosen: who.Chosen,
		Notice:      opened.IgnoredFlags(),
		Now:         now,
	}, nil
}

func (a *application) printInsteadOfScreen(reviewExists bool) error {
	var err error
	if reviewExists {
		var opened *app.OpenReview
		if opened, err = a.open(); err == nil {
			err = a.print(cli.Status(opened.Review, a.format, false))
		}
	} else {
		err = a.printPlan()
	}
	if err == nil {
		a.tell("There is no terminal, so these are the rows. " +
			"Without the screen: `plumbline start`, then `status`, `decide`, `sign`, `apply` and `report`.")
	}
	return err
}
