package main

import (
	"errors"
	"math"

	"plumbline/model/explain"
	"plumbline/model/review"

	"github.com/spf13/cobra"
)

func (a *application) excludeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "exclude BUILD... [--model M | --row ROW] --reason T",
		Short: "Leave bad builds out",
		Long: `Leave builds out of one row, one model, or every model. A date, YYYY-MM-DD, names the runs of
that day. The rows are judged again from the frozen evidence, and their decisions reopen.`,
		Example: `  plumbline exclude 10958 --model "Qwen3 TTS" --reason "the runner was overheating"
  plumbline exclude --before 11012 --model BAGEL --reason "the new scheduler is intended"
  plumbline exclude --reach-back
  plumbline exclude 10958 --model "Qwen3 TTS" --undo`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var request review.ExclusionRequest
	set := command.Flags()
	row := set.String("row", "", "only this `ROW`")
	set.BoolVar(&request.Before, "before", false, "leave out everything before BUILD, such as all before a step")
	set.BoolVar(&request.ReachBack, "reach-back", false,
		"give rows that have too few runs earlier builds; needs no BUILD")
	undo := set.Bool("undo", false, "take the builds back in")
	note := a.noteFlags(set, reasonForThePR)
	exclude := func(r *review.Review) (_ review.Patch, err error) {
		if *row != "" {
			request.Row, err = r.FindRow(*row)
		}
		switch {
		case err != nil:
			return review.Patch{}, err
		case *undo:
			return r.Include(request)
		case len(request.Builds) > 0:
			return r.Exclude(request, note())
		case r.ReachBack().Empty():
			return review.Patch{}, review.ErrNothingToReach
		}
		return r.ReachBack(), nil // for the builds that are left out already
	}
	command.RunE = func(_ *cobra.Command, builds []string) error {
		request.Builds = builds
		switch {
		case len(builds) == 0 && (*undo || !request.ReachBack):
			return takes(1, math.MaxInt)(command, builds)
		case request.Before && len(builds) > 1:
			return usageError(command, errors.New("--before takes one build"))
		case *undo:
			a.warnOfUnused(command, "with --undo", "reason link reach-back")
		}
		u, err := a.update(exclude)
		if err != nil {
			return err
		}
		lines := append([]string{explain.Rejudging(u.before, u.after)}, explain.Reaches(u.after)...)
		if !u.after.ReachBack().Empty() {
			const advice = "`plumbline exclude --reach-back` gives those with too few runs earlier builds instead."
			lines = append(lines, advice)
		}
		return a.say(lines...)
	}
	return command
}
