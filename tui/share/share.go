// Package share syncs the review from the screen, and takes it to its pull request.
package share

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Request is for a sync or, with Pull, for all that `plumbline pr` does.
type Request struct {
	Pull, Draft, DryRun bool
	// Choices settle the conflicts that an earlier try met.
	Choices map[review.Conflict]review.Side
}

// Outcome is what a request did, or would do.
type Outcome struct {
	Said []string
	// IsNew means that there was no pull request yet.
	IsNew bool
}

// Sharer is the part of the backend that reaches git and GitHub. It may fail with review.Conflicts.
type Sharer interface {
	Share(context.Context, Request) (Outcome, error)
}

// About offers the sync.
func About() screen.About {
	const help = "sync: commit your decisions, take in everyone's and their approvals, and push"
	return screen.About{Key: widget.Binding{Keys: "S", Hint: "sync", Help: help}}
}

// Sync syncs, calls show, and says what came of it.
func Sync(host screen.Editor, sharer Sharer, show func()) {
	exchange{host: host, sharer: sharer, then: func(outcome Outcome) {
		show()
		host.Say(widget.Plain, strings.Join(outcome.Said, " "))
	}}.start()
}

// Propose says what opening or updating the pull request would send, and does it once that is confirmed.
func Propose(host screen.Editor, sharer Sharer) {
	report := func(outcome Outcome) { host.Push(screen.NewTextPage(host, "Sent", outcome.Said)) }
	send := func(asDraft bool) {
		exchange{host: host, sharer: sharer, Request: Request{Pull: true, Draft: asDraft}, then: report}.start()
	}
	confirm := func(planned Outcome) {
		form := &widget.Form{Title: "The pull request", Intro: planned.Said, MustBeSeen: true}
		if planned.IsNew {
			form.Offer("Open it", "", func() { send(false) })
			form.Offer("Open a draft", "", func() { send(true) })
		} else {
			form.Offer("Update it", "", func() { send(false) })
		}
		host.Ask(form)
	}
	exchange{host: host, sharer: sharer, Request: Request{Pull: true, DryRun: true}, then: confirm}.start()
}

// exchange is one request, which is made again once its conflicts are settled.
type exchange struct {
	Request
	host   screen.Editor
	sharer Sharer
	then   func(Outcome)
}

func (e exchange) start() {
	ctx, cancel := context.WithCancel(context.Background())
	var outcome Outcome
	e.host.Start(screen.Work{
		Label:  "Syncing",
		Cancel: cancel,
		Run: func() (err error) {
			defer cancel()
			outcome, err = e.sharer.Share(ctx, e.Request)
			return err
		},
		Done: func(err error) {
			e.host.Reload(func() {}) // even one that failed may have taken commits in
			e.host.Start(screen.Work{
				MustBeSeen: true, // no key that was typed until now may answer a question
				Run:        func() error { return err },
				Done:       func(err error) { e.conclude(outcome, err) },
			})
		},
	})
}

func (e exchange) conclude(outcome Outcome, err error) {
	conflicts, isConflict := errors.AsType[review.Conflicts](err)
	switch {
	case isConflict:
		e.settle(conflicts, 0)
	case errors.Is(err, context.Canceled):
		e.host.Say(widget.Caution, "Stopped. Nothing is lost, and it is safe to do this again.")
	case err != nil:
		e.host.Say(widget.Bad, strings.Join(strings.Fields(widget.Sentence(err)), " "))
	default:
		e.then(outcome)
	}
}

// settle asks about each conflict from the one at an index on.
func (e exchange) settle(conflicts review.Conflicts, at int) {
	if at == len(conflicts) {
		e.start()
		return
	}
	if e.Choices == nil {
		e.Choices = map[review.Conflict]review.Side{}
	}
	conflict := conflicts[at]
	take := func(side review.Side) {
		e.Choices[conflict] = side
		e.settle(conflicts, at+1)
	}
	form := &widget.Form{
		Title:      fmt.Sprintf("Conflict %d of %d: whose stands?", at+1, len(conflicts)),
		Intro:      []string{conflict.About, "Theirs: " + conflict.Theirs, "Mine: " + conflict.Mine},
		MustBeSeen: true,
	}
	form.Offer("Theirs", "", func() { take(review.Theirs) })
	form.Offer("Mine", "", func() { take(review.Mine) })
	e.host.Ask(form)
}
