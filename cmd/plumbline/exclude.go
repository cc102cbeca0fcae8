package main

import (
	"errors"
	"math"

	"plumbline/model/explain"
	"plumbline/model/review"

	"github.com/spf13/cobra"
)

func (a *app) excludeCommand() *cobra.Command {
	var rowName, reason, link string
	var undo, before bool
	command := &cobra.Command{
		Use:   "exclude BUILD... [--model M | --row ROW] --reason T",
		Short: "Leave bad nights out",
		Long: `Leave builds out of one row, one model, or every model. A date, YYYY-MM-DD, names the runs of
that day. The rows are judged again from the frozen evidence, and their decisions reopen.`,
		Example: `  plumbline exclude 10958 --model "Qwen3 TTS" --reason "the runner was overheating"
  plumbline exclude --before 11012 --model BAGEL --reason "the new scheduler is intended"
  plumbline exclude 10958 --model "Qwen3 TTS" --undo`,
		Args:              takes(1, math.MaxInt),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, nights []string) error {
			if before && len(nights) > 1 {
				return usageError(command, errors.New("--before takes one build"))
			}
			s, err := a.openAsFrozen()
			if err != nil {
				return err
			}
			note := a.note(reason, link)
			var was *review.Review
			err = s.update(func(r *review.Review) (_ review.Patch, err error) {
				request := review.ExclusionRequest{Builds: nights, Before: before}
				if was = r; rowName != "" {
					if request.Row, err = r.FindRow(rowName); err != nil {
						return review.Patch{}, err
					}
				}
				if undo {
					return r.Include(request)
				}
				return r.Exclude(request, note)
			})
			if err != nil {
				return err
			}
			return a.say(explain.Rejudging(was, s.review))
		},
	}
	flags := command.Flags()
	flags.StringVar(&rowName, "row", "", "only this `ROW`")
	flags.BoolVar(&before, "before", false, "leave out everything before BUILD, such as all before a step")
	flags.BoolVar(&undo, "undo", false, "take the nights back in")
	flags.StringVar(&reason, "reason", "", "`TEXT` that says why; it reaches the PR body")
	flags.StringVar(&link, "link", "", "tracking `URL`")
	return command
}
