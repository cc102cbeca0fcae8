package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/data/config"
	"plumbline/data/gather"
	"plumbline/data/render/cli"
	"plumbline/model"
	"plumbline/model/spread"
)

func (a *app) varianceCommand() *cobra.Command {
	var metrics []string
	command := &cobra.Command{
		Use:   "variance",
		Short: "Say how much each figure varies, and how many runs it needs",
		Long:  "For each model, config, variant and metric in the window: n, the mean with its 95% t interval, and CV%. It needs results alone, dated or not.",
		Example: `  plumbline variance --results runs.csv
  plumbline variance --from 2026-05-01 --metric '*ttft*' --format markdown`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			header, series, err := a.series(metrics)
			if err != nil {
				return err
			}
			return a.print(cli.Variance(header, series, a.format))
		},
	}
	addMetricFlag(command, &metrics)
	return command
}

func addMetricFlag(command *cobra.Command, metrics *[]string) {
	command.Flags().StringArrayVar(metrics, "metric", nil, "only the metrics that match this `PATTERN`; repeat for more")
}

func (a *app) survey() (*gather.Survey, error) {
	request, err := a.rememberedRequest()
	if err != nil {
		return nil, err
	}
	defer a.showProgress()()
	return gather.ReadSurvey(a.ctx, request)
}

// series summarises the results of the window, for variance and compare.
func (a *app) series(metrics config.Strings) (model.Header, []spread.Series, error) {
	survey, err := a.survey()
	if err != nil {
		return model.Header{}, nil, err
	}
	header := survey.Header()
	if err := a.vet(header); err != nil {
		return header, nil, err
	}
	series, more := survey.Series()
	if more && !a.inputs.NamesRule() {
		a.tell("The window is " + header.Window.Dates() + "; --from takes in earlier results.")
	}
	if series = slices.DeleteFunc(series, func(s spread.Series) bool { return len(metrics) > 0 && !metrics.Matches(s.Metric) }); len(series) == 0 {
		return header, nil, errors.New("no series is left; check --metric, --model and the window")
	}
	return header, series, nil
}
