package main

import (
	"github.com/spf13/cobra"

	"plumbline/data/render/cli"
	"plumbline/data/workflow"
)

func (a *app) varianceCommand() *cobra.Command {
	var metrics []string
	command := &cobra.Command{
		Use:   "variance",
		Short: "Say how much each figure varies, and how many runs it needs",
		Long: "For each model, config, variant and metric in the window: " +
			"n, the mean with its 95% t interval, and CV%. It needs results alone, dated or not.",
		Example: `  plumbline variance --results runs.csv
  plumbline variance --from 2026-05-01 --metric '*ttft*' --format markdown`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			measured, err := a.measure(metrics)
			if err != nil {
				return err
			}
			return a.print(cli.Variance(measured.Header, measured.Series, a.format))
		},
	}
	addMetricFlag(command, &metrics)
	return command
}

func addMetricFlag(command *cobra.Command, metrics *[]string) {
	command.Flags().StringArrayVar(metrics, "metric", nil,
		"only the metrics that match this `PATTERN`; repeat for more")
}

// measure summarises the results of the window, for variance and compare.
func (a *app) measure(metrics []string) (workflow.Measured, error) {
	measured, err := a.project.Measure(a.ctx, metrics)
	if measured.HasEarlier && !a.project.Inputs.NamesRule() {
		a.tell("The window is " + measured.Header.Window.Dates() + "; --from takes in earlier results.")
	}
	return measured, err
}
