package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/cmd/internal/print/message"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// failOnMissing is the one value of nightly's --fail-on that is no incident's state.
const failOnMissing incident.State = "missing"

func (a *application) nightlyCommand() *cobra.Command {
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
	}
	failing := failOnFlag(command, "exit 1 on these `STATES`: suspect, new, open, missing",
		incident.Suspect, incident.New, incident.Open, failOnMissing)
	id := command.Flags().String("finding", "", "only the incident with this `ID`, in full")
	post := command.Flags().Bool("post", false, "file and update the incidents' issues on GitHub")
	dryRun := command.Flags().Bool("dry-run", false, "with --post, print what would be sent")
	a.addBuildFlag(command)
	a.addRepoFlag(command)
	command.RunE = func(*cobra.Command, []string) error {
		if !*post {
			a.warnOfUnused(command, "without --post", "dry-run")
		}
		judged, err := a.services.Incidents.Nightly(a.ctx)
		if err != nil {
			return err
		}
		told := judged.ThisMorning()
		var only *incident.Incident
		if *id != "" {
			if only, err = judged.Incident(*id); err != nil {
				return err
			}
			told = judged.Only(only)
		}
		switch {
		case only != nil && a.out.Format == cli.Table:
			err = a.print(a.out.Incident(only))
		case only != nil && a.out.Format == cli.Markdown:
			err = a.print(judged.BugReport(only))
		default:
			err = a.print(a.out.Nightly(judged.Review.Header, told))
		}
		if err == nil && *post {
			err = a.post(judged, only, *dryRun)
		}
		return cmp.Or(err, failOnStates(told, *failing))
	}
	return command
}

// post keeps a morning's issues. Only a table is followed by what it did: other formats are read by programs,
// or rendered, so that goes to stderr.
func (a *application) post(judged app.Judged, only *incident.Incident, dryRun bool) error {
	posts, err := a.services.Incidents.Post(a.ctx, judged, only, app.Posting{Env: environment(a.tell), DryRun: dryRun})
	text := strings.Join(words.Each(posts, func(post app.Post) string {
		return words.Clean(message.Posted(post)) + words.If(dryRun, "\n\n"+post.Text)
	}), "\n")
	if len(posts) == 0 && err == nil {
		text = "No issue needs filing or updating."
	}
	if text == "" || a.out.Format != cli.Table {
		a.tell(text)
		return err
	}
	printErr := a.print("\n" + text + "\n")
	return cmp.Or(err, printErr)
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
