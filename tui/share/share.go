// Package share syncs the review from the screen, and takes it to its pull request.
package share

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"plumbline/model/review"
	"plumbline/tui/shell"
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

// Backend reaches git and GitHub. It may fail with review.Conflicts.
type Backend interface {
	Share(context.Context, Request) (Outcome, error)
}

// Sync syncs, calls show, and says what came of it.
func Sync(sh *shell.Shell, backend Backend, show func()) {
	report := func(outcome Outcome) {
		show()
		sh.Say(widget.Plain, strings.Join(outcome.Said, " "))
	}
	exchange{sh, backend, Request{}, report}.start()
}

// Propose says what opening or updating the pull request would send, and does it once that is confirmed.
func Propose(sh *shell.Shell, backend Backend) {
	report := func(outcome Outcome) {
		content := func(width, _ int) []widget.Line {
			lines := widget.Paragraphs(outcome.Said, width)
			for i, line := range lines {
				if strings.Contains(line.String(), "://") { // the pull request's link is what the user came for
					lines[i] = line.In(widget.Lead)
				}
			}
			return lines
		}
		sh.Push(&shell.Page{Title: (widget.Bold | widget.Good).Of("Sent"), Content: content})
	}
	send := exchange{sh, backend, Request{Pull: true}, report}
	sendDraft := exchange{sh, backend, Request{Pull: true, Draft: true}, report}
	confirm := func(planned Outcome) {
		form := &widget.Form{Title: "The pull request", Intro: planned.Said}
		if planned.IsNew {
			form.Offer("Open it", "", send.start)
			form.Offer("Open a draft", "", sendDraft.start)
		} else {
			form.Offer("Update it", "", send.start)
		}
		sh.AskOnceSeen(form)
	}
	exchange{sh, backend, Request{Pull: true, DryRun: true}, confirm}.start()
}

// exchange is one request, which is made again once its conflicts are settled.
type exchange struct {
	shell   *shell.Shell
	backend Backend
	request Request
	then    func(Outcome)
}

func (e exchange) start() {
	work := shell.Work{Label: "Syncing", Stoppable: true}
	if e.request.Pull {
		work.Label = "Working on the pull request"
	}
	e.shell.Start(work, func(ctx context.Context) (func(), error) {
		outcome, err := e.backend.Share(ctx, e.request)
		if conflicts, isConflict := errors.AsType[review.Conflicts](err); isConflict {
			return func() { e.settle(conflicts, 0) }, nil
		}
		return func() { e.then(outcome) }, err
	})
}

// settle asks about each conflict from the one at an index on.
func (e exchange) settle(conflicts review.Conflicts, at int) {
	if at == len(conflicts) {
		e.start()
		return
	}
	if e.request.Choices == nil {
		e.request.Choices = map[review.Conflict]review.Side{}
	}
	conflict := conflicts[at]
	take := func(side review.Side) {
		e.request.Choices[conflict] = side
		e.settle(conflicts, at+1)
	}
	form := &widget.Form{
		Title: fmt.Sprintf("Conflict %d of %d: whose stands?", at+1, len(conflicts)),
		Intro: []string{conflict.About, "Theirs: " + conflict.Theirs, "Mine: " + conflict.Mine},
	}
	form.Offer("Theirs", "", func() { take(review.Theirs) })
	form.Offer("Mine", "", func() { take(review.Mine) })
	e.shell.AskOnceSeen(form)
}
