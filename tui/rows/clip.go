package rows

import (
	"maps"

	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Clip implements screen.Copier. It is every listed row, not only those in view.
func (s *Screen) Clip() screen.Clip {
	whole := *s // drawing scrolls
	whole.paneHidden = true
	whole.workloads = maps.Clone(s.workloads)
	const mostLinesForARow, linesAbove = 3, 4
	area := widget.Area{Width: screen.ClipWidth, Height: mostLinesForARow*len(s.listed) + linesAbove}
	return screen.Clip{
		What: "the table of " + words.Count(len(s.listed), "row"),
		Rows: len(s.listed),
		Text: func() string { return screen.PlainText(whole.listAndPane(area)) },
	}
}
