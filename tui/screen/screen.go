// Package screen is the contract between the shell and the screens: what a screen is, and what it may ask for.
package screen

import (
	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/review"
	"plumbline/tui/widget"
)

// Screen is one layer of the interface. The top one gets the keys.
type Screen interface {
	// View draws lines that are no wider than the area. Those below its height are not shown.
	View(widget.Area) []widget.Line
	Keys() []widget.Binding
}

// TextInput is a screen that takes text. It sees each key first, and reports whether it took it.
type TextInput interface{ TakeKey(tea.KeyMsg) bool }

// InputLiner is a screen that at times shows a line being typed where messages go; nil at other times.
type InputLiner interface{ InputLine(width int) widget.Line }

// Watcher is a screen that keeps something derived from the review.
type Watcher interface{ ReviewChanged(before *review.Review) }

// Titled is a main screen that words the title bar itself.
type Titled interface{ Title() (name, remark string) }

// About is what the shell needs to offer a screen.
type About struct {
	Key       widget.Binding  // opens it; the shell gives the action
	Reference widget.KeyGroup // its own keys, for the help and the manual
}

// Shell is what every screen may ask for.
type Shell interface {
	// Review is the review as it was last seen on disk.
	Review() *review.Review
	// Model finds a model of that review in constant time; nil if there is none.
	Model(name string) *review.ModelReview
	// Say shows a message until the next key.
	Say(look widget.Style, message string)
	Push(Screen)
	Pop()
	// Start queues slow work.
	Start(Work)
	// Reload looks at the disk, and calls then once the screen shows what is there.
	Reload(then func())
	// CommonKeys work on every screen but a prompt. A screen lists them after its own.
	CommonKeys() []widget.Binding
}

// Fail shows an error, if there is one.
func Fail(shell Shell, err error) {
	if err != nil {
		shell.Say(widget.Bad, widget.Sentence(err))
	}
}
