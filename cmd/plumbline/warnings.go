package main

import (
	"slices"

	"github.com/spf13/cobra"

	"plumbline/model/words"
)

func (a *application) warningsCommand() *cobra.Command {
	var settle, reopen []string
	command := &cobra.Command{
		Use:   "warnings",
		Short: "List the warnings about the input, or settle some for good",
		Long: `List what nightly, plan and the current review warn of, each with an id. A settled warning is no
longer shown; commit .plumbline/settled to share that. A skipped file still counts in every verdict.`,
		Example: `  plumbline warnings
  plumbline warnings --settle 3fa81c07`,
		RunE: func(*cobra.Command, []string) error {
			service := a.services.Warnings
			if ids := slices.Concat(settle, reopen); len(ids) > 0 {
				if err := service.SettleByID(a.ctx, ids, len(settle) > 0); err != nil {
					return err
				}
				verb := words.IfElse(len(settle) > 0, "Settled ", "Reopened ")
				return a.say(verb + words.Count(len(ids), "warning") + ".")
			}
			all, err := service.List(a.ctx)
			if err != nil {
				return err
			}
			return a.print(a.out.Warnings(all, service.Settled()))
		},
	}
	command.Flags().StringSliceVar(&settle, "settle", nil, "no longer show the warnings with these `IDS`")
	command.Flags().StringSliceVar(&reopen, "reopen", nil, "show the warnings with these `IDS` again")
	command.MarkFlagsMutuallyExclusive("settle", "reopen")
	return command
}
