package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"plumbline/data/config"
	"plumbline/data/gather"
	"plumbline/data/git"
	"plumbline/data/render/cli"
	"plumbline/data/results"
	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// app is one run of the program: its common flags, and what the commands share.
type app struct {
	ctx       context.Context
	raw       flags
	inputs    config.Inputs
	reviewDir string
	as        string
	format    cli.Format
	strict    bool

	settings *config.Config
	progress results.Progress
}

func (a *app) config() (settings *config.Config, err error) {
	if a.settings == nil {
		a.settings, err = config.Load(a.inputs.Config)
	}
	return a.settings, err
}

func (a *app) request() (gather.Request, error) {
	settings, err := a.config()
	return gather.Request{Config: settings, Inputs: a.inputs, Progress: &a.progress}, err
}

func (a *app) identity() git.Identity {
	if name := strings.TrimSpace(a.as); name != "" {
		return git.Identity{Name: name, Chosen: true}
	}
	return git.Who()
}

func now() string { return time.Now().UTC().Format(time.RFC3339) }

func (a *app) note(reason, link string) review.Note {
	return review.Note{Reason: strings.TrimSpace(reason), Link: strings.TrimSpace(link), By: a.identity().Name, At: now()}
}

// print writes a result to stdout.
func (a *app) print(result []byte) error {
	if _, err := os.Stdout.Write(cli.Safe(result)); err != nil {
		return fmt.Errorf("cannot write the output: %w", textfile.Cause(err))
	}
	return nil
}

// say prints what a command did.
func (a *app) say(lines ...string) error {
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
func (a *app) tell(message string) { _, _ = os.Stderr.Write(cli.Safe([]byte(message + "\n"))) }

func (a *app) warn(warnings []model.Warning) {
	const most = 40
	for _, warning := range warnings[:min(most, len(warnings))] {
		a.tell("warning: " + words.Clean(warning.String()))
	}
	if len(warnings) > most {
		a.tell(fmt.Sprintf("warning: and %d more; --format json lists them all", len(warnings)-most))
	}
}

// vet shows the warnings about the input, and refuses a skipped file under --strict.
func (a *app) vet(header model.Header) error {
	a.warn(header.Warnings)
	if skipped := header.SkippedFiles(); a.strict && skipped > 0 {
		return fmt.Errorf("%s skipped, and --strict makes that an error; mend or remove what the warnings name", words.Count(skipped, "file"))
	}
	return nil
}
