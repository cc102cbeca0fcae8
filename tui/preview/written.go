package preview

import (
	"slices"
	"strings"

	"plumbline/tui/screen"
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
	screen.Page
	written Written
}

func newWrittenScreen(host Host, written Written) *writtenScreen {
	s := &writtenScreen{written: written}
	s.Page = screen.Page{
		Shell:   host,
		Title:   (widget.Bold | widget.Good).Of("Written"),
		Content: s.content,
		OwnKeys: []widget.Binding{
			{Keys: "q", Hint: "quit, leaving the commands on the terminal", Action: host.Quit},
			{Keys: "Y", Hint: "copy them", Action: host.Copy},
		},
	}
	return s
}

// content keeps the commands in sight: a long list of files comes after them.
func (s *writtenScreen) content(width, height int) []widget.Line {
	next := widget.Bold.Wrap(s.written.Next, width)
	for _, command := range s.written.Commands {
		next = append(next, widget.Hang(widget.Faint.Of("$ "), widget.Accent.Break(command, width-2))...)
	}
	said := widget.Paragraphs(s.written.Said, width)
	if len(said)+1+len(next) <= height {
		return slices.Concat(said, []widget.Line{nil}, next)
	}
	return slices.Concat(next, []widget.Line{nil}, said)
}

// Clip implements screen.Copier. It ends without a line break, so that a paste does not run by itself.
func (s *writtenScreen) Clip() screen.Clip {
	return screen.Clip{What: "the commands", Text: func() string { return strings.Join(s.written.Commands, " &&\n") }}
}
