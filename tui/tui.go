// Package tui puts the screens together, for a review or for a morning. Each screen is a package below it.
// None of them reads a file or judges a measurement.
package tui

import (
	"context"

	"plumbline/model"
	"plumbline/model/words"
	"plumbline/tui/shell"
	"plumbline/tui/triage"
	"plumbline/tui/warnings"
	"plumbline/tui/widget"
)

// Backend is what a review's screens and a morning's both need.
type Backend interface {
	shell.Backend
	triage.Backend
	warnings.Backend
	// Answered returns the saved answers to "is this the same test?".
	Answered() model.Renames
	// Answer saves more of them, and says what came of it.
	Answer(context.Context, model.Renames) (said string, err error)
}

// app is what a review and a morning share.
type app struct {
	*shell.Shell
	backend  Backend
	answered model.Renames
	renamed  func() // is called once an answer has changed the rows
}

// load reads the rows, with their progress on screen. It says how many warnings are open, and then calls show.
func (a *app) load(label string, read func(context.Context) error, show func()) {
	a.Start(shell.Work{Label: label}, func(ctx context.Context) (func(), error) {
		if err := read(ctx); err != nil {
			return nil, err
		}
		var answered model.Renames
		if len(a.backend.Review().Questions) > 0 {
			answered = a.backend.Answered()
		}
		open := model.DistinctWarnings(model.Unsettled(a.backend.Review().Warnings, a.backend.Settled()))
		return func() {
			a.answered = answered
			if len(open) > 0 {
				a.Say(widget.Caution, words.Count(len(open), "warning")+" about the input; ! shows them.")
			}
			show()
		}, nil
	})
}

// inputKeys open what there is to ask and to tell about the input.
func (a *app) inputKeys() []widget.Binding {
	return []widget.Binding{
		{Keys: "!", Help: "warnings about the input", Action: func() { warnings.Open(a.Shell, a.backend) }},
		{
			Keys: "R", Hint: words.If(len(a.openQuestions()) > 0, "renamed?"), Action: a.askOfRenamesAgain,
			Help: "say whether a test with a new name is the same test",
		},
	}
}
