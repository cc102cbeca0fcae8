package main

import (
	"github.com/spf13/cobra"

	"plumbline/data/render/cli"
)

func (a *app) statusCommand() *cobra.Command {
	var summary bool
	command := &cobra.Command{
		Use:   "status",
		Short: "Print the review's rows, decisions and sign-offs",
		Example: `  plumbline status --summary
  plumbline status --model "Qwen3 TTS"
  plumbline status --format json | jq '.models[] | select(.signoff == "pending")'`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			s, err := a.openAsFrozen()
			if err != nil {
				return err
			}
			if !summary && !a.strict {
				a.warn(s.review.Warnings)
			}
			return a.print(cli.Status(s.review, a.format, summary))
		},
	}
	command.Flags().BoolVar(&summary, "summary", false, "in a table or markdown, only the models and who is awaited")
	return command
}
