package rows

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/details"
	"plumbline/tui/widget"
)

// sidebarFrom is the width from which the models stand beside the rows, not above them.
const sidebarFrom = 112

// View implements screen.Screen.
func (s *Screen) View(area widget.Area) []widget.Line {
	if area.Height < 3 {
		return nil
	}
	if area.Width < sidebarFrom {
		strip := s.modelStrip(area)
		return append([]widget.Line{strip}, s.listAndPane(area.Below(1), s.describe() != "")...)
	}
	sidebar := s.modelSidebar(area, min(34, area.Width-sidebarFrom+26))
	rest := area.RightOf(sidebar[0].Width() + 1)
	main := widget.Block(s.listAndPane(rest, true), rest.Width, rest.Height)
	return widget.Beside(widget.Faint.Of("│"), sidebar, main)
}

func (s *Screen) listAndPane(area widget.Area, titled bool) []widget.Line {
	const paneFrom = 17
	width, height := area.Width, area.Height
	layout := s.measures.table().Fit(nil, width)
	var title, pane []widget.Line
	if titled {
		title = []widget.Line{s.titleLine(width)}
	}
	if row := s.Current(); row != nil && !s.paneHidden && height >= paneFrom {
		// The pane takes what a short list leaves, within limits.
		left := height - len(title) - 2 - s.measures.lines(layout)
		least := widget.Clamp(height*2/5, 8, 17)
		most := widget.Clamp(height*3/5, 8, 26)
		pane = details.Pane(s.host.Review(), row, width, widget.Clamp(left, least, most))
	}
	list := area.Top(height - len(pane)).Below(len(title))
	return slices.Concat(title, widget.Block(s.list(list, layout), width, list.Height), pane)
}

func (s *Screen) titleLine(width int) widget.Line {
	title := widget.Bold.Of(" All models")
	tally := s.host.Review().Tally()
	signoff := ""
	if m := s.host.Model(s.model); m != nil {
		title = widget.Join(widget.Bold.Of(" "+m.Name), widget.Faint.Of("  "+strings.Join(m.Owners, " ")))
		tally = m.Tally
		if m.SignoffState() != review.Pending {
			signoff = widget.Elide(explain.SignoffStory(m), width/3)
		}
	}
	decided := fmt.Sprintf("%d of %d decided ", tally.Decided, tally.Total)
	progress := widget.Plain.Of(words.Join(" · ", signoff, decided))
	if s.describe() == "" {
		return widget.Spread(title, progress, width)
	}
	filters := (widget.Bold | widget.Accent).Of(widget.Elide(s.describe(), width/2))
	if s.narrowed() {
		listed := " · " + words.Count(len(s.listed), "row") + " listed; esc clears"
		filters = widget.Join(filters, widget.Faint.Of(listed))
	}
	if title.Width()+filters.Width()+progress.Width()+4 > width {
		return widget.Join(widget.Spaces(1), filters).Left(width)
	}
	return widget.Spread(widget.Join(title, widget.Spaces(3), filters), progress, width)
}
