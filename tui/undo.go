package tui

import (
	"errors"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// undoEntry is a saved change that can be undone.
type undoEntry struct {
	patch       review.Patch
	description string
	row         *model.Row // where the cursor was
}

// Undo implements rows.Host.
func (a *app) Undo() { a.reverse(&a.undoable, &a.redoable, "undo", "Undone: ") }

func (a *app) redo() { a.reverse(&a.redoable, &a.undoable, "redo", "Redone: ") }

// reverse takes back the last entry of one stack, and puts the reversal on the other.
func (a *app) reverse(from, to *[]undoEntry, verb, prefix string) {
	if len(*from) == 0 {
		a.Say(widget.Faint, "Nothing to "+verb+".")
		return
	}
	last := len(*from) - 1
	entry := (*from)[last]
	inverse := func() review.Patch {
		entry.patch = entry.patch.Inverse()
		return entry.patch
	}
	a.save(len(entry.patch.Decisions), inverse, func(err error) {
		// An entry that somebody else has overtaken can never be reversed, and would block those below it.
		if err == nil || errors.Is(err, review.ErrOvertaken) {
			*from = (*from)[:last]
		}
		if err != nil {
			screen.Fail(a, err)
			return
		}
		*to = append(*to, entry)
		a.rows.Reveal(entry.row)
		a.Say(widget.Plain, prefix+entry.description)
	})
}
