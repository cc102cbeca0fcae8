package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// failOnMissing is the one value of nightly's --fail-on that is no incident's state.
const failOnMissing incident.State = "missing"

var nightlyFailures = []incident.State{incident.Suspect, incident.New, incident.Open, failOnMissing}

func (a *application) nightlyCommand() *cobra.Command {
	var failOn []string
	var id string
	var post, dryRun bool
	command := &cobra.Command{
		Use:   "nightly",
		Short: "Say what last night's build made worse, since which commit, and who has it",
		Long: `Judge the newest build against each series' own recent level, and list the cases that did not run.
It reads the results, never a review; it needs no baselines, and writes nothing. Only --fail-on makes it exit 1,
which it then also does if the newest results could not be checked.
With --finding and --format markdown it prints a bug report. With --post it files an issue on GitHub for each
confirmed incident that nobody has, comments when one gets worse, and closes it when it recovers.`,
		Example: `  plumbline nightly
  plumbline nightly --build 11012 --repo ../vllm-omni
  plumbline nightly --finding 11012 --format markdown
  plumbline nightly --post --dry-run
  plumbline nightly --format markdown --fail-on new,missing >> "$GITHUB_STEP_SUMMARY"`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if !post {
				a.warnOfUnused(command, "without --post", "dry-run")
			}
			failing, err := chooseEach("fail-on", failOn, nightlyFailures)
			if err != nil {
				return err
			}
			judged, err := a.services.Incidents.Nightly(a.ctx)
			if err != nil {
				return err
			}
			told := judged.ThisMorning()
			text := a.out.Nightly(judged.Review.Header, told)
			var found *incident.Incident
			if id != "" {
				if found, err = judged.Incident(id); err != nil {
					return err
				}
				told = judged.Only(found)
				text = a.oneIncident(judged, told)
			}
			if err := a.print(text); err != nil {
				return err
			}
			if post {
				if err := a.post(judged, found, dryRun); err != nil {
					return err
				}
			}
			return failOnStates(told, failing)
		},
	}
	command.Flags().StringSliceVar(&failOn, "fail-on", nil, "exit 1 on these `STATES`: suspect, new, open, missing")
	command.Flags().StringVar(&id, "finding", "", "only the incident with this `ID`, in full")
	command.Flags().BoolVar(&post, "post", false, "file and update the incidents' issues on GitHub")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "with --post, print what would be sent")
	complete(command, "fail-on", nightlyFailures)
	a.addBuildFlag(command)
	a.addRepoFlag(command)
	return command
}

// oneIncident tells an incident in full, or as a bug report.
func (a *application) oneIncident(judged app.Judged, only incident.Judgement) string {
	switch a.out.Format {
	case cli.Table:
		return a.out.Incident(only.Incidents[0])
	case cli.Markdown:
		return judged.BugReport(only.Incidents[0])
	}
	return a.out.Nightly(judged.Review.Header, only)
}

func (a *application) addBuildFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.project.AsOf, "build", "",
		"read nothing after this `BUILD`, which may also be a commit or a date (default: the newest)")
}

// failOnStates also fails, whichever states are asked for, if the newest build could not be checked.
func failOnStates(today incident.Judgement, states []incident.State) error {
	morning := today.Morning
	var matches []string
	for _, state := range states {
		count := len(today.In(state))
		if state == failOnMissing {
			count = len(morning.Missing)
		}
		matches = append(matches, words.Nonzero(count, string(state)))
	}
	switch matched := words.Join(", ", matches...); {
	case matched != "":
		return finding{errors.New("--fail-on matches " + matched)}
	case len(states) > 0 && len(morning.Unread) > 0:
		return finding{fmt.Errorf("--fail-on cannot pass on what was not checked: %s", morning.Unread[0])}
	case len(states) > 0 && morning.Series == morning.Unjudged:
		return finding{fmt.Errorf("--fail-on cannot pass on what was not checked: "+
			"%s has no valid run of a metric with a direction", morning.Build)}
	}
	return nil
}
