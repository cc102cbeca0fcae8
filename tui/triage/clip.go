package triage

import (
	"slices"

	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// clipTables is every entry, and then every series of the chosen one.
func (l *lists) clipTables() screen.Clip {
	e := l.entry()
	if e == nil {
		return screen.Clip{What: "this page", Text: func() string { return nothingToList + "\n" }}
	}
	whole := *l // drawing scrolls
	text := func() string {
		return screen.PlainText(slices.Concat(
			whole.entryLines(widget.Area{Width: screen.ClipWidth, Height: len(l.board.entries) + 1}),
			[]widget.Line{nil},
			whole.seriesLines(e, widget.Area{Width: screen.ClipWidth, Height: 2*len(e.series) + 1}),
		))
	}
	return screen.Clip{What: "the incidents and their series", Rows: len(e.series), Text: text}
}
