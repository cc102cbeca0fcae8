package tui

import (
	"errors"
	"fmt"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Reload implements preview.Host.
func (a *app) Reload(then func()) {
	var onDisk *review.Review
	a.Start(screen.Work{
		Label: "Reading the review",
		Run: func() (err error) {
			onDisk, err = a.backend.Load()
			return err
		},
		Done: func(err error) {
			a.undrawn = true
			a.diskFault = ""
			if err != nil {
				a.diskFault = widget.Sentence(err)
			} else if onDisk != a.review {
				a.setReview(onDisk)
				a.Say(widget.Caution, "The review changed on disk; this is its new state.")
			}
			then()
		},
	})
}

// save puts a patch on disk, and only then on screen.
func (a *app) save(patch review.Patch, done func(error)) {
	var onDisk *review.Review
	a.Start(screen.Work{
		Label: "Saving",
		Rows:  len(patch.Decisions),
		Run: func() (err error) {
			onDisk, err = a.backend.Save(patch)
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
	a.save(change.Patch, func(err error) {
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
