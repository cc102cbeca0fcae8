package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/data/gather"
	"plumbline/data/render/cli"
	"plumbline/data/store"
	"plumbline/model/review"
)

func (a *app) startCommand() *cobra.Command {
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
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if refresh {
				return a.refresh()
			}
			lines, err := a.start()
			if err != nil {
				return err
			}
			return a.say(append(lines, "Next: `plumbline` opens it; `plumbline status` and `plumbline decide` work without the screen.")...)
		},
	}
	command.Flags().BoolVar(&refresh, "refresh", false, "take new evidence, and keep the decisions that it leaves valid")
	return command
}

// start freezes a review, and makes it the one that a.open finds.
func (a *app) start() ([]string, error) {
	request, err := a.rememberedRequest()
	if err != nil {
		return nil, err
	}
	plan, err := a.plan(request, gather.WithAddable)
	if err != nil {
		return nil, err
	}
	a.reviewDir = cmp.Or(a.reviewDir, filepath.Join(request.Config.Reviews, plan.Name))
	origin, err := a.complete(plan, request, a.reviewDir)
	if err != nil {
		return nil, err
	}
	switch created, same, err := store.Create(a.ctx, a.reviewDir, plan, origin); {
	case err != nil:
		return nil, err
	case created:
		return []string{"Started the review in " + a.reviewDir, cli.Summary(plan)}, nil
	case same:
		return []string{"The review in " + a.reviewDir + " is already started, with this very evidence.", cli.Summary(plan)}, nil
	}
	return nil, fmt.Errorf("%s is already a review, with other evidence; `plumbline start --refresh` updates it and keeps its decisions, or give --review a new folder", a.reviewDir)
}

// complete adds to a plan what a review must carry with it: the template, and what the previous review decided.
func (a *app) complete(plan *review.Review, request gather.Request, dir string) (origin store.Origin, err error) {
	if plan.Template, err = request.Config.Template(); err != nil {
		return origin, err
	}
	earlier := slices.Concat(store.List(request.Config.Reviews), store.List(filepath.Dir(dir)))
	if previous, err := store.LatestBefore(earlier, dir, plan.Window.To); err != nil {
		a.tell("warning: the previous review is left out: " + err.Error())
	} else if previous != nil {
		plan.AttachPrevious(previous)
	}
	origin = store.Origin{Inputs: request.Inputs, Baselines: request.BaselinePaths()}
	origin.Inputs.Config = request.Config.Path
	return origin, nil
}
