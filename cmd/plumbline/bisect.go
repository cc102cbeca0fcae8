package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/model"
	"plumbline/model/bisect"
	"plumbline/model/words"
	"plumbline/tui/bisection"
)

func (a *application) bisectCommand() *cobra.Command {
	var good, bad string
	session := &bisectSession{}
	command := &cobra.Command{
		Use:   "bisect [INCIDENT]",
		Short: "Find the commit that made a step, in spite of noise",
		Long: `Keep a probability for each commit of an incident, and for none of them, until one reaches 95%.
With --run, measure whichever commit tells most, in temporary work trees. The runs are kept, so the
same command resumes. Without --run, name the commit to measure next on CI's hardware, and take in
what record has filed.`,
		Example: `  plumbline bisect 11012 --setup 'pip install -e .' --run 'python bench.py --out "$PLUMBLINE_OUT"'
  plumbline bisect 11012
  plumbline bisect --good v1.4.0 --bad main --run 'go test -run - -bench Parse'`,
		Args: takes(0, 1),
		RunE: func(command *cobra.Command, names []string) (err error) {
			if err := checkBisectFlags(command, session, len(names) > 0, good, bad); err != nil {
				return usageError(command, err)
			}
			if len(names) > 0 {
				session.Bisection, err = a.services.Bisector.Named(a.ctx, names[0])
			} else {
				session.Bisection, err = a.services.Bisector.Between(good, cmp.Or(bad, "HEAD"))
			}
			if err == nil {
				err = a.carryOut(session)
			}
			if err != nil {
				return err
			}
			if session.SavedIn != "" {
				defer a.tell("To show everyone, commit the answer: git add " + words.ShellQuote(session.SavedIn))
			}
			return a.print(a.out.Bisect(session.Search()))
		},
	}
	addMeasuringFlags(command, &session.commands)
	set := command.Flags()
	set.StringVar(&good, "good", "", "in place of an incident, a `REV` that is fast")
	set.StringVar(&bad, "bad", "", "and a later `REV` that is slow (default HEAD)")
	set.IntVar(&session.maxRuns, "max-runs", bisect.MaxRuns, "stop after `N` runs in all")
	a.addRepoFlag(command)
	return command
}

func checkBisectFlags(command *cobra.Command, session *bisectSession, hasIncident bool, good, bad string) error {
	switch {
	case hasIncident && good+bad != "":
		return errors.New("give an incident, or --good and --bad, and not both")
	case !hasIncident && good == "":
		return errors.New("name an incident, as `plumbline nightly` lists them, or give --good and --bad")
	case !hasIncident && session.commands.Run == "":
		return errors.New("--good and --bad need --run")
	case session.maxRuns < 1:
		return errors.New("--max-runs must be at least 1")
	}
	return checkMeasuringFlags(command, session.commands)
}

// carryOut measures, on screen if there is one. Without a command, it only saves what CI's runs show.
func (a *application) carryOut(session *bisectSession) error {
	commands := session.commands
	switch {
	case commands.Run == "":
		return session.Guide(a.ctx)
	case hasScreen() && a.out.Format == cli.Table:
		return a.newScreenBackend().run(bisection.Alone(session, commands.Run, commands.Setup))
	}
	var line progressLine
	defer line.clear()
	return session.Bisection.Measure(a.ctx, commands, session.maxRuns, func() {
		search := session.Search()
		line.show(fmt.Sprintf("Run %d: measuring %s", search.Runs+1, model.ShortCommit(search.Next.SHA)))
	})
}

// bisectSession implements bisection.Session.
type bisectSession struct {
	*app.Bisection
	commands app.Commands
	maxRuns  int
}

func (s *bisectSession) Measure(ctx context.Context, run, setup string) error {
	s.commands.Run, s.commands.Setup = run, setup
	return s.Bisection.Measure(ctx, s.commands, s.maxRuns, func() {})
}
