package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/model/words"
)

func (a *application) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report",
		Short: "Print or write the PR body",
		Long: "Make the PR body, in GitHub markdown. " +
			"What does not fit in 65,536 characters goes to numbered files beside --output, for comments.",
		Example: `  plumbline report --output body.md`,
	}
	path := command.Flags().StringP("output", "o", "", "write to this `FILE`, and any continuations beside it")
	command.RunE = a.onReview(func(opened *app.OpenReview) error {
		if a.out.Format == cli.CSV || a.out.Format == cli.JSON && *path == "" {
			a.warnOfUnused(command, "writes markdown, and", "format")
		}
		if *path == "" || *path == "-" {
			return a.printReport(opened)
		}
		files, err := opened.WriteReport(*path)
		if err != nil || len(files) == 0 {
			return err
		}
		return a.say(words.Each(files, func(file string) string { return "Wrote " + file })...)
	})
	return command
}

func (a *application) printReport(opened *app.OpenReview) error {
	pages, err := opened.Report()
	if err != nil {
		return err
	}
	if len(pages) > 1 {
		a.warn(fmt.Sprintf("this is part 1 of %d; give --output FILE to get the continuation files too", len(pages)))
	}
	return a.print(pages[0])
}
