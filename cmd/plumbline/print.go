package main

import (
	"fmt"
	"os"
	"strings"

	"plumbline/cmd/internal/print/cli"
	"plumbline/data/textfile"
	"plumbline/model/words"
)

// print writes a result to stdout.
func (a *application) print(result []byte) error {
	if _, err := os.Stdout.Write(cli.Safe(result)); err != nil {
		return fmt.Errorf("cannot write the output: %w", textfile.Cause(err))
	}
	return nil
}

// say prints what a command did.
func (a *application) say(lines ...string) error {
	if a.format == cli.JSON {
		return a.print(cli.AsJSON(struct {
			Messages []string `json:"messages"`
		}{lines}))
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(words.Clean(line) + "\n")
	}
	return a.print([]byte(text.String()))
}

// tell writes to stderr.
func (a *application) tell(message string) { _, _ = os.Stderr.Write(cli.Safe([]byte(message + "\n"))) }
