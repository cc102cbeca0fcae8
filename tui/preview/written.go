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
			{Keys: "y", Hint: "copy them", Action: host.Copy},
		},
	}
	return s
}

// content puts the commands first where a long list of files would push them out of sight.
func (s *writtenScreen) content(width, height int) []widget.Line {
	said := widget.Paragraphs(s.written.Said, width)
	next := widget.Bold.Wrap(s.written.Next, width)
	for _, command := range s.written.Commands {
		lead := widget.Faint.Of("$ ")
		for _, part := range widget.Accent.Break(command, width-2) {
			next = append(next, widget.Join(lead, part))
			lead = widget.Spaces(2)
		}
	}
	if len(said)+1+len(next) > height {
		return slices.Concat(next, []widget.Line{nil}, said)
	}
	return slices.Concat(said, []widget.Line{nil}, next)
}

// Clip implements screen.Copier. It ends without a line break, so that a paste does not run by itself.
func (s *writtenScreen) Clip() screen.Clip {
	return screen.Clip{What: "the commands", Text: func() string { return strings.Join(s.written.Commands, " &&\n") }}
}
