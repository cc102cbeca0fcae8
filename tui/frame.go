package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

const leastWidth, leastHeight = 60, 14

// linesAroundBody are the header, the message and the footer.
const linesAroundBody = 3

// tooSmall reports whether a notice stands in for the screen. It also holds until the size is known.
func (a *app) tooSmall() bool { return a.width < leastWidth || a.height < leastHeight }

func (a *app) redraw() { a.lastFrame = "" }

// View implements tea.Model.
func (a *app) View() string {
	if a.lastFrame == "" {
		a.lastFrame = render(a.theme, a.frame(), a.width)
		a.undrawn = false
	}
	if a.workNotice() != marked || a.tooSmall() {
		return a.lastFrame
	}
	footer := strings.LastIndexByte(a.lastFrame, '\n') + 1
	mark := a.theme.Render([]widget.Line{widget.Faint.Of("⋯")})
	return a.lastFrame[:footer] + mark + ansi.TruncateLeft(a.lastFrame[footer:], 1, "")
}

// render makes every line exactly as wide as the terminal.
func render(theme *widget.Theme, lines []widget.Line, width int) string {
	for i, l := range lines {
		lines[i] = l.Left(width)
	}
	return theme.Render(lines)
}

// frame lays out the header, the top screen, the message and the footer. It cuts no line.
func (a *app) frame() []widget.Line {
	a.clicks = nil
	if a.tooSmall() {
		const notice = "plumbline needs at least %d×%d, and is best at 80×24 or more. q quits."
		return widget.Block(widget.Plain.Wrap(fmt.Sprintf(notice, leastWidth, leastHeight), a.width), a.width, a.height)
	}
	body := widget.NewArea(a.width, a.height, &a.clicks).Below(1).Top(a.height - linesAroundBody)
	lines := slices.Concat(
		[]widget.Line{a.header()},
		widget.Block(a.top().View(body), body.Width, body.Height),
		[]widget.Line{nil, widget.Footer(a.top().Keys(), a.width)},
	)
	// A long message grows upwards, over the body, so that nothing else moves.
	message := a.messageLines()
	message = message[:min(len(message), body.Height/2)]
	copy(lines[len(lines)-1-len(message):], message)
	return lines
}

func (a *app) messageLines() []widget.Line {
	wrapped := func(look widget.Style, text string) []widget.Line {
		return widget.Indent(look.Wrap(text, a.width-2), 1)
	}
	if a.workNotice() == labelled && a.work.running.Cancel != nil && !a.work.running.ShowsItself {
		return []widget.Line{a.progress().line(a.width)}
	}
	if a.workNotice() == labelled {
		return wrapped(widget.Accent, a.work.running.Label+"…")
	}
	if a.diskFault != "" {
		return wrapped(widget.Bad, a.diskFault)
	}
	if liner, hasLine := a.top().(screen.InputLiner); hasLine {
		if l := liner.InputLine(a.width); l != nil {
			return []widget.Line{l}
		}
	}
	return wrapped(a.messageStyle, a.message)
}
