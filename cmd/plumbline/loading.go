package main

import (
	"context"
	"slices"
	"sync"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/tui"
)

// runScreen opens the screen on what load returns, and shows its progress meanwhile.
// The project's warnings are printed once the screen is gone, so that they stay on the terminal.
func (a *application) runScreen(load func(context.Context) (tui.Options, error)) error {
	listener := &screenListener{label: "Opening"}
	a.project.Listener = listener
	withWarnings := func(ctx context.Context) (tui.Options, error) {
		options, err := load(ctx)
		options.Warnings = a.services.Warnings
		options.Renamer = screenRenamer{a.services.Renames, a.ctx, options, listener}
		options.Bisector = screenBisector{a.ctx, a.services.Bisector}
		return options, err
	}
	err := tui.Run(a.ctx, tui.Loader{Load: withWarnings, Progress: listener.progress})
	a.project.Listener = a
	for _, warnings := range listener.warnings {
		a.Warn(warnings...)
	}
	return err
}

// screenListener implements app.Listener while the screen has the terminal.
type screenListener struct {
	mutex    sync.Mutex
	warnings [][]model.Warning
	label    string
	reading  *results.Progress // nil unless results are being read
}

func (l *screenListener) Warn(warnings ...model.Warning) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	isRepeat := func(earlier []model.Warning) bool { return slices.Equal(earlier, warnings) }
	if !slices.ContainsFunc(l.warnings, isRepeat) { // results can be read again
		l.warnings = append(l.warnings, warnings)
	}
}

// reread replaces what was said of the input with the warnings of a later reading.
func (l *screenListener) reread(current []model.Warning) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	isOfInput := func(warning model.Warning) bool { return !warning.OfThisRun }
	l.warnings = [][]model.Warning{slices.DeleteFunc(slices.Concat(l.warnings...), isOfInput), current}
}

func (l *screenListener) Reading(progress *results.Progress) (done func()) {
	l.begin("Reading results", progress)
	return func() { l.begin("Preparing the rows", nil) }
}

func (l *screenListener) begin(label string, reading *results.Progress) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.label = label
	l.reading = reading
}

func (l *screenListener) progress() tui.Progress {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.reading == nil {
		return tui.Progress{Label: l.label}
	}
	return tui.Progress{Label: l.label, FilesDone: l.reading.Done.Load(), FilesTotal: l.reading.Total.Load()}
}
