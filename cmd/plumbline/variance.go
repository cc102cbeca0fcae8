package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/model"
	"plumbline/model/spread"
	"plumbline/model/words"
)

func (a *application) varianceCommand() *cobra.Command {
	var metrics, failOn []string
	failures := []model.Flag{model.Noisy}
	command := &cobra.Command{
		Use:   "variance",
		Short: "Say how much each figure varies, and how many runs it needs",
		Long: "For each model, config, variant and metric in the window: " +
			"n, the mean with its 95% t interval, and CV%. It needs results alone, dated or not.",
		Example: `  plumbline variance --results runs.csv
  plumbline variance --from 2026-05-01 --metric '*ttft*' --format markdown`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			failing, err := chooseEach("fail-on", failOn, failures)
			if err != nil {
				return err
			}
			measured, err := a.services.Measuring.Measure(a.ctx, metrics)
			a.tellWindow(measured)
			if err != nil {
				return err
			}
			if err := a.print(a.out.Variance(measured.Header, measured.Series)); err != nil {
				return err
			}
			noisy := slices.DeleteFunc(measured.Series, func(s spread.Series) bool { return !s.Noisy() })
			if len(failing) > 0 && len(noisy) > 0 {
				return finding{fmt.Errorf("--fail-on matches %s", words.Count(len(noisy), "noisy series"))}
			}
			return nil
		},
	}
	addMetricFlag(command, &metrics)
	command.Flags().StringSliceVar(&failOn, "fail-on", nil,
		"exit 1 if a series is `noisy`: its CV is above noisy_cv_pct")
	complete(command, "fail-on", failures)
	return command
}

func addMetricFlag(command *cobra.Command, metrics *[]string) {
	command.Flags().StringArrayVar(metrics, "metric", nil,
		"only the metrics that match this `PATTERN`; repeat for more")
}

// tellWindow says that there are other results, if the user may not know of the window.
func (a *application) tellWindow(measured app.Measured) {
	inputs := a.project.Inputs
	if measured.HasEarlier && !inputs.NamesWindow() && inputs.HistoryWeeks == nil {
		a.tell("The window is " + measured.Header.Window.Dates() + "; --from takes in earlier results.")
	}
}
