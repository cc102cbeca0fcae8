// Package preview is the screen that shows the diff and the PR body, and then writes them.
package preview

import (
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Preview is what Write would write.
type Preview struct {
	Diff           string
	Body           []string
	Numbers, Files int
	// Cautions are what the user should know before writing, such as a workload that changed since it was measured.
	Cautions []string
}

// Writer is the part of the backend that the screen uses.
type Writer interface {
	Preview() (Preview, error)
	// Write edits the baseline files and writes the PR body, unless the review is no longer
	// the one previewed. It says what it did.
	Write(previewed *review.Review) ([]string, error)
}

// Host is what the screen needs from the shell.
type Host interface {
	screen.Shell
	screen.Worker
	// TypedAhead reports whether the key being handled was typed before work that must be seen had finished.
	TypedAhead() bool
	// Reload looks at the disk, and calls then once the screen shows what is there.
	Reload(then func())
	Quit()
}

type previewScreen struct {
	screen.Page
	host   Host
	writer Writer

	previewed *review.Review // nil while the preview is being prepared
	preview   Preview
	fault     error
	showBody  bool
}

// About offers the screen.
func About() screen.About {
	const help = "preview the JSON diff and the PR body, then write both"
	return screen.About{
		Key:       widget.Binding{Keys: "w", Hint: "write", Help: help},
		Reference: widget.Document("In the preview", new(previewScreen).ownKeys()),
	}
}

// Open prepares the preview, and shows it.
func Open(host Host, writer Writer) {
	s := &previewScreen{host: host, writer: writer}
	s.Page = screen.Page{Shell: host, Content: s.content, OwnKeys: s.ownKeys()}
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
	s.host.Start(screen.Work{
		Label:      "Preparing the preview",
		Rows:       s.host.Review().Tally().Total,
		MustBeSeen: true,
		Run: func() (err error) {
			preview, err = s.writer.Preview()
			return err
		},
		Done: func(err error) {
			s.previewed = s.host.Review()
			s.preview, s.fault = preview, err
			s.Redraw()
			then()
		},
	})
}

func (s *previewScreen) ownKeys() []widget.Binding {
	return []widget.Binding{
		{Keys: "enter w y", Hint: "write both", Help: "write the baseline files and the PR body", Action: s.write},
		{
			Keys: "tab left right h l", Hint: "diff or PR body", Action: s.switchTab,
			Help: "switch between the diff and the PR body",
		},
	}
}

func (s *previewScreen) switchTab() {
	s.showBody = !s.showBody
	s.Restart()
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
	var written []string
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
			s.showWritten(written)
		},
	})
}

func (s *previewScreen) showWritten(written []string) {
	const next = "Commit the baseline files and the review's folder; `gh pr create --body-file` takes the PR body."
	page := screen.NewTextPage(s.host, "Written", append(written, "", next))
	page.OwnKeys = []widget.Binding{{Keys: "q", Hint: "quit", Action: s.host.Quit}}
	s.host.Pop()
	s.host.Push(page)
}
