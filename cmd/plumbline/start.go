package main

import (
	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/message"
)

func (a *application) startCommand() *cobra.Command {
	var refresh bool
	command := &cobra.Command{
		Use:   "start",
		Short: "Freeze a review; --refresh takes new evidence",
		Long: `Freeze the rows in a review folder, to be committed on the PR's branch. Owners need only that folder.

--refresh reads the results and the baselines again. It keeps each decision whose row's baseline
and proposal are unchanged, and reopens the others. With --model it touches only that model.`,
		Example: `  plumbline start --from 2026-06-01 --to 2026-06-08
  plumbline start --refresh --to 2026-06-09
  plumbline start --refresh --model "Hunyuan Image 3" --results ~/runs`,
		RunE: func(*cobra.Command, []string) error {
			if refresh {
				return a.refresh()
			}
			started, err := a.services.Reviews.Start(a.ctx)
			if err != nil {
				return err
			}
			return a.say(message.Started(started)...)
		},
	}
	command.Flags().BoolVar(&refresh, "refresh", false,
		"take new evidence, and keep the decisions that it leaves valid")
	a.addRepoFlag(command)
	return command
}

func (a *application) refresh() error {
	refreshed, err := a.services.Reviews.Refresh(a.ctx)
	if err != nil {
		return err
	}
	return a.say(message.Refreshed(refreshed)...)
}
