// Package preview is the screen that shows the diff and the PR body, and then writes them.
package preview

import (
	"context"
	"fmt"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/markdown"
	"plumbline/tui/share"
	"plumbline/tui/shell"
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

// Backend is what the screen needs.
type Backend interface {
	share.Backend
	Preview() (Preview, error)
	// Write edits the baseline files and writes the PR body, unless the review is no longer the one previewed.
	Write(ctx context.Context, previewed *review.Review) (Written, error)
}

type screen struct {
	*shell.Shell
	shell.Page
	backend Backend
	prepared

	showBody  bool
	part      int
	foldsOpen bool
}

// prepared is a preview that is ready to draw.
type prepared struct {
	Preview
	of    *review.Review
	fault error
	files []fileDiff
	parts []markdown.Document // of the PR body
}

// Reference documents the screen's keys.
var Reference = widget.Document("In the preview", new(screen).ownKeys())

// Open prepares the preview, and shows it.
func Open(sh *shell.Shell, backend Backend) {
	s := &screen{Shell: sh, backend: backend}
	s.Content = s.content
	s.prepare(func() {
		s.Push(s)
		s.Say(widget.Caution, unfinished(s.Review))
	})
}

// unfinished says what a write would leave out, or take without a signature.
func unfinished(r *review.Review) (said string) {
	if left := r.Tally().Undecided(); left > 0 {
		said = words.Count(left, "undecided row") + " will not be written."
	}
	unsigned := model.Where(r.Models, func(m *review.ModelReview) bool {
		return m.Tally.Changed > 0 && m.SignoffState().Awaited()
	})
	if len(unsigned) > 0 {
		said = words.Join(" ", said, words.Count(len(unsigned), "unsigned model")+" will be written.")
	}
	return said
}

func (s *screen) ReviewChanged(*review.Review) { s.prepare(func() {}) }

func (s *screen) prepare(then func()) {
	next := prepared{of: s.Review}
	work := shell.Work{Label: "Preparing the preview", Rows: s.Review.Tally().Total}
	s.Start(work, func(context.Context) (func(), error) {
		next.Preview, next.fault = s.backend.Preview()
		next.files = parseDiff(next.Diff)
		for _, part := range next.Body {
			next.parts = append(next.parts, markdown.Parse(part))
		}
		return func() {
			s.prepared, s.part = next, widget.Clamp(s.part, 0, len(next.parts)-1)
			s.Redraw()
			s.MarkTypedAhead()
			then()
		}, nil
	})
}

func (s *screen) Keys() []widget.Binding { return append(s.ownKeys(), s.Page.Keys()...) }

func (s *screen) ownKeys() []widget.Binding {
	writing := words.IfElse(len(s.files) == 0, "write PR body", "write both")
	otherTab := words.IfElse(s.showBody, "diff", "PR body")
	folds := words.If(s.showBody && len(s.parts) > 0 && s.parts[s.part].Folds > 0, "folds")
	nextPart := words.If(s.showBody && len(s.parts) > 1, "next part")
	propose := func() { share.Propose(s.Shell, s.backend) }
	return []widget.Binding{
		{Keys: "enter", Hint: writing, Help: "write the baseline files and the PR body", Action: s.write},
		{Keys: "tab", Hint: otherTab, Help: "switch between the diff and the PR body", Action: s.switchTab},
		{Keys: "P", Hint: "send PR", Help: "open or update the PR, once you have seen what is sent", Action: propose},
		{Keys: "Y", Hint: "copy PR body", Help: "copy the PR body's markdown to the clipboard", Action: s.copy},
		{Keys: "n", Hint: nextPart, Help: "the next part of a long PR body", Action: s.turnPart},
		{Keys: "z", Hint: folds, Help: "open or close the PR body's folds", Action: s.toggleFolds},
	}
}

func (s *screen) switchTab() {
	s.showBody = !s.showBody
	s.Restart()
}

func (s *screen) toggleFolds() {
	s.foldsOpen = !s.foldsOpen
	s.Redraw()
}

func (s *screen) turnPart() {
	if s.showBody && len(s.parts) > 1 {
		s.part = (s.part + 1) % len(s.parts)
		s.Restart()
	}
}

func (s *screen) copy() {
	if len(s.Body) == 0 {
		s.Say(widget.Faint, "There is no PR body to copy.")
		return
	}
	s.Copy()
}

// Clip implements shell.Copier. It is one part, since that is what GitHub takes at a time.
func (s *screen) Clip() (string, func() string) {
	return "the " + s.bodyName(), func() string { return s.Body[s.part] }
}

func (s *screen) bodyName() string {
	if len(s.parts) > 1 {
		return fmt.Sprintf("PR body, part %d of %d", s.part+1, len(s.parts))
	}
	return "PR body"
}

func (s *screen) write() {
	switch {
	case s.TypedAhead():
		s.Say(widget.Caution, "Nothing is written yet: that key came before this preview. Read it; enter writes.")
	case s.fault != nil:
		s.Say(widget.Bad, "Nothing is written without a preview. Mend what it says, and open it again.")
	default:
		s.Start(shell.Work{Label: "Writing"}, func(ctx context.Context) (func(), error) {
			written, err := s.backend.Write(ctx, s.of)
			return func() { written.show(s.Shell) }, err
		})
	}
}
