package tui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"plumbline/model/review"
	"plumbline/tui/preview"
	"plumbline/tui/rows"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// ReviewBackend is the backend of a review.
type ReviewBackend interface {
	Backend
	preview.Backend
	// Open reads the current review, or one that it starts first. Once ctx is done it must return soon, leaving
	// nothing half written.
	Open(ctx context.Context, start bool) (Opening, error)
	// Save writes a patch before it returns. Even after an error, Review is the one on disk.
	Save(context.Context, review.Patch) error
	// Remember keeps the user's handle outside the review.
	Remember(handle string) error
}

// Opening is what there is to know as a review opens.
type Opening struct {
	Who         string
	WhoIsChosen bool // otherwise the screen asks, if Who is not a listed owner
	Notice      string
	IsPast      bool // the review is merged, so the screen offers the next
}

type reviewApp struct {
	app
	backend ReviewBackend
	rows    *rows.Screen
}

// Review returns a shell that opens the current review, or one that it starts first.
func Review(backend ReviewBackend, start bool) *shell.Shell {
	a := newReviewApp(backend)
	a.Save = backend.Save
	a.open(start)
	return a.Shell
}

func newReviewApp(backend ReviewBackend) *reviewApp {
	a := &reviewApp{app: app{Shell: shell.New(backend), backend: backend}, backend: backend}
	a.Header, a.CommonKeys, a.Shortcuts = a.header, a.commonKeys, a.shortcuts
	a.renamed = func() { a.rows.ShowMostUrgent() }
	return a
}

func (a *reviewApp) open(start bool) {
	var opening Opening
	read := func(ctx context.Context) (err error) {
		opening, err = a.backend.Open(ctx, start)
		return err
	}
	a.PopTo(0)
	a.load("Opening the review", read, func() {
		a.Who = opening.Who
		a.rows = rows.New(a.Shell)
		a.Push(a.rows)
		a.Say(widget.Caution, cmp.Or(opening.Notice, a.Said()))
		switch {
		case opening.IsPast:
			a.offerNext()
		case !opening.WhoIsChosen && len(a.Review.Owners()) > 0 && len(a.modelsOf(a.Who)) == 0:
			a.askWho()
		default:
			a.askOfRenames()
		}
	})
}

// offerNext asks what to do with a review that is merged. While owners are awaited, the first answer is to stay.
func (a *reviewApp) offerNext() {
	form := &widget.Form{Title: "The review of " + a.Review.Window.Dates() + " is merged"}
	unfinished := ""
	if !a.Review.Finished() {
		form.Chosen.At, unfinished = 1, "some models are not signed yet"
	}
	form.Offer("Start the next review", "from the newest results", func() { a.open(true) })
	form.Offer("Look at this one", unfinished, func() {})
	a.Ask(form)
}

func (a *reviewApp) modelsOf(owner string) (names []string) {
	for _, m := range a.Review.Models {
		if m.OwnedBy(owner) {
			names = append(names, m.Name)
		}
	}
	return names
}

func (a *reviewApp) askWho() {
	const intro = "Your models open first. This is remembered outside the review; p changes it."
	owners := a.Review.Owners()
	if len(owners) == 0 {
		a.Say(widget.Faint, "No model lists owners; you decide as "+a.Who+".")
		return
	}
	form := &widget.Form{Title: "Which of these are you?", Intro: []string{intro}}
	for _, owner := range owners {
		form.Offer(owner, strings.Join(a.modelsOf(owner), ", "), func() { a.become(owner) })
	}
	form.Chosen.At = slices.IndexFunc(owners, func(owner string) bool { return review.SamePerson(owner, a.Who) })
	if form.Chosen.At < 0 {
		form.Chosen.At = len(owners)
		form.Offer("None of these", "go on as "+a.Who, func() { a.become(a.Who) })
	}
	a.Ask(form)
}

func (a *reviewApp) become(handle string) {
	a.Who = handle
	a.rows.ShowMostUrgent()
	a.Say(widget.Plain, "You are "+handle+"; p changes that.")
	a.Start(shell.Work{Label: "Remembering who you are"}, func(context.Context) (func(), error) {
		return a.askOfRenames, a.backend.Remember(handle)
	})
}
