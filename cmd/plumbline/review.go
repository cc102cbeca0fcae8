package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"plumbline/data/git"
	"plumbline/tui"
)

func (a *application) reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "review",
		Short: "Open the current review, starting one if there is none",
		Long: "Open the screen. Every decision is saved as it is made, so it is safe to quit at any moment. " +
			"If the current review is merged, offer the next. Without a terminal, print the rows.",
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
	backend, err := a.showReview(!exists)
	if errors.Is(err, tui.ErrStartNext) {
		backend, err = a.showReview(true)
	}
	if err != nil {
		return err
	}
	backend.opened.CheckShared()
	return a.say(backend.farewell()...)
}

// showReview runs the screen on the current review, or on one that it starts first.
func (a *application) showReview(start bool) (*screenBackend, error) {
	backend := &screenBackend{ctx: a.ctx, sharing: a.services.Sharing, show: a.showProgress}
	return backend, a.runScreen(func(ctx context.Context) (tui.Options, error) {
		if start {
			if _, err := a.services.Reviews.Start(ctx); err != nil {
				return tui.Options{}, err
			}
		}
		return a.loadReview(backend)
	})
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
		IsPast:      opened.IsPast(),
		Now:         now,
	}, nil
}

func (a *application) printInsteadOfScreen(reviewExists bool) error {
	printRows := a.printPlan
	if reviewExists {
		opened, err := a.open()
		if err != nil {
			return err
		}
		if opened.IsPast() {
			const past = "The review of %s is merged; `plumbline start` begins the next."
			a.tell(fmt.Sprintf(past, opened.Review.Window.Dates()))
		}
		printRows = func() error { return a.print(a.out.Status(opened.Review, false)) }
	}
	if err := printRows(); err != nil {
		return err
	}
	a.tell("There is no terminal, so these are the rows. " +
		"Without the screen: `plumbline start`, then `status`, `decide`, `sign`, `apply` and `report`.")
	return nil
}
