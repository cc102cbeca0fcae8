package main

import (
	"github.com/spf13/cobra"
)

func (a *application) planCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plan",
		Short: "Print the rows; writes nothing",
		Long: "Read the baselines and the results, apply the rule, and print every row. " +
			"With --review, work that review's rows out again: by its inputs, without the builds that it leaves out, " +
			"and from the baselines as they were before its edits.",
		Example: `  plumbline plan --baselines tests/perf --results ../nightly
  plumbline plan --policy guard --model BAGEL
  plumbline plan --format json | jq '.rows[] | select(.status == "regression")'`,
		RunE: func(*cobra.Command, []string) error { return a.printPlan() },
	}
	a.addRepoFlag(command)
	return command
}

func (a *application) printPlan() error {
	plan, err := a.services.Planning.Plan(a.ctx)
	if err != nil {
		return err
	}
	return a.print(a.out.Plan(plan))
}
