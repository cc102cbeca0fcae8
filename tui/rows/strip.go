package rows

import (
	"fmt"

	"plumbline/tui/widget"
)

// modelStrip shows the chosen model and as many of its neighbours as fit, with a count of the rest.
func (s *Screen) modelStrip(area widget.Area) widget.Line {
	const countersWidth = 11
	entries, chosen := s.modelEntries()
	from, to := tabsThatFit(entries, chosen, area.Width-countersWidth)

	var strip widget.Line
	if from > 0 {
		strip = widget.Faint.Of(fmt.Sprintf("‹%d", from))
	}
	area.OnClickBetween(0, strip.Width(), 0, func() { s.stepModel(-1) })
	for i := from; i < to; i++ {
		start := strip.Width()
		strip = widget.Join(strip, widget.Spaces(1), entries[i].tab(i == chosen))
		area.OnClickBetween(start, strip.Width(), 0, func() { s.ShowModel(entries[i].name) })
	}
	area.OnClickBetween(strip.Width(), area.Width, 0, func() { s.stepModel(1) })

	end := widget.Accent.Of("tab ")
	if to < len(entries) {
		end = widget.Join(widget.Faint.Of(fmt.Sprintf("%d› ", len(entries)-to)), end)
	}
	return widget.Spread(strip, end, area.Width)
}

// tabsThatFit leaves out the entries furthest from the chosen one, until the rest fit.
func tabsThatFit(entries []modelEntry, chosen, width int) (from, to int) {
	needs := func(index int) int { return entries[index].tab(index == chosen).Width() + 1 }
	room := width + 1
	for i := range entries {
		room -= needs(i)
	}
	for to = len(entries); room < 0 && to-from > 1; {
		if chosen-from >= to-1-chosen {
			room += needs(from)
			from++
		} else {
			to--
			room += needs(to)
		}
	}
	return from, to
}

func (e modelEntry) tab(chosen bool) widget.Line {
	room := 20
	if chosen {
		room = 40
	}
	space := widget.Spaces(1)
	l := widget.Join(widget.Pointer(chosen), widget.Highlighted(e.labelIn(room), chosen, 0), e.progress, space)
	if e.mark != nil {
		l = widget.Join(l, e.mark, space)
	}
	return l
}
