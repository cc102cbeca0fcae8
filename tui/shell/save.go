package shell

import (
	"context"
	"errors"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

// Change is a patch to make and save, and what follows once it is on disk.
type Change struct {
	// Patch is called off the event loop, with the review that the user saw: in a prompt, the one that it opened on.
	// So a patch is refused if the disk has moved on since.
	Patch func(*review.Review) (review.Patch, error)
	Rows  int // as in Work
	// Describe says what the patch did. Without it, the patch's decisions are listed.
	Describe func(before, after *review.Review) string
	// Then, if set, is called after that is said. It is not called if saving fails.
	Then func()
}

// history is the saved changes that can be undone, and redone.
type history struct{ undoable, redoable []step }

type step struct {
	patch       review.Patch
	description string
	restore     func() // returns to where the user was
}

// Commit saves a change as slow work, and only then shows it.
func (s *Shell) Commit(change Change) {
	seen, before, restore := s.Review, s.Review, s.Bookmark()
	if s.answering != nil {
		seen = s.answering.review
	}
	conclude := func(look widget.Style, said string) {
		s.Say(look, said)
		if change.Then != nil {
			change.Then()
		}
	}
	s.Start(Work{Label: "Saving", Rows: change.Rows}, func(ctx context.Context) (func(), error) {
		patch, err := change.Patch(seen)
		if err != nil || patch.Empty() {
			return func() { conclude(widget.Faint, "Nothing changed.") }, err
		}
		if err := s.save(ctx, patch); err != nil {
			return nil, err
		}
		said := explain.Decisions(s.backend.Review(), patch)
		if change.Describe != nil {
			said = change.Describe(before, s.backend.Review())
		}
		return func() {
			s.history = history{undoable: append(s.history.undoable, step{patch, said, restore})}
			conclude(widget.Plain, said)
		}, nil
	})
}

func (s *Shell) save(ctx context.Context, patch review.Patch) error {
	err := s.Save(ctx, patch)
	if err != nil && !errors.Is(err, review.ErrOvertaken) {
		return fmt.Errorf("not saved: %w", err)
	}
	return err
}

// Undo takes back the last change.
func (s *Shell) Undo() { s.reverse(&s.history.undoable, &s.history.redoable, "undo", "Undone: ") }

// Redo takes back the last undo.
func (s *Shell) Redo() { s.reverse(&s.history.redoable, &s.history.undoable, "redo", "Redone: ") }

// reverse takes back the last step of one stack, and puts the reversal on the other.
func (s *Shell) reverse(from, to *[]step, verb, prefix string) {
	if len(*from) == 0 {
		s.Say(widget.Faint, "Nothing to "+verb+".")
		return
	}
	last := (*from)[len(*from)-1]
	s.Start(Work{Label: "Saving", Rows: len(last.patch.Decisions)}, func(ctx context.Context) (func(), error) {
		last.patch = last.patch.Inverse()
		err := s.save(ctx, last.patch)
		if err != nil && !errors.Is(err, review.ErrOvertaken) {
			return nil, err
		}
		return func() {
			*from = (*from)[:len(*from)-1] // even if it is overtaken, or it would block those below it for good
			if err != nil {
				s.Fail(err)
				return
			}
			*to = append(*to, last)
			last.restore()
			s.Say(widget.Plain, prefix+last.description)
		}, nil
	})
}

// pollMsg asks for a look at the disk. File events would not cross a network file system.
type pollMsg struct{}

func nextPoll() tea.Cmd {
	return tea.Tick(500*time.Millisecond, func(time.Time) tea.Msg { return pollMsg{} })
}

// Poll takes in what others have saved. A save never relies on it: the store checks each patch against the disk.
func (s *Shell) Poll() {
	if s.Save == nil || s.running != nil || len(s.stack) == 0 || s.quitting {
		return
	}
	before := s.Review
	s.Start(Work{Label: "Reading the review", background: true}, func(ctx context.Context) (func(), error) {
		fault := ""
		if err := s.backend.Reload(ctx); err != nil {
			fault = widget.Sentence(err)
		}
		return func() {
			s.undrawn = s.undrawn || fault != s.diskFault
			s.diskFault = fault
			if s.Review != before {
				s.Say(widget.Caution, "The review changed on disk; this is its new state.")
			}
		}, nil
	})
}
