package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/model/gate"
	"plumbline/model/words"
)

func (a *application) gateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "gate [FILE...]",
		Short: "Fail a pull request that makes anything slower",
		Long: `Judge a change's results against main's recent level and each series' own noise, from the results or
else the committed review. Each FILE or folder is one run; without any, the standard input is read.
With --run, measure the change and its base by turns on this machine instead, until it is sure.
Only a pass exits 0: what is worse, or could not be checked, exits 1.`,
		Example: `  go test -run - -bench . | plumbline gate
  plumbline gate first.json second.json --comment --format markdown >> "$GITHUB_STEP_SUMMARY"
  plumbline gate --setup 'go test -c -o bench' --run './bench -test.run - -test.bench .'
  plumbline gate result.json --accept "Checks every signature now"`,
		Args: cobra.ArbitraryArgs,
	}
	var turns app.Turns
	addMeasuringFlags(command, &turns.Commands)
	set := command.Flags()
	set.StringVar(&turns.Base, "base", "", "with --run, the `REV` that the change goes into (default: the base branch)")
	set.IntVar(&turns.MaxRuns, "max-runs", gate.MaxTurns, "with --run, stop after `N` runs of each side")
	failing := failOnFlag(command, "exit 1 also on series with these `VERDICTS`: unsure, missing",
		gate.Unsure, gate.Missing)
	reason := set.String("accept", "", "write down the slowdown as meant, for this `REASON`, in a file to commit")
	comment := set.Bool("comment", false, "keep the digest as one comment on the pull request")
	a.addRepoFlag(command)
	command.RunE = func(_ *cobra.Command, files []string) error {
		if err := checkGateFlags(command, turns, files, *reason); err != nil {
			return usageError(command, err)
		}
		turns.Thorough = *reason != ""
		gated, err := a.judgeChange(turns, files)
		if err == nil && *reason != "" {
			err = a.acceptChange(gated, *reason)
		}
		if err == nil {
			err = a.print(a.out.Gate(gated.Judgement))
		}
		if err != nil {
			return err
		}
		a.tell(words.After("Its last lines were:\n  ", strings.Join(gated.LastLines, "\n  ")))
		if *comment {
			err = a.commentOnChange(gated)
		}
		return errors.Join(failOnGate(gated.Judgement, *failing), err)
	}
	return command
}

func checkGateFlags(command *cobra.Command, turns app.Turns, files []string, reason string) error {
	switch {
	case command.Flags().Changed("accept") && strings.TrimSpace(reason) == "":
		return errors.New("--accept needs a reason, which the pull request's reviewer will read")
	case turns.Run != "" && len(files) > 0:
		return errors.New("give files or --run, and not both")
	case turns.MaxRuns < gate.LeastTurns:
		return fmt.Errorf("--max-runs must be at least %d; fewer runs cannot tell a change from noise", gate.LeastTurns)
	case turns.Run == "" && len(files) == 0 && isTerminal(os.Stdin):
		return errors.New("there is nothing to judge; name a file, pipe a harness's output in, or give --run")
	}
	return checkMeasuringFlags(command, turns.Commands, "base")
}

func (a *application) judgeChange(turns app.Turns, files []string) (app.Gated, error) {
	if turns.Run == "" && len(files) == 0 {
		files = []string{"-"}
	}
	if turns.Run == "" {
		return a.services.Gate.Files(a.ctx, files, os.Stdin)
	}
	var line progressLine
	defer line.clear()
	turns.Progress = func(turn int, side string) {
		line.show(fmt.Sprintf("Measuring %s, run %d of at most %d", side, turn, turns.MaxRuns))
	}
	return a.services.Gate.ByTurns(a.ctx, turns)
}

func (a *application) acceptChange(gated app.Gated, reason string) error {
	folder, err := a.services.Gate.Accept(gated, a.note(reason, ""))
	if err == nil && folder == "" {
		a.tell("Nothing is worse, so there is nothing to accept.")
	} else if err == nil {
		a.tell("The slowdown is written down as meant; commit that too: git add " + words.ShellQuote(folder))
	}
	return err
}

func (a *application) commentOnChange(gated app.Gated) error {
	digest := cli.Printer{Format: cli.Markdown}.Gate(gated.Judgement)
	address, err := a.services.Gate.Comment(a.ctx, environment(a.tell), digest)
	if err != nil {
		return fmt.Errorf("the digest is not on the pull request: %w", err)
	}
	a.tell(words.After("The digest is at ", address))
	return nil
}

func failOnGate(j *gate.Judgement, failing []gate.Verdict) error {
	switch j.Verdict {
	case gate.Worse:
		return finding{errors.New(words.Count(len(j.In(gate.Worse)), "series") + " got worse")}
	case gate.Unchecked:
		return finding{errors.New("unchecked: " + j.Causes[0])}
	}
	return failOn(len(j.In(failing...)), "series")
}
