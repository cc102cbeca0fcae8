// Package preview is the screen that shows the diff and the PR body, and then writes them.
package preview

import (
	"fmt"
	"slices"

	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/markdown"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Preview is what Write would write.
type Preview struct {
	Diff           string
	Body           []string
	Numbers, Files int
	// Cautions are what the user should know before writing, such as a number that somebody else changed.
	Cautions []string
}

// Writer is the part of the backend that the screen uses.
type Writer interface {
	Preview() (Preview, error)
	// Write edits the baseline files and writes the PR body, unless the review is no longer
	// the one previewed.
	Write(previewed *review.Review) (Written, error)
}

// Host is what the screen needs from the shell.
type Host interface {
	screen.Shell
	// TypedAhead reports whether the key being handled was typed before work that must be seen had finished.
	TypedAhead() bool
	// Copy sends the top screen's clip to the clipboard.
	Copy()
	// Propose opens or updates the pull request, once the user has seen what that sends.
	Propose()
	Quit()
}

type previewScreen struct {
	screen.Page
	host   Host
	writer Writer

	previewed *review.Review // nil while the preview is being prepared
	preview   Preview
	fault     error
	files     []fileDiff
	parts     []markdown.Document // of the PR body

	showBody  bool
	part      int
	foldsOpen bool
}

// About offers the screen.
func About() screen.About {
	const help = "preview the diff and the PR body, then write both"
	s := new(previewScreen)
	return screen.About{
		Key:       widget.Binding{Keys: "w", Hint: "write", Help: help},
		Reference: widget.Document("In the preview", slices.Concat(s.ownKeys(), s.foldKeys(), s.partKeys())),
	}
}

// Open prepares the preview, and shows it.
func Open(host Host, writer Writer) {
	s := &previewScreen{host: host, writer: writer}
	s.Page = screen.Page{Shell: host, Content: s.content}
	s.prepare(func() {
		host.Push(s)
		host.Say(widget.Caution, unfinished(host.Review()))
	})
}

// unfinished says what a write would leave out, or take without a signature.
func unfinished(r *review.Review) string {
	var sentences []string
	if left := r.Tally().Undecided(); left > 0 {
		sentences = append(sentences, words.Count(left, "undecided row")+" will not be written.")
	}
	unsigned := 0
	for _, m := range r.Models {
		if m.Tally.Changed > 0 && m.SignoffState().Awaited() {
			unsigned++
		}
	}
	if unsigned > 0 {
		sentences = append(sentences, words.Count(unsigned, "unsigned model")+" will be written.")
	}
	return words.Join(" ", sentences...)
}

func (s *previewScreen) ReviewChanged(*review.Review) { s.prepare(func() {}) }

func (s *previewScreen) prepare(then func()) {
	s.previewed = nil
	s.Redraw()
	var preview Preview
	var files []fileDiff
	var parts []markdown.Document
	s.host.Start(screen.Work{
		Label:      "Preparing the preview",
		Rows:       s.host.Review().Tally().Total,
		MustBeSeen: true,
		Run: func() (err error) {
			preview, err = s.writer.Preview()
			files = parseDiff(preview.Diff)
			for _, part := range preview.Body {
				parts = append(parts, markdown.Parse(part))
			}
			return err
		},
		Done: func(err error) {
			s.previewed = s.host.Review()
			s.preview, s.fault = preview, err
			s.files = files
			s.parts = parts
			s.part = widget.Clamp(s.part, 0, len(parts)-1)
			s.Redraw()
			then()
		},
	})
}

// Keys implements screen.Screen.
func (s *previewScreen) Keys() []widget.Binding {
	keys := s.ownKeys()
	if s.showBody && len(s.parts) > 1 {
		keys = append(keys, s.partKeys()...)
	}
	if s.showBody && len(s.parts) > 0 && s.parts[s.part].Folds > 0 {
		keys = append(keys, s.foldKeys()...)
	}
	return append(keys, s.Page.Keys()...)
}

func (s *previewScreen) ownKeys() []widget.Binding {
	otherTab := "PR body"
	if s.showBody {
		otherTab = "diff"
	}
	writing := "write both"
	if len(s.files) == 0 {
		writing = "write PR body"
	}
	return []widget.Binding{
		{Keys: "enter", Hint: writing, Help: "write the baseline files and the PR body", Action: s.write},
		{Keys: "tab", Hint: otherTab, Help: "switch between the diff and the PR body", Action: s.switchTab},
		{Keys: "P", Hint: "send PR", Help: "open or update the PR, once you have seen what is sent", Action: s.propose},
		{Keys: "Y", Hint: "copy PR body", Help: "copy the PR body's markdown to the clipboard", Action: s.copy},
	}
}

func (s *previewScreen) foldKeys() []widget.Binding {
	toggle := func() {
		s.foldsOpen = !s.foldsOpen
		s.Redraw()
	}
	return []widget.Binding{{Keys: "z", Hint: "folds", Help: "open or close the PR body's folds", Action: toggle}}
}

func (s *previewScreen) partKeys() []widget.Binding {
	next := func() {
		s.part = (s.part + 1) % len(s.parts)
		s.Restart()
	}
	return []widget.Binding{{Keys: "n", Hint: "next part", Help: "the next part of a long PR body", Action: next}}
}

func (s *previewScreen) switchTab() {
	s.showBody = !s.showBody
	s.Restart()
}

func (s *previewScreen) propose() { s.host.Propose() }

func (s *previewScreen) copy() {
	if len(s.preview.Body) == 0 {
		s.host.Say(widget.Faint, "There is no PR body to copy.")
		return
	}
	s.host.Copy()
}

// Clip implements screen.Copier. It is one part, since that is what GitHub takes at a time.
func (s *previewScreen) Clip() screen.Clip {
	what := "the PR body"
	if len(s.parts) > 1 {
		what = fmt.Sprintf("part %d of %d of the PR body", s.part+1, len(s.parts))
	}
	return screen.Clip{What: what, Text: func() string { return s.preview.Body[s.part] }}
}

func (s *previewScreen) write() {
	if s.host.TypedAhead() {
		s.host.Say(widget.Caution, "Nothing is written yet: that key came before this preview. Read it; enter writes.")
		return
	}
	if s.fault != nil {
		s.host.Say(widget.Bad, "Nothing is written without a preview. Mend what it says, and open it again.")
		return
	}
	previewed := s.previewed
	var written Written
	s.host.Start(screen.Work{
		Label: "Writing",
		Run: func() (err error) {
			written, err = s.writer.Write(previewed)
			return err
		},
		Done: func(err error) {
			if err != nil {
				s.host.Reload(func() { screen.Fail(s.host, err) })
				return
			}
			s.host.Pop()
			s.host.Push(newWrittenScreen(s.host, written))
		},
	})
}
