package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/data/gather"
	"plumbline/data/render/cli"
	"plumbline/data/render/prbody"
	"plumbline/data/store"
	"plumbline/model/review"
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
			causes, err := chooseEach("fail-on", failOn, triage.Troubles)
			if err != nil {
				return err
			}
			r, commandLine, err := a.triageSubject(fresh)
			if err != nil {
				return err
			}
			findings := triage.Examine(r.Rows())
			if incidentID != "" {
				incident, err := findings.Incident(incidentID)
				if err != nil {
					return err
				}
				findings = findings.Only(incident)
			}
			result := cli.Triage(r.Header, findings, a.format)
			if incidentID != "" && a.format == cli.Markdown {
				result = []byte(prbody.BugReport(findings.Incidents[0], r.Links, commandLine))
			}
			if err := a.print(result); err != nil {
				return err
			}
			if failing := slices.DeleteFunc(findings.Series, func(d *triage.Diagnosis) bool { return !slices.Contains(causes, d.Cause) }); len(failing) > 0 {
				return finding{fmt.Errorf("--fail-on matches %s", words.Count(len(failing), "series"))}
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&failOn, "fail-on", nil, "exit 1 on these `CAUSES`: step, spike, creep, never-met, noise")
	flags.StringVar(&incidentID, "incident", "", "only this incident `ID`")
	flags.BoolVar(&fresh, "fresh", false, "read the results now, though there is a review")
	complete(command, "fail-on", triage.Troubles)
	return command
}

func (s *session) triageCommandLine() string {
	return "plumbline triage --review " + words.ShellQuote(store.Portable(s.store.Dir))
}

// triageSubject returns the review or else fresh rows, and the command line that gives them again.
func (a *app) triageSubject(fresh bool) (r *review.Review, commandLine string, err error) {
	if !fresh && !a.inputs.NamesEvidence() {
		s, err := a.open()
		if err == nil {
			a.tell("From the review in " + s.store.Dir + "; --fresh reads the results as they are now.")
			return s.review, s.triageCommandLine(), nil
		}
		if !errors.Is(err, errNoReview) {
			return nil, "", err
		}
	}
	request, err := a.rememberedRequest()
	if err != nil {
		return nil, "", err
	}
	if len(request.BaselinePaths()) > 0 {
		r, err = a.plan(request, gather.RowsOnly)
	} else {
		r, err = a.rowsWithoutBaselines()
	}
	if err != nil {
		return nil, "", err
	}
	return r, reproduction("triage", request.Inputs, r.Window), nil
}

func (a *app) rowsWithoutBaselines() (*review.Review, error) {
	survey, err := a.survey()
	if err != nil {
		return nil, err
	}
	r, err := survey.Review()
	if err != nil {
		return nil, err
	}
	return r, a.vet(r.Header)
}
