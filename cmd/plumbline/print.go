package main

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"plumbline/cmd/internal/print/cli"
	"plumbline/data/textfile"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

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
