package tui

import (
	"slices"

	"plumbline/tui/bisection"
	"plumbline/tui/help"
	"plumbline/tui/shell"
	"plumbline/tui/triage"
	"plumbline/tui/widget"
)

// MorningBackend is the backend of a morning.
type MorningBackend interface {
	Backend
	triage.Morning
}

// Watch returns a shell that reads the results, and shows this morning's incidents.
func Watch(backend MorningBackend, who string) *shell.Shell {
	a := &app{Shell: shell.New(backend), backend: backend, renamed: func() {}}
	a.Who, a.CommonKeys = who, a.watchKeys
	a.load("Reading results", backend.Reload, func() { triage.Watch(a.Shell, backend, a.askOfRenames) })
	return a.Shell
}

func (a *app) watchKeys() []widget.Binding {
	showHelp := func() {
		help.Open(a.Shell, a.watchReference(), triage.Legend(), bisection.Reference, help.Moving, help.Prompts)
	}
	return slices.Concat(
		[]widget.Binding{{Keys: "Y", Help: "copy the incident's bug report, or else the table", Action: a.Copy}},
		a.inputKeys(),
		[]widget.Binding{
			{Keys: "q", Help: "go back, or quit", Action: a.Back},
			{Keys: "?", Hint: "help", Help: "this help", Action: showHelp},
		},
	)
}

func (a *app) watchReference() widget.KeyGroup {
	return widget.Document(triage.WatchReference.Title, slices.Concat(triage.WatchReference.Keys, a.watchKeys()))
}
