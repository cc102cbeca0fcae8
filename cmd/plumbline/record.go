package main

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
)

func (a *application) recordCommand() *cobra.Command {
	var build, name string
	command := &cobra.Command{
		Use:   "record [FILE...]",
		Short: "File a harness's output with its date, commit and build",
		Long: `Copy each FILE, or the standard input, into a new folder under the first results folder, beside a
build.json made from git and from the variables of GitHub Actions, Buildkite or GitLab. --hardware
names the machine. What cannot be read back is refused, and no other run is ever replaced.`,
		Example: `  go test -bench . -count 5 | plumbline record
  plumbline record serving.jsonl --build 812 --hardware H100`,
		Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, files []string) error {
			outputs, err := outputsOf(files, name)
			if err != nil {
				return usageError(command, err)
			}
			recording := app.Recording{Outputs: outputs, Build: build, Now: time.Now(), Getenv: os.Getenv}
			outcome, err := a.services.Recorder.Record(a.ctx, recording)
			if err != nil {
				return err
			}
			return a.say(message.Recorded(outcome)...)
		},
	}
	command.Flags().StringVar(&build, "build", "", "the build's `ID` (default: the CI service's)")
	command.Flags().StringVar(&name, "name", "", "the `NAME` to file one output under, where that says what ran")
	a.addRepoFlag(command)
	return command
}

func outputsOf(files []string, name string) ([]app.Output, error) {
	switch {
	case len(files) > 1 && name != "":
		return nil, errors.New("--name is for one output, and there are several")
	case len(files) == 0 && isTerminal(os.Stdin):
		return nil, errors.New("there is nothing to record; name a file, or pipe a harness's output in")
	case len(files) == 0:
		files = []string{"-"}
	}
	outputs := make([]app.Output, len(files))
	for i, file := range files {
		outputs[i] = app.Output{Stream: os.Stdin, Name: name}
		if file != "-" {
			outputs[i].Path = file
		}
	}
	return outputs, nil
}
