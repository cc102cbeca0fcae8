package main

import (
	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
)

func (a *application) statusCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "status",
		Short: "Print the review's rows, decisions and sign-offs",
		Example: `  plumbline status --summary
  plumbline status --model "Qwen3 TTS"
  plumbline status --format json | jq '.models[] | select(.signoff == "pending")'`,
	}
	summary := command.Flags().Bool("summary", false, "in a table or markdown, only the models and who is awaited")
	command.RunE = a.onReview(func(opened *app.OpenReview) error {
		if a.out.Format == cli.JSON || a.out.Format == cli.CSV {
			a.warnOfUnused(command, "as JSON or CSV", "summary")
		}
		if !*summary && !a.project.Strict {
			a.Warn(opened.Review.Warnings...)
		}
		return a.print(a.out.Status(opened.Review, *summary))
	})
	return command
}
