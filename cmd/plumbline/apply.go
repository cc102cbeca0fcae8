package main

import (
	"slices"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/cmd/internal/print/message"
)

func (a *application) applyCommand() *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "apply",
		Short: "Write the decided numbers to the baseline files",
		Long: `Replace the bytes of the decided numbers, and nothing else. If somebody else has changed one of
them since the review started, nothing is written and the exit code is 1. It is safe to run again.`,
		Example: `  plumbline apply --dry-run
  plumbline apply --model "Qwen3 TTS"`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if dryRun && a.out.Format == cli.JSON {
				a.warnOfUnused(command, "with --dry-run", "format")
			}
			opened, err := a.open()
			if err != nil {
				return err
			}
			if dryRun {
				return a.printDiff(opened)
			}
			edits, err := opened.Apply(a.ctx)
			if err != nil {
				return err
			}
			a.warn(edits.Cautions...)
			return a.say(slices.Concat(message.Applied(edits), message.Outstanding(opened.Review))...)
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print a unified diff, and write nothing")
	return command
}

func (a *application) printDiff(opened *app.OpenReview) error {
	edits, diff, err := opened.DryRun()
	if err != nil {
		return err
	}
	a.warn(edits.Cautions...)
	if len(edits.Files) == 0 {
		a.tell("Nothing to write: the baseline files already hold what was decided.")
	}
	return a.print(diff)
}
