package main

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/data/fetch"
)

func (a *application) fetchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "fetch [--from DATE]",
		Short: "Download new builds' results from Buildkite or GitHub Actions",
		Long: `File each build that a [[fetch]] of plumbline.toml names in the first results folder, with its commit,
as record does. Without --from it goes back 12 weeks. A build appears whole or not at all, and one
that is here is not downloaded again, so it is safe to interrupt and to repeat.

The tokens are BUILDKITE_API_TOKEN, and GH_TOKEN, GITHUB_TOKEN or that of gh.`,
		Example: `  plumbline fetch
  plumbline fetch --from 2026-04-01`,
		RunE: func(*cobra.Command, []string) error {
			line := &progressLine{logEvery: 20 * time.Second}
			fetched, err := a.services.Fetcher.Fetch(a.ctx, fetching(line.show))
			line.clear()
			printErr := a.say(message.Fetched(fetched)...) // some builds may be filed in spite of an error
			return cmp.Or(err, printErr)
		},
	}
}

func fetching(show func(string)) app.Fetching {
	progress := func(name string, progress fetch.Progress) { show(message.Fetching(name, progress)) }
	return app.Fetching{Env: environment(show), Now: time.Now(), Progress: progress}
}
