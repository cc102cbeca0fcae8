package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/cli"
	"plumbline/model"
	"plumbline/model/incident"
)

func (a *application) triageCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "triage",
		Short: "Say which regressions are real, and since which build",
		Long: `Give each series a cause, and group those that moved at one build into an incident.
It reads the review that is under way, unless flags name results, a window or --repo, or there is none.
Baselines are optional. With --incident and --format markdown it prints a bug report.`,
		Example: `  plumbline triage
  plumbline triage --incident 11012 --format markdown
  plumbline triage --results bench.csv --history-weeks 0 --fail-on step`,
	}
	causes := failOnFlag(command, "exit 1 on these `CAUSES`: step, spike, creep, never-met, noise",
		incident.Troubles...)
	id := command.Flags().String("incident", "", "only this incident `ID`")
	fresh := command.Flags().Bool("fresh", false, "read the results now, though there is a review")
	a.addRepoFlag(command)
	command.RunE = func(*cobra.Command, []string) error {
		triaged, err := a.services.Incidents.Triage(a.ctx, *fresh)
		if err != nil {
			return err
		}
		if triaged.ReviewDir != "" {
			a.tell("From the review in " + triaged.ReviewDir + "; --fresh reads the results as they are now.")
		}
		if *id != "" {
			found, err := triaged.Incident(*id)
			if err != nil {
				return err
			}
			triaged.Judgement = triaged.Only(found)
		}
		if *id != "" && a.out.Format == cli.Markdown {
			err = a.print(triaged.BugReport(triaged.Incidents[0]))
		} else {
			err = a.print(a.out.Triage(triaged.Review.Header, triaged.Judgement))
		}
		fails := func(d *incident.Diagnosis) bool { return slices.Contains(*causes, d.Cause) }
		return cmp.Or(err, failOn(model.Count(triaged.Series, fails), "series"))
	}
	return command
}
