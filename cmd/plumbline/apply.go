package main

import (
	"slices"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/cmd/internal/print/message"
	"plumbline/model/words"
)

func (a *application) applyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "apply",
		Short: "Write the decided numbers to the baseline files",
		Long: `Replace the bytes of the decided numbers, and nothing else. If somebody else has changed one of
them since the review started, nothing is written and the exit code is 1. It is safe to run again.`,
		Example: `  plumbline apply --dry-run
  plumbline apply --model "Qwen3 TTS"`,
	}
	dryRun := command.Flags().Bool("dry-run", false, "print a unified diff, and write nothing")
	command.RunE = a.onReview(func(opened *app.OpenReview) error {
		if *dryRun {
			a.warnOfUnused(command, "with --dry-run", words.If(a.out.Format == cli.JSON, "format"))
			return a.printDiff(opened)
		}
		edits, err := opened.Apply(a.ctx)
		if err != nil {
			return err
		}
		a.warn(edits.Cautions...)
		return a.say(slices.Concat(message.Applied(edits), message.Outstanding(opened.Review))...)
	})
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
