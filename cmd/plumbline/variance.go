package main

import (
	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/model"
	"plumbline/model/spread"
)

func (a *application) varianceCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "variance",
		Short: "Say how much each figure varies, and how many runs it needs",
		Long: "For each model, config, variant and metric in the window: " +
			"n, the mean with its 95% t interval, and CV%. It needs results alone, dated or not.",
		Example: `  plumbline variance --results runs.csv
  plumbline variance --from 2026-05-01 --metric '*ttft*' --format markdown`,
	}
	metrics := metricFlag(command)
	failing := failOnFlag(command, "exit 1 if a series is `noisy`: its CV is above noisy_cv_pct", model.Noisy)
	command.RunE = func(*cobra.Command, []string) error {
		measured, err := a.services.Measuring.Measure(a.ctx, *metrics)
		a.tellWindow(measured)
		if err != nil {
			return err
		}
		err = a.print(a.out.Variance(measured.Header, measured.Series))
		if err != nil || len(*failing) == 0 {
			return err
		}
		return failOn(model.Count(measured.Series, spread.Series.Noisy), "noisy series")
	}
	return command
}

func metricFlag(command *cobra.Command) *[]string {
	return command.Flags().StringArray("metric", nil, "only the metrics that match this `PATTERN`; repeat for more")
}

// tellWindow says that there are other results, if the user may not know of the window.
func (a *application) tellWindow(measured app.Measured) {
	inputs := a.project.Inputs
	if measured.HasEarlier && !inputs.NamesWindow() && inputs.HistoryWeeks == nil {
		a.tell("The window is " + measured.Header.Window.Dates() + "; --from takes in earlier results.")
	}
}
