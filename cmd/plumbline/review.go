package main

import (
	"fmt"

	"github.com/spf13/cobra"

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
		RunE: func(*cobra.Command, []string) error { return a.openScreen() },
	}
}

func (a *application) openScreen() error {
	exists, err := a.services.Reviews.Exists()
	if err != nil {
		return err
	}
	if !hasScreen() {
		return a.printInsteadOfScreen(exists)
	}
	backend := &reviewBackend{screenBackend: a.newScreenBackend()}
	if err := backend.run(tui.Review(backend, !exists)); err != nil {
		return err
	}
	backend.opened.CheckShared()
	return a.say(backend.farewell()...)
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
