package rows

import (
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
		return append([]widget.Line{strip}, s.listAndPane(area.Below(1))...)
	}
	sidebar := s.modelSidebar(area, min(36, area.Width-sidebarFrom+26))
	rest := area.RightOf(sidebar[0].Width() + 1)
	main := widget.Block(s.listAndPane(rest), rest.Width, rest.Height)
	return widget.Beside(widget.Faint.Of("│"), sidebar, main)
}

func (s *Screen) listAndPane(area widget.Area) []widget.Line {
	const paneFrom, leastPane, titleAndHeadings = 17, 9, 2
	width, height := area.Width, area.Height
	layout := s.measures.table(width).Fit(nil, width)
	lines := s.listLines(layout)
	var pane []widget.Line
	if row := s.Current(); row != nil && !s.paneHidden && height >= paneFrom {
		// The pane takes what a short list leaves, within limits.
		left := height - titleAndHeadings - len(lines) - 1
		least := widget.Clamp(height*2/5, leastPane, 17)
		most := max(leastPane, height*2/3)
		pane = details.Pane(s.host.Review(), row, width, widget.Clamp(left, least, most))
	}
	list := area.Top(height - len(pane)).Below(1)
	table := widget.Block(s.list(list, layout, lines), width, list.Height)
	return slices.Concat([]widget.Line{s.titleLine(width)}, table, pane)
}

// titleLine names what is listed, and counts its news.
func (s *Screen) titleLine(width int) widget.Line {
	title := widget.Bold.Of(" All models")
	counts := s.wholeWorkload().all
	if m := s.host.Model(s.model); m != nil {
		about := strings.Join(m.Owners, " ")
		if m.SignoffState() != review.Pending && m.SignoffState() != review.NotNeeded {
			about = explain.SignoffStory(m)
		}
		title = widget.Join(widget.Bold.Of(" "+m.Name), widget.Faint.Of("  "+about))
		counts = s.workloadOf(m).all
	}
	if s.describe() == "" {
		return widget.Spread(title, counts.inWords(width-min(title.Width(), width/3)-1), width)
	}
	filters := (widget.Bold | widget.Accent).Of(widget.Elide(s.describe(), width/2))
	if s.narrowed() {
		listed := " · " + words.Count(len(s.listed), "row") + " listed; esc clears"
		filters = widget.Join(filters, widget.Faint.Of(listed))
	}
	return widget.Spread(title, widget.Join(widget.Spaces(1), filters, widget.Spaces(1)), width)
}
