package shell

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/model/words"
	"plumbline/tui/widget"
)

// The smallest terminal that shows a screen.
const (
	LeastWidth  = 60
	LeastHeight = 14
)

// linesAroundBody are the header, the message and the footer.
const linesAroundBody = 3

// display is what the terminal shows, beside the screens.
type display struct {
	theme         *widget.Theme
	width, height int
	message       string
	messageStyle  widget.Style
	diskFault     string // shown for as long as the review on disk cannot be read

	frame   []widget.Line
	drawn   Screen // the top one, in that frame
	clicks  widget.Clicks
	undrawn bool // something has happened since
}

// Say shows a message until the next key.
func (s *Shell) Say(look widget.Style, message string) { s.messageStyle, s.message = look, message }

// Saying is Say, for a task to return.
func (s *Shell) Saying(look widget.Style, message string) func() {
	return func() { s.Say(look, message) }
}

// Said is the message that shows.
func (s *Shell) Said() string { return s.message }

// Titled is a header with the name of a command, and a remark.
func (s *Shell) Titled(command, remark string, width int) widget.Line {
	return widget.Spread(widget.Keyed(" plumbline "+command+" ", widget.Plain, remark), s.Skipped(), width)
}

// Skipped is the header's reminder of the files that could not be read; nil if there are none.
func (s *Shell) Skipped() widget.Line {
	if files := s.Review.SkippedFiles(); files > 0 {
		return widget.Caution.Of("⚠ " + words.Count(files, "file") + " skipped  ")
	}
	return nil
}

// Frame is the lines that were last drawn. None is cut: one that is too wide is a fault of the screen that drew it.
func (s *Shell) Frame() []widget.Line { return s.frame }

// Render is the frame as the terminal gets it.
func (s *Shell) Render() string {
	lines := make([]widget.Line, len(s.frame))
	for i, line := range s.frame {
		lines[i] = line.Left(s.width)
	}
	if last := len(lines) - 1; s.workNotice() == marked && !s.tooSmall() && last > 0 {
		lines[last] = widget.Join(widget.Faint.Of("⋯"), lines[last][1:]).Left(s.width)
	}
	return s.theme.Render(lines)
}

// tooSmall reports whether a notice stands in for the screen. It also holds until the size is known.
func (s *Shell) tooSmall() bool { return s.width < LeastWidth || s.height < LeastHeight }

func (s *Shell) draw() {
	s.clicks, s.undrawn = nil, false
	switch {
	case s.tooSmall():
		const notice = "plumbline needs at least %d×%d, and is best at 80×24 or more. q quits."
		s.frame = widget.Block(widget.Plain.Wrap(fmt.Sprintf(notice, LeastWidth, LeastHeight), s.width), 0, s.height)
	case len(s.stack) > 0:
		s.drawScreen()
	case s.workNotice() == labelled: // a quick start shows no progress
		const barWidth = 48
		s.frame = widget.Block([]widget.Line{widget.Lead.Of(" plumbline")}, 0, s.height)
		copy(s.frame[s.height/2-2:], widget.Indent(s.progressLines(barWidth), (s.width-barWidth)/2))
		s.frame[s.height-1] = widget.Footer([]widget.Binding{{Keys: "q", Hint: "cancel"}}, s.width)
	}
}

func (s *Shell) drawScreen() {
	keys := s.keys()
	message := s.messageStyle.Wrap(s.message, s.width-2)
	switch {
	case s.workNotice() == labelled && s.IsStoppable():
		const barWidth = 16
		keys = []widget.Binding{{Keys: "q", Hint: "stop"}}
		parts := append(s.progressLines(barWidth), widget.Faint.Of("esc cancels"))
		message = []widget.Line{widget.Fitting(s.width-2, widget.Spaces(2), parts...)}
	case s.workNotice() == labelled:
		message = widget.Accent.Wrap(s.running.Label+"…", s.width-2)
	case s.diskFault != "":
		message = widget.Bad.Wrap(s.diskFault, s.width-2)
	}
	s.drawn = s.top()
	body := widget.NewArea(s.width, s.height, &s.clicks).Below(1).Top(s.height - linesAroundBody)
	s.frame = slices.Concat(
		[]widget.Line{s.Header(s.width)},
		widget.Block(s.drawn.View(body), 0, body.Height),
		[]widget.Line{nil, widget.Footer(keys, s.width)},
	)
	// A long message grows upwards, over the body, so that nothing else moves.
	message = message[:min(len(message), body.Height/2)]
	copy(s.frame[s.height-1-len(message):], widget.Indent(message, 1))
}

func (s *Shell) progressLines(barWidth int) []widget.Line {
	progress := *s.progress.Load()
	if s.running.stopped {
		progress = Progress{Label: "Stopping"}
	}
	lines := []widget.Line{widget.Bold.Of(cmp.Or(progress.Label, s.running.Label) + "…")}
	if progress.Files == nil {
		return lines
	}
	if done, total := progress.Files(); total > 0 {
		count := fmt.Sprintf("%d of %d files", min(done, total), total)
		lines = append(lines, widget.ProgressBar(int(done), int(total), barWidth), widget.Plain.Of(count))
	}
	return lines
}
