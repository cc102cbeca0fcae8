package main

import (
	"errors"
	"math"

	"plumbline/model/explain"
	"plumbline/model/review"

	"github.com/spf13/cobra"
)

func (a *application) excludeCommand() *cobra.Command {
	var rowName, reason, link string
	var undo, before, reachBack bool
	command := &cobra.Command{
		Use:   "exclude BUILD... [--model M | --row ROW] --reason T",
		Short: "Leave bad builds out",
		Long: `Leave builds out of one row, one model, or every model. A date, YYYY-MM-DD, names the runs of
that day. The rows are judged again from the frozen evidence, and their decisions reopen.`,
		Example: `  plumbline exclude 10958 --model "Qwen3 TTS" --reason "the runner was overheating"
  plumbline exclude --before 11012 --model BAGEL --reason "the new scheduler is intended"
  plumbline exclude --reach-back
  plumbline exclude 10958 --model "Qwen3 TTS" --undo`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, builds []string) error {
			if undo {
				a.warnOfUnused(command, "with --undo", "reason link reach-back")
			}
			switch {
			case len(builds) == 0 && reachBack && !undo:
				return a.reachBack()
			case len(builds) == 0:
				return takes(1, math.MaxInt)(command, builds)
			case before && len(builds) > 1:
				return usageError(command, errors.New("--before takes one build"))
			}
			note := a.note(reason, link)
			var was *review.Review
			opened, err := a.update(func(r *review.Review) (_ review.Patch, err error) {
				was = r
				request := review.ExclusionRequest{Builds: builds, Before: before, ReachBack: reachBack}
				if rowName != "" {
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
			return a.sayRejudged(was, opened.Review)
		},
	}
	flags := command.Flags()
	flags.StringVar(&rowName, "row", "", "only this `ROW`")
	flags.BoolVar(&before, "before", false, "leave out everything before BUILD, such as all before a step")
	flags.BoolVar(&reachBack, "reach-back", false, "give rows that have too few runs earlier builds; needs no BUILD")
	flags.BoolVar(&undo, "undo", false, "take the builds back in")
	flags.StringVar(&reason, "reason", "", "`TEXT` that says why; it reaches the PR body")
	flags.StringVar(&link, "link", "", "tracking `URL`")
	return command
}

// reachBack is for the builds that are left out already.
func (a *application) reachBack() error {
	var was *review.Review
	opened, err := a.update(func(r *review.Review) (review.Patch, error) {
		was = r
		if patch := r.ReachBack(); !patch.Empty() {
			return patch, nil
		}
		return review.Patch{}, review.ErrNothingToReach
	})
	if err != nil {
		return err
	}
	return a.sayRejudged(was, opened.Review)
}

func (a *application) sayRejudged(was, now *review.Review) error {
	lines := append([]string{explain.Rejudging(was, now)}, explain.Reaches(now)...)
	if !now.ReachBack().Empty() {
		lines = append(lines, "`plumbline exclude --reach-back` gives those with too few runs earlier builds instead.")
	}
	return a.say(lines...)
}
