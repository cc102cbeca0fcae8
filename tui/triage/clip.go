package triage

import (
	"slices"

	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Clip implements screen.Copier. It is every incident, and then every series of the chosen one.
func (s *triageScreen) Clip() screen.Clip {
	whole := *s // drawing scrolls
	series := s.series()
	area := widget.Area{Width: screen.ClipWidth, Height: len(series) + 1}
	text := func() string {
		return screen.PlainText(slices.Concat(
			whole.incidentLines(area, whole.entries()),
			[]widget.Line{nil},
			whole.seriesLines(series, area),
		))
	}
	return screen.Clip{What: "the incidents and their series", Rows: len(series), Text: text}
}
