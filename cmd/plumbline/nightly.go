package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/cmd/internal/print/digest"
	"plumbline/model/nightly"
	"plumbline/model/words"
)

// failOnMissing is the one value of nightly's --fail-on that is no finding's state.
const failOnMissing nightly.State = "missing"

var nightlyFailures = []nightly.State{nightly.Suspect, nightly.New, nightly.Open, failOnMissing}

func (a *application) nightlyCommand() *cobra.Command {
	var failOn []string
	var findingID string
	command := &cobra.Command{
		Use:   "nightly",
		Short: "Say what last night's build made worse, since which commit, and who has it",
		Long: `Judge the newest build against each series' own recent level, and list the cases that did not run.
It reads the results, never a review; it needs no baselines, and writes nothing. Only --fail-on makes it exit 1.
With --finding and --format markdown it prints a bug report.`,
		Example: `  plumbline nightly
  plumbline nightly --build 11012 --repo ../vllm-omni
  plumbline nightly --finding 11012 --format markdown
  plumbline nightly --format markdown --fail-on new,missing >> "$GITHUB_STEP_SUMMARY"`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			failing, err := chooseEach("fail-on", failOn, nightlyFailures)
			if err != nil {
				return err
			}
			judged, err := a.services.Incidents.Nightly(a.ctx)
			if err != nil {
				return err
			}
			if findingID != "" {
				if judged.Morning, err = judged.Only(findingID); err != nil {
					return err
				}
			}
			if err := a.print(a.morningText(judged, findingID != "")); err != nil {
				return err
			}
			return failOnStates(judged.Morning, failing)
		},
	}
	command.Flags().StringSliceVar(&failOn, "fail-on", nil, "exit 1 on these `STATES`: suspect, new, open, missing")
	command.Flags().StringVar(&findingID, "finding", "", "only the finding with this `ID`, in full")
	complete(command, "fail-on", nightlyFailures)
	a.addBuildFlag(command)
	a.addRepoFlag(command)
	return command
}

func (a *application) morningText(judged app.Judged, inFull bool) []byte {
	switch {
	case inFull && a.format == cli.Table:
		return []byte(digest.Whole(judged.Findings))
	case inFull && a.format == cli.Markdown:
		var reports []string
		for _, finding := range judged.Findings {
			reports = append(reports, judged.BugReport(finding.Incident))
		}
		return []byte(strings.Join(reports, "\n"))
	}
	return cli.Nightly(judged.Review.Header, judged.Morning, a.format)
}

func (a *application) addBuildFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.project.AsOf, "build", "",
		"read nothing after this `BUILD`, which may also be a commit or a date (default: the newest)")
}

func failOnStates(morning *nightly.Morning, states []nightly.State) error {
	var matches []string
	for _, state := range states {
		count := len(morning.In(state))
		if state == failOnMissing {
			count = len(morning.Missing)
		}
		matches = append(matches, words.Nonzero(count, string(state)))
	}
	if matched := words.Join(", ", matches...); matched != "" {
		return finding{errors.New("--fail-on matches " + matched)}
	}
	return nil
}
