package main

import (
	"context"
	"slices"
	"strings"
	"sync"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/message"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/bisect"
	"plumbline/model/incident"
	"plumbline/tui/bisection"
	"plumbline/tui/shell"
)

// screenBackend is the project as every screen has it. It implements app.Listener while the screen has the terminal.
type screenBackend struct {
	app.Warnings
	application *application
	shell       *shell.Shell
	renamed     bool // an answer about a test's name has outdated what was heard of the input

	mutex sync.Mutex
	heard [][]model.Warning
}

func (a *application) newScreenBackend() *screenBackend {
	return &screenBackend{Warnings: a.services.Warnings, application: a}
}

// run shows a shell. The project's warnings are printed once it is gone, so that they stay on the terminal.
func (b *screenBackend) run(sh *shell.Shell) error {
	a := b.application
	b.shell, a.project.Listener = sh, b
	err := sh.Run(a.ctx)
	a.project.Listener = a
	if b.renamed {
		isOfInput := func(warning model.Warning) bool { return !warning.OfThisRun }
		b.heard = [][]model.Warning{slices.DeleteFunc(slices.Concat(b.heard...), isOfInput), sh.Review.Warnings}
	}
	for _, warnings := range b.heard {
		a.Warn(warnings...)
	}
	return err
}

func (b *screenBackend) Warn(warnings ...model.Warning) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	isRepeat := func(earlier []model.Warning) bool { return slices.Equal(earlier, warnings) }
	if !slices.ContainsFunc(b.heard, isRepeat) { // results can be read again
		b.heard = append(b.heard, warnings)
	}
}

func (b *screenBackend) Reading(progress *results.Progress) (done func()) {
	files := func() (done, total int64) { return progress.Done.Load(), progress.Total.Load() }
	b.shell.Report(shell.Progress{Label: "Reading results", Files: files})
	return func() { b.show("") }
}

// show names what the running work is doing; "" for the work's own label.
func (b *screenBackend) show(label string) { b.shell.Report(shell.Progress{Label: label}) }

func (b *screenBackend) Now() string { return now() }

func (b *screenBackend) Answered() model.Renames { return b.application.services.Renames.Known() }

func (b *screenBackend) Answer(ctx context.Context, answers model.Renames) (string, error) {
	answered, err := b.application.services.Renames.Answer(ctx, answers)
	if err != nil {
		return "", err
	}
	b.renamed = true
	return strings.Join(message.Answered(answered), " "), nil
}

func (b *screenBackend) Bisect(ctx context.Context, i *incident.Incident) (bisection.Session, error) {
	search, err := b.application.services.Bisector.Of(i)
	if err == nil {
		err = search.Recall(ctx)
	}
	if err == nil {
		err = search.Conclude()
	}
	commands := app.Commands{Timeout: defaultTimeout}
	return &bisectSession{Bisection: search, commands: commands, maxRuns: bisect.MaxRuns}, err
}
