package main

import (
	"github.com/spf13/cobra"

	"plumbline/model/explain"
	"plumbline/model/review"
)

func (a *application) acknowledgeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "acknowledge [BUILD...] [--model M]",
		Short: "Say once that a crashed build was seen",
		Long: `The runs that crashed in a build are already dropped, and flag their rows. Once the build is
acknowledged, those rows count as plain again. Nothing is judged again. With no BUILD it takes every such build.`,
		Example: `  plumbline acknowledge 10958 --model "Qwen3 TTS"
  plumbline exclude 10958 --model "Qwen3 TTS" --undo    # takes it back`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	note := a.noteFlags(command.Flags(), "`TEXT` that says what happened (default: why the runs were dropped)")
	command.RunE = func(_ *cobra.Command, builds []string) error {
		u, err := a.update(func(r *review.Review) (review.Patch, error) { return r.Acknowledge(builds, note()) })
		if err != nil {
			return err
		}
		return a.say(explain.Acknowledged(u.before, u.after))
	}
	return command
}
