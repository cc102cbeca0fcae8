package tui

import (
	"errors"
	"fmt"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// The screen looks at the disk this often. It polls because file events do not cross a network file system.
// A save never relies on it: the store checks each patch against the disk.
const pollDelay = 500 * time.Millisecond

// pollMsg asks for a look at the disk.
type pollMsg struct{}

func nextPoll() tea.Cmd { return tea.Tick(pollDelay, func(time.Time) tea.Msg { return pollMsg{} }) }

func (a *app) poll() tea.Cmd {
	if a.work.running == nil {
		work := a.reloading(func() {})
		work.Background = true
		a.Start(work)
	}
	return nextPoll()
}

// Reload implements screen.Shell.
func (a *app) Reload(then func()) { a.Start(a.reloading(then)) }

func (a *app) reloading(then func()) screen.Work {
	var onDisk *review.Review
	return screen.Work{
		Label: "Reading the review",
		Run: func() (err error) {
			onDisk, err = a.backend.Load()
			return err
		},
		Done: func(err error) {
			a.showDisk(onDisk, err)
			then()
		},
	}
}

func (a *app) showDisk(onDisk *review.Review, err error) {
	fault := ""
	if err != nil {
		fault = widget.Sentence(err)
		onDisk = a.review
	}
	if fault == a.diskFault && onDisk == a.review {
		return
	}
	a.undrawn = true
	a.diskFault = fault
	if onDisk != a.review {
		a.setReview(onDisk)
		a.Say(widget.Caution, "The review changed on disk; this is its new state.")
	}
}

// save puts a patch on disk, and only then on screen. The patch is made off the event loop.
func (a *app) save(rows int, patch func() review.Patch, done func(error)) {
	var onDisk *review.Review
	a.Start(screen.Work{
		Label: "Saving",
		Rows:  rows,
		Run: func() (err error) {
			onDisk, err = a.backend.Save(patch())
			return err
		},
		Done: func(err error) {
			a.setReview(onDisk)
			if err != nil && !errors.Is(err, review.ErrOvertaken) {
				err = fmt.Errorf("not saved: %w", err)
			}
			done(err)
		},
	})
}

// Note implements screen.Editor.
func (a *app) Note(reason, link string) review.Note {
	return review.Note{Reason: strings.TrimSpace(reason), Link: strings.TrimSpace(link), By: a.who, At: a.now()}
}

// Commit implements screen.Editor.
func (a *app) Commit(change screen.Change) {
	askedBy := a.confirming
	if change.Build == nil {
		a.commit(change, askedBy)
		return
	}
	a.Start(screen.Work{
		Label: "Saving",
		Rows:  change.Rows,
		Run: func() (err error) {
			change.Patch, err = change.Build()
			return err
		},
		Done: func(err error) {
			if err != nil {
				a.refuse(askedBy, err)
				return
			}
			a.commit(change, askedBy)
		},
	})
}

func (a *app) commit(change screen.Change, askedBy *prompt) {
	conclude := func(look widget.Style, said string) {
		a.Say(look, said)
		if change.Then != nil {
			change.Then(said)
		}
	}
	if change.Patch.Empty() {
		conclude(widget.Faint, "Nothing changed.")
		return
	}
	row := a.rows.Current()
	patch := func() review.Patch { return change.Patch }
	a.save(len(change.Patch.Decisions), patch, func(err error) {
		if err != nil {
			a.refuse(askedBy, err)
			return
		}
		said := describe(change, a.review)
		a.undoable = append(a.undoable, undoEntry{patch: change.Patch, description: said, row: row})
		a.redoable = nil
		conclude(widget.Plain, said)
	})
}

func describe(change screen.Change, after *review.Review) string {
	if change.Describe != nil {
		return change.Describe(after)
	}
	return explain.Decisions(after, change.Patch)
}
