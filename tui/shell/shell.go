// Package shell is what every screen stands on: the frame, the keys, slow work, prompts, saving and undo.
package shell

import (
	"context"
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/terminal"
	"plumbline/tui/widget"
)

// Screen is one layer of the interface. The top one gets the keys.
type Screen interface {
	// View draws lines that are no wider than the area. Those below its height are not shown.
	View(widget.Area) []widget.Line
	Keys() []widget.Binding
}

// Typist is a screen that takes text. It gets every key that it does not bind, in place of the common keys.
type Typist interface{ Type(tea.KeyMsg) }

// Watcher is a screen that keeps something derived from the review.
type Watcher interface{ ReviewChanged(before *review.Review) }

// Copier is a screen that has something better for the clipboard than the text that it shows.
type Copier interface {
	// Clip names what it gives, such as "the table". Text is called off the event loop, and must change no screen.
	Clip() (what string, text func() string)
}

// Backend is the shell's way to the disk. Like every backend of a screen, it is called only by work, and so by one
// goroutine at a time. Now is the exception.
type Backend interface {
	// Review is as it was last read or saved: the same *Review as before if nothing changed, and nil before that.
	Review() *review.Review
	Reload(context.Context) error
	// Track takes the owner from the regression. Without one, it is the models' owners'.
	Track(*incident.Known, review.Note) error
	Untrack([]*incident.Known) error
	// Now is the time, in RFC 3339.
	Now() string
}

// Shell holds a stack of screens, and the review that they show.
type Shell struct {
	// Review is the backend's, as it was when the last work ended.
	Review *review.Review
	Who    string // the user's handle
	// Outcome is what Run returns once the shell has quit.
	Outcome error

	Header     func(width int) widget.Line
	CommonKeys func() []widget.Binding // they follow those of every screen that takes no text
	Shortcuts  func() []widget.Binding // the keys that open other screens, the most important first
	// Save writes a patch before it returns. It is nil where the rows are no saved review.
	Save func(context.Context, review.Patch) error
	// Bookmark notes where the user is, so that an undo can return there.
	Bookmark  func() (restore func())
	Clipboard func(text string) error

	backend Backend
	models  map[string]*review.ModelReview
	stack   []Screen
	history history
	queue
	display

	answering  *prompt // set while a prompt's answer is being submitted
	quitting   bool
	suspending bool
}

// New returns a shell without a screen. It shows the progress of its work until that pushes one, or fails.
func New(backend Backend) *Shell {
	none := func() []widget.Binding { return nil }
	return &Shell{
		Review:     &review.Review{},
		Header:     func(int) widget.Line { return nil },
		CommonKeys: none,
		Shortcuts:  none,
		Bookmark:   func() func() { return func() {} },
		Clipboard:  terminal.Copy,
		backend:    backend,
		display:    display{theme: widget.NewTheme(lipgloss.NewRenderer(os.Stdout))},
	}
}

func (s *Shell) setReview(r *review.Review) {
	before := s.Review
	if r == nil || r == before {
		return
	}
	s.Review = r
	s.undrawn = true
	s.models = make(map[string]*review.ModelReview, len(r.Models))
	for _, m := range r.Models {
		s.models[m.Name] = m
	}
	for _, screen := range s.stack {
		if watcher, watches := screen.(Watcher); watches {
			watcher.ReviewChanged(before)
		}
	}
}

// Model finds a model of the review in constant time; nil if there is none.
func (s *Shell) Model(name string) *review.ModelReview { return s.models[name] }

// Push puts a screen on top.
func (s *Shell) Push(screen Screen) { s.stack = append(s.stack, screen) }

// Pop closes the top screen. The first one stays.
func (s *Shell) Pop() { s.PopTo(max(1, len(s.stack)-1)) }

// PopTo closes all but the first few screens.
func (s *Shell) PopTo(depth int) { s.stack = s.stack[:depth] }

func (s *Shell) top() Screen { return s.stack[len(s.stack)-1] }

// Back closes the top screen, or quits from the first.
func (s *Shell) Back() {
	if len(s.stack) == 1 {
		s.Quit()
	}
	s.Pop()
}

// Quit ends Run, once the work that waits is done.
func (s *Shell) Quit() { s.quitting = true }

// Exit is Quit, with an error for Run to return.
func (s *Shell) Exit(err error) {
	s.Outcome = err
	s.Quit()
}

// Copy sends the top screen's clip, or else its text, to the clipboard.
func (s *Shell) Copy() {
	shown := widget.PlainText(s.top().View(widget.Area{Width: s.width, Height: s.height - linesAroundBody}))
	what, text := "this page", func() string { return shown }
	if copier, copies := s.top().(Copier); copies {
		what, text = copier.Clip()
	}
	s.Start(Work{Label: "Copying"}, func(context.Context) (func(), error) {
		// No terminal says whether it took the text.
		return s.Saying(widget.Good, "Sent "+what+" to the terminal's clipboard."), s.Clipboard(text())
	})
}
