package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

func (a *application) trackCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "track INCIDENT|ROW...",
		Short: "Make a regression known, so that it is not news again",
		Long: `Record a link or a reason for a regression, in a file under .plumbline/known to be committed. It needs no
review. A regression stays known until it recovers, gets worse, has its baselines relaxed, or passes --until.
With --issue it first files the incident's bug report on GitHub, unless that has been done, and takes its link.`,
		Example: `  plumbline track 11012 --link https://example.com/issues/7 --owner @example/bagel
  plumbline track 11012 --issue
  plumbline track --list`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	set := command.Flags()
	said := a.noteFlags(set, "`TEXT` that says what is known of it")
	owner := set.String("owner", "", "the `HANDLE` of who has it (default: the model's owners)")
	until := set.String("until", "", "results after this `DATE` are news again")
	issue := set.Bool("issue", false, "file the incident's bug report on GitHub, and track it with that link")
	dryRun := set.Bool("dry-run", false, "with --issue, print what would be sent")
	list := set.Bool("list", false, "print the known regressions")
	a.addBuildFlag(command)
	command.RunE = func(_ *cobra.Command, names []string) error {
		note := app.TrackNote{Note: said(), Owner: strings.TrimSpace(*owner)}
		switch {
		case *list == (len(names) > 0):
			return usageError(command, errors.New("give the ids of incidents or rows, or --list"))
		case *list:
			a.warnOfUnused(command, "with --list", "link reason owner until as issue dry-run")
			return a.listKnown()
		case *issue && note.Link != "":
			return usageError(command, errors.New("--issue makes the link, so leave --link out"))
		case !*issue && *dryRun:
			return usageError(command, errors.New("--dry-run is for --issue"))
		case !*issue && note.Reason == "" && note.Link == "":
			return usageError(command, errors.New("give --link or --reason, or --issue"))
		}
		a.warnOfUnused(command, "", tableFormats)
		if err := a.parseDate("until", *until, &note.Until); err != nil {
			return err
		}
		if *issue {
			return a.fileIssues(names, note, *dryRun)
		}
		tracked, err := a.services.Incidents.Track(a.ctx, names, note)
		if err != nil {
			return err
		}
		return a.say(message.Tracked(tracked)...)
	}
	return command
}

func (a *application) fileIssues(names []string, note app.TrackNote, dryRun bool) error {
	posting := app.Posting{Env: environment(a.tell), DryRun: dryRun}
	var lines, texts []string
	for _, name := range names {
		post, tracked, err := a.services.Incidents.File(a.ctx, name, note, posting)
		if err != nil {
			if len(lines) > 0 {
				_ = a.say(lines...) // the error matters more
			}
			return err
		}
		lines = append(lines, message.Posted(post))
		lines = append(lines, message.Tracked(tracked)...)
		if dryRun {
			texts = append(texts, post.Text)
		}
	}
	return a.print(a.out.Said(lines, texts...))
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
			return a.say(words.Each(forgotten, func(regression *incident.Known) string {
				return "No longer tracking " + explain.KnownSubject(regression) + "."
			})...)
		},
	}
}
