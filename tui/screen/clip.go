package screen

import (
	"strings"

	"plumbline/tui/widget"
)

// Copier is a screen that has something better for the clipboard than the text that it shows.
type Copier interface{ Clip() Clip }

// Clip is what the copy key takes.
type Clip struct {
	What string // such as "the table"
	Rows int    // as in Work
	// Text is called off the event loop, while no key is handled. It must change no screen.
	Text func() string
}

// ClipWidth is room enough for any table to show all its columns.
const ClipWidth = 220

// PlainText is lines without their styles, or the blanks at their ends.
func PlainText(lines []widget.Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return strings.TrimRight(text.String(), "\n") + "\n"
}
