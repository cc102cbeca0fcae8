package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/cli"
	"plumbline/model/incident"
	"plumbline/model/words"
)

func (a *application) triageCommand() *cobra.Command {
	var failOn []string
	var incidentID string
	var fresh bool
	command := &cobra.Command{
		Use:   "triage",
		Short: "Say which regressions are real, and since which build",
		Long: `Give each series a cause, and group those that moved at one build into an incident.
It reads the review that is under way, unless flags name results, a window or --repo, or there is none.
Baselines are optional. With --incident and --format markdown it prints a bug report.`,
		Example: `  plumbline triage
  plumbline triage --incident 11012 --format markdown
  plumbline triage --results bench.csv --history-weeks 0 --fail-on step`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			causes, err := chooseEach("fail-on", failOn, incident.Troubles)
			if err != nil {
				return err
			}
			triaged, err := a.services.Incidents.Triage(a.ctx, fresh)
			if err != nil {
				return err
			}
			if triaged.ReviewDir != "" {
				a.tell("From the review in " + triaged.ReviewDir + "; --fresh reads the results as they are now.")
			}
			if incidentID != "" {
				found, err := triaged.Incident(incidentID)
				if err != nil {
					return err
				}
				triaged.Judgement = triaged.Only(found)
			}
			result := a.out.Triage(triaged.Review.Header, triaged.Judgement)
			if incidentID != "" && a.out.Format == cli.Markdown {
				result = triaged.BugReport(triaged.Incidents[0])
			}
			if err := a.print(result); err != nil {
				return err
			}
			return failOnCauses(triaged.Series, causes)
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&failOn, "fail-on", nil, "exit 1 on these `CAUSES`: step, spike, creep, never-met, noise")
	flags.StringVar(&incidentID, "incident", "", "only this incident `ID`")
	flags.BoolVar(&fresh, "fresh", false, "read the results now, though there is a review")
	a.addRepoFlag(command)
	complete(command, "fail-on", incident.Troubles)
	return command
}

func failOnCauses(series []*incident.Diagnosis, causes []incident.Cause) error {
	failing := 0
	for _, diagnosis := range series {
		if slices.Contains(causes, diagnosis.Cause) {
			failing++
		}
	}
	if failing == 0 {
		return nil
	}
	return finding{fmt.Errorf("--fail-on matches %s", words.Count(failing, "series"))}
}
