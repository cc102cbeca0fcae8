package tui

import (
	"slices"
	"strings"

	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Who implements screen.Editor.
func (a *app) Who() string { return a.who }

// isUnknownOwner reports whether the review lists owners, and the user is none of them.
func (a *app) isUnknownOwner() bool {
	return len(a.review.Owners()) > 0 && len(a.modelsOf(a.who)) == 0
}

func (a *app) modelsOf(owner string) []string {
	var names []string
	for _, m := range a.review.Models {
		if m.OwnedBy(owner) {
			names = append(names, m.Name)
		}
	}
	return names
}

// AskWho implements rows.Host.
func (a *app) AskWho() {
	const intro = "Your models open first. This is remembered outside the review; p changes it."
	owners := a.review.Owners()
	if len(owners) == 0 {
		a.Say(widget.Faint, "No model lists owners; you decide as "+a.who+".")
		return
	}
	form := &widget.Form{Title: "Which of these are you?", Intro: []string{intro}}
	for _, owner := range owners {
		form.Offer(owner, strings.Join(a.modelsOf(owner), ", "), func() { a.become(owner) })
	}
	form.Chosen.At = slices.IndexFunc(owners, func(owner string) bool { return review.SamePerson(owner, a.who) })
	if form.Chosen.At < 0 {
		form.Chosen.At = len(owners)
		form.Offer("None of these", "go on as "+a.who, func() { a.become(a.who) })
	}
	a.Ask(form)
}

func (a *app) become(handle string) {
	a.who = handle
	a.rows.ShowMostUrgent()
	a.Say(widget.Plain, "You are "+handle+"; p changes that.")
	a.Start(screen.Work{
		Label: "Remembering who you are",
		Run:   func() error { return a.backend.Remember(handle) },
		Done:  func(err error) { screen.Fail(a, err) },
	})
	a.askOfRenames()
}
