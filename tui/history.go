package tui

import (
	"errors"
	"fmt"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
)

// deed is a saved change that can be undone.
type deed struct {
	patch review.Patch
	what  string
	row   *model.Row // where the cursor was
}

func (a *app) note(reason, link string) review.Note {
	return review.Note{Reason: strings.TrimSpace(reason), Link: strings.TrimSpace(link), By: a.Who, At: a.Now()}
}

// show makes the review that is on disk the one on screen.
func (a *app) show(r *review.Review) {
	before := a.Review
	if r == nil || r == before {
		return
	}
	a.Review = r
	a.indexSheets()
	for _, s := range a.stack {
		if w, watches := s.(watcher); watches {
			w.reviewChanged(before)
		}
	}
}

func (a *app) reload() {
	r, err := a.Backend.Load()
	if a.diskFault = ""; err != nil {
		a.diskFault = sentence(err)
	} else if r != a.Review {
		a.show(r)
		a.say(caution, "The review changed on disk; this is its new state.")
	}
}

// save puts a patch on disk, and only then on screen.
func (a *app) save(patch review.Patch) error {
	r, err := a.Backend.Save(patch)
	a.show(r)
	if err != nil && !errors.Is(err, review.ErrOvertaken) {
		return fmt.Errorf("not saved: %w", err)
	}
	return err
}

// commit saves a patch and says what it did. describe is called once the screen has the new review.
func (a *app) commit(patch review.Patch, describe func() string) error {
	if patch.Empty() {
		a.say(faint, "Nothing changed.")
		return nil
	}
	row := a.rows.current()
	if err := a.save(patch); err != nil {
		return err
	}
	a.say(plain, describe())
	a.done, a.undone = append(a.done, deed{patch, a.message, row}), nil
	return nil
}

// decide commits a patch of decisions, given as the model's functions return it.
func (a *app) decide(patch review.Patch, err error) error {
	if err != nil {
		return err
	}
	return a.commit(patch, func() string { return explain.Decisions(a.Review, patch) })
}

func (a *app) undo() { a.replay(&a.done, &a.undone, "undo", "Undone: ") }

func (a *app) redo() { a.replay(&a.undone, &a.done, "redo", "Redone: ") }

// replay reverses the last deed of one stack, and puts the reversal on the other.
func (a *app) replay(from, to *[]deed, verb, prefix string) {
	if len(*from) == 0 {
		a.say(faint, "Nothing to "+verb+".")
		return
	}
	last := (*from)[len(*from)-1]
	last.patch = last.patch.Inverse()
	err := a.save(last.patch)
	if err == nil || errors.Is(err, review.ErrOvertaken) {
		*from = (*from)[:len(*from)-1]
	}
	if err != nil {
		a.fail(err)
		return
	}
	*to = append(*to, last)
	a.rows.reveal(last.row)
	a.say(plain, prefix+last.what)
}
