package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/model/explain"
)

func (a *application) trackCommand() *cobra.Command {
	var reason, link, owner, until string
	var list, issue, dryRun bool
	command := &cobra.Command{
		Use:   "track INCIDENT|ROW...",
		Short: "Make a regression known, so that it is not news again",
		Long: `Record a link or a reason for a regression, in a file under .plumbline/known to be committed. It needs no
review. A regression stays known until it recovers, gets worse, has its baselines relaxed, or passes --until.
With --issue it first files the incident's bug report on GitHub, unless that has been done, and takes its link.`,
		Example: `  plumbline track 11012 --link https://example.com/issues/7 --owner @example/bagel
  plumbline track 11012 --issue
  plumbline track --list`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, names []string) error {
			if list == (len(names) > 0) {
				return usageError(command, errors.New("give the ids of incidents or rows, or --list"))
			}
			if list {
				a.warnOfUnused(command, "with --list", "link reason owner until as issue dry-run")
				return a.listKnown()
			}
			a.warnOfUnused(command, "", tableFormats)
			note := app.TrackNote{Note: a.note(reason, link), Owner: strings.TrimSpace(owner)}
			switch {
			case issue && note.Link != "":
				return usageError(command, errors.New("--issue makes the link, so leave --link out"))
			case !issue && dryRun:
				return usageError(command, errors.New("--dry-run is for --issue"))
			case !issue && note.Reason == "" && note.Link == "":
				return usageError(command, errors.New("give --link or --reason, or --issue"))
			}
			if err := a.parseDate("until", until, &note.Until); err != nil {
				return err
			}
			if issue {
				return a.fileIssues(names, note, dryRun)
			}
			tracked, err := a.services.Incidents.Track(a.ctx, names, note)
			if err != nil {
				return err
			}
			return a.say(message.Tracked(tracked)...)
		},
	}
	flags := command.Flags()
	flags.StringVar(&link, "link", "", "tracking `URL`")
	flags.StringVar(&reason, "reason", "", "`TEXT` that says what is known of it")
	flags.StringVar(&owner, "owner", "", "the `HANDLE` of who has it (default: the model's owners)")
	flags.StringVar(&until, "until", "", "results after this `DATE` are news again")
	flags.BoolVar(&issue, "issue", false, "file the incident's bug report on GitHub, and track it with that link")
	flags.BoolVar(&dryRun, "dry-run", false, "with --issue, print what would be sent")
	a.addBuildFlag(command)
	flags.BoolVar(&list, "list", false, "print the known regressions")
	return command
}

func (a *application) listKnown() error {
	listed, err := a.services.Incidents.ListKnown(a.ctx)
	if err != nil {
		return err
	}
	return a.print(a.out.Known(listed))
}

func (a *application) untrackCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "untrack ID",
		Short:             "Forget a known regression, or with --model one model's share of it",
		Example:           `  plumbline untrack 11012`,
		Args:              takes(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, ids []string) error {
			forgotten, err := a.services.Incidents.Untrack(a.ctx, ids[0])
			if err != nil {
				return err
			}
			var lines []string
			for _, regression := range forgotten {
				lines = append(lines, "No longer tracking "+explain.KnownSubject(regression)+".")
			}
			return a.say(lines...)
		},
	}
}
