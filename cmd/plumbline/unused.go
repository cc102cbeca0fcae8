package main

import (
	"strings"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/cli"
	"plumbline/model/words"
)

// Groups of the common flags, for saying which of them a command has no use for.
const (
	ruleFlags     = "policy margin min-runs relax-up-to "
	evidenceFlags = "results from to builds history-weeks date-order decimal max-failed "
	// tableFormats stands for --format csv and markdown, in a command that prints only what it did.
	tableFormats = "table-formats "
)

const unusedAnnotation = "unused flags"

// without notes the common flags that a command and its subcommands have no use for.
func without(command *cobra.Command, flags string) *cobra.Command {
	command.Annotations = map[string]string{unusedAnnotation: flags}
	for _, sub := range command.Commands() {
		without(sub, flags)
	}
	return command
}

// warnOfUnused warns of those among some flags that the user gave. The occasion, if any, says when they are unused.
func (a *application) warnOfUnused(command *cobra.Command, occasion, flags string) {
	var given []string
	for name := range strings.FieldsSeq(flags) {
		if command.Flags().Changed(name) {
			given = append(given, "--"+name)
		} else if name+" " == tableFormats && (a.out.Format == cli.CSV || a.out.Format == cli.Markdown) {
			given = append(given, "--format "+string(a.out.Format))
		}
	}
	if len(given) > 0 {
		a.warn(words.Join(" ", "`"+command.CommandPath()+"`", occasion, "ignores", strings.Join(given, ", ")))
	}
}
