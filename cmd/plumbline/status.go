package main

import (
	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/cli"
)

func (a *application) statusCommand() *cobra.Command {
	var summary bool
	command := &cobra.Command{
		Use:   "status",
		Short: "Print the review's rows, decisions and sign-offs",
		Example: `  plumbline status --summary
  plumbline status --model "Qwen3 TTS"
  plumbline status --format json | jq '.models[] | select(.signoff == "pending")'`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if a.out.Format == cli.JSON || a.out.Format == cli.CSV {
				a.warnOfUnused(command, "as JSON or CSV", "summary")
			}
			opened, err := a.open()
			if err != nil {
				return err
			}
			if !summary && !a.project.Strict {
				a.Warn(opened.Review.Warnings...)
			}
			return a.print(a.out.Status(opened.Review, summary))
		},
	}
	command.Flags().BoolVar(&summary, "summary", false, "in a table or markdown, only the models and who is awaited")
	return command
}
