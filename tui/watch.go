package tui

import (
	"slices"

	"plumbline/model/review"
	"plumbline/tui/bisection"
	"plumbline/tui/help"
	"plumbline/tui/triage"
	"plumbline/tui/widget"
)

// WatchBackend is to a morning's screen what Backend is to a review's.
type WatchBackend interface {
	Tracker
	triage.Reader
}

// Watch opens a morning in place of a review. The review in Options is then the rows that were judged.
type Watch struct {
	Backend WatchBackend
}

func (a *app) openWatch(watch *Watch) {
	a.tracker = watch.Backend
	a.Push(triage.NewWatch(a, watch.Backend))
}

// isWatching reports whether there is no review to decide, save or poll.
func (a *app) isWatching() bool { return a.tracker != nil && a.rows == nil }

// ShowReview implements triage.WatchHost. The screen that calls it has examined the rows already.
func (a *app) ShowReview(r *review.Review) { a.indexReview(r) }

// watchKeys are the common keys while watching.
func (a *app) watchKeys() []widget.Binding {
	quit := widget.Binding{Keys: "q", Help: "go back, or quit", Action: a.back}
	if len(a.stack) == 1 {
		quit.Hint = "quit"
	}
	return []widget.Binding{
		{Keys: "Y", Help: "copy the incident's bug report, or else the table", Action: a.Copy},
		a.Shortcut("!"),
		a.Shortcut("R"),
		quit,
		{Keys: "esc", Action: a.Pop},
		{Keys: "?", Hint: "help", Help: "this help", Action: a.showWatchHelp},
	}
}

func (a *app) watchReference() KeyGroup {
	reference := triage.WatchReference()
	reference.Keys = slices.Concat(reference.Keys, widget.Document("", a.watchKeys()).Keys)
	return reference
}

func (a *app) showWatchHelp() {
	help.Open(a, []KeyGroup{a.watchReference(), triage.Legend(), bisection.Reference(), movingKeys(), promptKeys()})
}
