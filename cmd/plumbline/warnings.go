package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"plumbline/model"
	"plumbline/model/words"
)

func (a *application) warningsCommand() *cobra.Command {
	var settle, reopen []string
	command := &cobra.Command{
		Use:   "warnings",
		Short: "List the warnings about the input, or settle some for good",
		Long: `List what nightly, plan and the current review warn of, each with an id. A settled warning is no
longer shown; commit .plumbline/settled to share that. A skipped file still counts in every verdict.`,
		Example: `  plumbline warnings
  plumbline warnings --settle 3fa81c07`,
		RunE: func(*cobra.Command, []string) error {
			service := a.services.Warnings
			if ids := slices.Concat(settle, reopen); len(ids) > 0 {
				if err := service.SettleByID(a.ctx, ids, len(settle) > 0); err != nil {
					return err
				}
				verb := words.IfElse(len(settle) > 0, "Settled ", "Reopened ")
				return a.say(verb + words.Count(len(ids), "warning") + ".")
			}
			all, err := service.List(a.ctx)
			if err != nil {
				return err
			}
			return a.print(a.out.Warnings(all, service.Settled()))
		},
	}
	command.Flags().StringSliceVar(&settle, "settle", nil, "no longer show the warnings with these `IDS`")
	command.Flags().StringSliceVar(&reopen, "reopen", nil, "show the warnings with these `IDS` again")
	command.MarkFlagsMutuallyExclusive("settle", "reopen")
	return command
}

// Warn implements app.Listener. The warnings wait until the command has printed its result.
func (a *application) Warn(warnings ...model.Warning) { a.warnings = append(a.warnings, warnings...) }

// warn is Warn for what concerns only this run of the command.
func (a *application) warn(messages ...string) {
	for _, message := range messages {
		a.Warn(model.Warning{Message: message, OfThisRun: true})
	}
}

// printWarnings writes the warnings to stderr. On a terminal, and every morning, those about the input take one line.
// A log of any other command has them all, and so does a failure, which they may explain.
func (a *application) printWarnings(isMorning, failed bool) {
	var input, lines []model.Warning
	for _, warning := range a.warnings {
		if warning.OfThisRun {
			lines = append(lines, warning)
		} else {
			input = append(input, warning)
		}
	}
	if !failed && len(input) > 0 {
		input = model.Unsettled(input, a.services.Warnings.Settled())
	}
	if !failed && len(input) > 0 && (isMorning || isTerminal(os.Stderr)) {
		a.tell(inOneLine(model.DistinctWarnings(input)))
		input = nil
	}
	const most = 40
	lines = slices.Concat(lines, input)
	for _, warning := range lines[:min(most, len(lines))] {
		a.tell("warning: " + words.Clean(warning.String()))
	}
	if len(lines) > most {
		a.tell(fmt.Sprintf("warning: and %d more; `plumbline warnings` lists them all", len(lines)-most))
	}
}

// inOneLine counts the warnings, and gives as much of the first as the terminal has room for.
func inOneLine(warnings []model.Warning) string {
	line := words.Count(len(warnings), "warning") + " (see `plumbline warnings`): " + words.Clean(warnings[0].String())
	if isTerminal(os.Stderr) {
		return ansi.Truncate(line, widthOf(os.Stderr), "…")
	}
	return line
}
