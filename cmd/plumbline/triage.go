package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/data/gather"
	"plumbline/data/output"
	"plumbline/data/report"
	"plumbline/model"
	"plumbline/model/triage"
	"plumbline/model/words"
)

func (a *app) triageCommand() *cobra.Command {
	var failOn []string
	var incidentID string
	var fresh bool
	command := &cobra.Command{
		Use:   "triage",
		Short: "Say which regressions are real, and since which build",
		Long: `Give each series a cause, and group those that moved at one build into an incident.
It reads the newest review, unless flags name results or a window, or there is none.
Baselines are optional. With --incident and --format markdown it prints a bug report.`,
		Example: `  plumbline triage
  plumbline triage --incident 11012 --format markdown
  plumbline triage --results bench.csv --history-weeks 0 --fail-on step`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			causes, err := chooseEach("fail-on", failOn, triage.Causes[:len(triage.Causes)-1])
			if err != nil {
				return err
			}
			review, err := a.triageSubject(fresh)
			if err != nil {
				return err
			}
			findings := triage.Examine(review.Rows())
			if incidentID != "" {
				incident, err := findings.Incident(incidentID)
				if err != nil {
					return err
				}
				findings = findings.Only(incident)
			}
			result := output.Triage(review.Header, findings, a.format)
			if incidentID != "" && a.format == output.Markdown {
				result = []byte(report.BugReport(review, findings.Incidents[0]))
			}
			if err := a.print(result); err != nil {
				return err
			}
			if failing := slices.DeleteFunc(findings.Series, func(s *triage.Series) bool { return !slices.Contains(causes, s.Cause) }); len(failing) > 0 {
				return finding{fmt.Errorf("--fail-on matches %s", words.Count(len(failing), "series"))}
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&failOn, "fail-on", nil, "exit 1 on these `CAUSES`: step, spike, creep, never-met, noise")
	flags.StringVar(&incidentID, "incident", "", "only this incident `ID`")
	flags.BoolVar(&fresh, "fresh", false, "read the results now, though there is a review")
	complete(command, "fail-on", triage.Causes[:len(triage.Causes)-1])
	return command
}

// triageSubject returns the review, or else rows from the results, with baselines if there are any.
func (a *app) triageSubject(fresh bool) (*model.Review, error) {
	if !fresh && !a.inputs.NamesEvidence() {
		s, err := a.open()
		if err == nil {
			a.tell("From the review in " + s.store.Dir + "; --fresh reads the results as they are now.")
			return s.review, nil
		}
		if !errors.Is(err, errNoReview) {
			return nil, err
		}
	}
	request, err := a.rememberedRequest()
	if err != nil {
		return nil, err
	}
	if len(request.BaselinePaths()) > 0 {
		return a.plan(request, gather.RowsOnly)
	}
	survey, err := a.survey()
	if err != nil {
		return nil, err
	}
	review, err := survey.Review()
	if err != nil {
		return nil, err
	}
	review.Command = reproduction(request.Inputs, review.Window)
	return review, a.vet(review.Header)
}
