package main

import (
	"github.com/spf13/cobra"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/gather"
	"plumbline/data/render/cli"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

func (a *app) planCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "plan",
		Short: "Print the rows; writes nothing",
		Long:  "Read the baselines and the results, apply the rule, and print every row. With --review, that review's inputs are used.",
		Example: `  plumbline plan --baselines tests/perf --results ../nightly
  plumbline plan --policy guard --model BAGEL
  plumbline plan --format json | jq '.rows[] | select(.status == "regression")'`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error { return a.printPlan() },
	}
}

func (a *app) printPlan() error {
	request, err := a.rememberedRequest()
	if err != nil {
		return err
	}
	r, err := a.plan(request, gather.RowsOnly)
	if err != nil {
		return err
	}
	return a.print(cli.Plan(r, a.format))
}

func (a *app) plan(request gather.Request, depth gather.Depth) (*review.Review, error) {
	documents, err := request.Documents()
	if err != nil {
		return nil, err
	}
	return a.planFrom(request, documents, depth)
}

func (a *app) planFrom(request gather.Request, documents []*baseline.Document, depth gather.Depth) (*review.Review, error) {
	hide := a.showProgress()
	r, err := gather.Plan(a.ctx, request, documents, depth)
	hide()
	if err != nil {
		return nil, err
	}
	r.Command = reproduction("plan", request.Inputs, r.Window)
	return r, a.vet(r.Header)
}

// reproduction spells the command that gives the same rows again, with paths from the working directory.
func reproduction(command string, inputs config.Inputs, window model.Window) string {
	return inputs.MapPaths(store.Portable).Command(command, window)
}
