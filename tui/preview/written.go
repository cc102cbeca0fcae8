package preview

import (
	"slices"
	"strings"

	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// Written is the outcome of a write.
type Written struct {
	Said []string
	// Next introduces Commands, which take the files to a PR.
	Next     string
	Commands []string
}

// writtenScreen says what was written, and what comes next.
type writtenScreen struct {
	shell.Page
	Written
}

// show takes the preview's place.
func (w Written) show(sh *shell.Shell) {
	keys := []widget.Binding{
		{Keys: "q", Hint: "quit, leaving the commands on the terminal", Action: sh.Quit},
		{Keys: "Y", Hint: "copy them", Action: sh.Copy},
	}
	page := shell.Page{Title: (widget.Bold | widget.Good).Of("Written"), Content: w.lines, OwnKeys: keys}
	sh.Pop()
	sh.Push(&writtenScreen{page, w})
}

// lines keeps the commands in sight: a long list of files comes after them.
func (w Written) lines(width, height int) []widget.Line {
	next := widget.Bold.Wrap(w.Next, width)
	for _, command := range w.Commands {
		next = append(next, widget.Hang(widget.Faint.Of("$ "), widget.Accent.Break(command, width-2))...)
	}
	said := widget.Paragraphs(w.Said, width)
	if len(said)+1+len(next) <= height {
		return slices.Concat(said, []widget.Line{nil}, next)
	}
	return slices.Concat(next, []widget.Line{nil}, said)
}

// Clip implements shell.Copier. It ends without a line break, so that a paste does not run by itself.
func (w Written) Clip() (string, func() string) {
	return "the commands", func() string { return strings.Join(w.Commands, " &&\n") }
}
