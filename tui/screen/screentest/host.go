package screentest

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Host is a fake screen.Editor, which does all work at once.
type Host struct {
	Said string

	t      *testing.T
	review *review.Review
	stack  []screen.Screen
	form   *widget.Form
}

// NewHost shows SmallReview.
func NewHost(t *testing.T) *Host { return NewHostOf(t, SmallReview()) }

// NewHostOf shows any review.
func NewHostOf(t *testing.T, r *review.Review) *Host { return &Host{t: t, review: r} }

// Review implements screen.Shell.
func (h *Host) Review() *review.Review { return h.review }

// Model implements screen.Shell.
func (h *Host) Model(name string) *review.ModelReview { return h.review.Model(name) }

// Say implements screen.Shell.
func (h *Host) Say(_ widget.Style, message string) { h.Said = message }

// Push implements screen.Shell.
func (h *Host) Push(s screen.Screen) { h.stack = append(h.stack, s) }

// Pop implements screen.Shell.
func (h *Host) Pop() { h.stack = h.stack[:len(h.stack)-1] }

// CommonKeys implements screen.Shell.
func (h *Host) CommonKeys() []widget.Binding { return nil }

// Bisect says which incident a screen asked to bisect.
func (h *Host) Bisect(i *incident.Incident) { h.Said = "bisect " + i.ID }

// Who implements screen.Editor.
func (h *Host) Who() string { return "@chat" }

// Note implements screen.Editor.
func (h *Host) Note(reason, link string) review.Note {
	return review.Note{Reason: reason, Link: link, By: h.Who(), At: "now"}
}

// Ask implements screen.Editor.
func (h *Host) Ask(form *widget.Form) { h.form = form }

// Start implements screen.Shell.
func (h *Host) Start(work screen.Work) { work.Done(work.Run()) }

// Reload implements screen.Shell.
func (h *Host) Reload(then func()) { then() }

// Commit implements screen.Editor.
func (h *Host) Commit(change screen.Change) {
	if change.Build != nil {
		var err error
		if change.Patch, err = change.Build(); err != nil {
			screen.Fail(h, err)
			return
		}
	}
	before := h.review
	after, err := before.Apply(change.Patch)
	if err != nil {
		h.t.Fatal(err)
	}
	h.review = after
	for _, s := range h.stack {
		if watcher, watches := s.(screen.Watcher); watches {
			watcher.ReviewChanged(before)
		}
	}
	if change.Then != nil {
		change.Then("Saved.")
	}
}

func (h *Host) top() screen.Screen { return h.stack[len(h.stack)-1] }

// Types presses the keys of a script. A prompt that refuses its answer closes, and the reason is in Said.
func (h *Host) Types(script string) *Host {
	for _, key := range Keys(script) {
		h.press(key)
	}
	return h
}

func (h *Host) press(key tea.KeyMsg) {
	if form := h.form; form != nil {
		dismiss := func() { h.form = nil }
		confirm := func() {
			dismiss()
			screen.Fail(h, form.Confirm())
		}
		if !widget.Dispatch(form.Keys(confirm, dismiss), widget.KeyName(key)) {
			form.Type(key)
		}
		return
	}
	if input, takesText := h.top().(screen.TextInput); !takesText || !input.TakeKey(key) {
		widget.Dispatch(h.top().Keys(), widget.KeyName(key))
	}
}

// Text draws the top screen, and any prompt, at a size.
func (h *Host) Text(width, height int) string {
	area := widget.Area{Width: width, Height: height}
	lines := h.top().View(area)
	if h.form != nil {
		lines = h.form.View(area, h.top().View)
	}
	var text strings.Builder
	for _, l := range widget.Block(lines, width, height) {
		text.WriteString(l.String() + "\n")
	}
	return text.String()
}

// Shows requires texts on the body of an 80×24 terminal, or in what was last said.
func (h *Host) Shows(texts ...string) *Host {
	h.t.Helper()
	shown := h.Text(80, 21) + h.Said
	for _, text := range texts {
		if !strings.Contains(shown, text) {
			h.t.Fatalf("want %q in:\n%s", text, shown)
		}
	}
	return h
}
