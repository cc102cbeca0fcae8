package tui

import (
	"slices"

	"plumbline/tui/bisection"
	"plumbline/tui/details"
	"plumbline/tui/help"
	"plumbline/tui/models"
	"plumbline/tui/preview"
	"plumbline/tui/rows"
	"plumbline/tui/screen"
	"plumbline/tui/share"
	"plumbline/tui/triage"
	"plumbline/tui/warnings"
	"plumbline/tui/widget"
)

type registration struct {
	screen.About
	open func()
}

// screens lists what a key opens from the main screen, the most important first.
// A line here gives a screen its key, its hint in the footer, and its part of the help and the manual.
func (a *app) screens() []registration {
	return []registration{
		{preview.About(), func() { preview.Open(a, a.backend) }},
		{screen.About{Key: a.renameKey()}, a.askOfRenamesAgain},
		{triage.About(), func() { triage.Open(a, a.backend) }},
		{models.About(), func() { models.Open(a, a.rows) }},
		{share.About(), func() { share.Sync(a, a.backend, a.showModels) }},
		{warnings.About(), func() { warnings.Open(a, a.settler) }},
	}
}

// showModels opens the list of models over the main screen, whatever was open.
func (a *app) showModels() {
	a.stack = a.stack[:1]
	models.Open(a, a.rows)
}

// Propose implements preview.Host.
func (a *app) Propose() { share.Propose(a, a.backend) }

// Shortcuts implements rows.Host.
func (a *app) Shortcuts() []widget.Binding {
	var bindings []widget.Binding
	for _, registered := range a.screens() {
		binding := registered.Key
		binding.Action = registered.open
		bindings = append(bindings, binding)
	}
	return bindings
}

// Shortcut implements rows.Host and models.Host.
func (a *app) Shortcut(key string) widget.Binding {
	all := a.Shortcuts()
	return all[slices.IndexFunc(all, func(b widget.Binding) bool { return b.Keys == key })]
}

// KeyGroup documents the keys of one screen.
type KeyGroup = widget.KeyGroup

// Legend explains the marks on screen.
var Legend = help.Legend

// KeyReference documents every key, from the bindings themselves.
func KeyReference() []KeyGroup {
	return slices.Concat(rows.Reference(new(app)), otherKeys(), []KeyGroup{new(app).watchReference()})
}

// otherKeys documents the keys beyond the main screen's, in the order in which a review meets them: writing last.
func otherKeys() []KeyGroup {
	groups := []KeyGroup{movingKeys(), details.Reference()}
	for _, registered := range slices.Backward(new(app).screens()) {
		if len(registered.Reference.Keys) > 0 {
			groups = append(groups, registered.Reference)
		}
	}
	return append(groups, bisection.Reference(), promptKeys())
}

func movingKeys() KeyGroup {
	return widget.Document("Moving, on every screen", widget.Movement(nil, 0))
}

func promptKeys() KeyGroup { return widget.Document("In a prompt", new(widget.Form).Keys(nil, nil)) }

func (a *app) showHelp() {
	help.Open(a, slices.Concat(rows.Reference(a), []KeyGroup{Legend}, otherKeys()))
}
