package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"plumbline/cmd/internal/print/cli"
	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/words"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// hasScreen reports whether somebody can both see a screen and type to it.
func hasScreen() bool { return isTerminal(os.Stdin) && isTerminal(os.Stdout) }

// widthOf is a terminal's width, and otherwise the usual one for tables.
func widthOf(file *os.File) int {
	const usual, narrowest = 100, 40
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return max(width, narrowest)
	}
	return usual
}

// print writes a result to stdout.
func (a *application) print(result string) error {
	if _, err := os.Stdout.WriteString(cli.Safe(result)); err != nil {
		return fmt.Errorf("cannot write the output: %w", textfile.Cause(err))
	}
	return nil
}

// say prints what a command did.
func (a *application) say(lines ...string) error { return a.print(a.out.Said(lines)) }

// tell writes a message, if there is one, to stderr.
func (a *application) tell(message string) {
	if message != "" {
		fmt.Fprintln(os.Stderr, cli.Safe(message))
	}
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
