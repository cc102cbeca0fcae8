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

// tabsThatFit widens the range around the chosen entry, to the right and the left in turn.
func tabsThatFit(entries []modelEntry, chosen, width int) (from, to int) {
	room := width - entries[chosen].tab(true).Width()
	take := func(index int) bool {
		if index < 0 || index >= len(entries) {
			return false
		}
		needed := entries[index].tab(false).Width() + 1
		if needed > room {
			return false
		}
		room -= needed
		return true
	}
	from, to = chosen, chosen+1
	for {
		before := to - from
		if take(to) {
			to++
		}
		if take(from - 1) {
			from--
		}
		if to-from == before {
			return from, to
		}
	}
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
