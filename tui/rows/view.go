package rows

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/details"
	"plumbline/tui/widget"
)

// sidebarFrom is the width from which the models stand beside the rows, not above them.
const sidebarFrom = 112

// View implements shell.Screen.
func (s *Screen) View(area widget.Area) []widget.Line {
	if area.Height < 3 {
		return nil
	}
	if area.Width < sidebarFrom {
		return append([]widget.Line{s.modelStrip(area)}, s.listAndPane(area.Below(1))...)
	}
	sidebar := s.modelSidebar(area.Left(min(36, area.Width-sidebarFrom+26)))
	rest := area.RightOf(sidebar[0].Width() + 1)
	return widget.Beside(widget.Faint.Of("│"), sidebar, widget.Block(s.listAndPane(rest), rest.Width, rest.Height))
}

func (s *Screen) listAndPane(area widget.Area) []widget.Line {
	const paneFrom, leastPane = 17, 9
	width, height := area.Width, area.Height
	footnotes := s.footnotes(width)
	var pane []widget.Line
	if row := s.Current(); row != nil && !s.paneHidden && height >= paneFrom {
		// The pane takes what a short list leaves under the title and above a blank line, within limits.
		left := height - 2 - s.list.Height(width) - len(footnotes)
		least := widget.Clamp(height*2/5, leastPane, 17)
		pane = details.Pane(s.Review, row, width, widget.Clamp(left, least, height*2/3))
	}
	room := area.Top(height - len(pane)).Below(1)
	list := s.list.View(room, footnotes...)
	if len(s.list.Rows)+len(footnotes) == 0 {
		why := "This model has results but no baselines. + adds one."
		if s.filter.narrows() {
			why = "No row matches here. esc clears the filter; * looks in all models."
		}
		list = append(list, nil, widget.Faint.Of("   "+why).Cut(width))
	}
	return slices.Concat([]widget.Line{s.titleLine(width)}, widget.Block(list, width, room.Height), pane)
}

func (s *Screen) footnotes(width int) (all []widget.Footnote) {
	if s.folded != (newsCounts{}) {
		counts := words.Join(", ",
			words.Nonzero(s.folded[model.Unchanged], "unchanged"),
			words.Nonzero(s.folded[model.Unmeasured], "that cannot be judged"),
		)
		line := widget.Join(widget.Faint.Of(" ⋯ "+counts+"; "), widget.Keyed("z", widget.Faint, "shows them"))
		all = append(all, widget.Footnote{Line: line, Click: s.toggleFold})
	}
	if names := s.unadopted(); !s.filter.narrows() && len(names) > 0 {
		listed := widget.Elide(words.Some(names, 3, ", "), width-len(" o No baseline yet for ; + adopts"))
		lead := widget.Plain.Of(" ○ No baseline yet for " + listed + "; ")
		line := widget.Join(lead, widget.Keyed("+", widget.Faint, "adopts"))
		all = append(all, widget.Footnote{Line: line, Click: s.promptAdd})
	}
	return all
}

// titleLine names what is listed. It ends with how that is filtered and ordered, or else with the counts of its news.
func (s *Screen) titleLine(width int) widget.Line {
	title := widget.Bold.Of(" All models")
	if m := s.Model(s.model); m != nil {
		about := strings.Join(m.Owners, " ")
		if m.SignoffState() != review.Pending && m.SignoffState() != review.NotNeeded {
			about = explain.SignoffStory(m)
		}
		title = widget.Join(widget.Bold.Of(" "+m.Name), widget.Faint.Of("  "+about))
	}
	choices := s.filter.name
	if s.filter.text != "" {
		choices = words.Join(" · ", choices, "/"+s.filter.text)
	}
	if s.order != model.ByNeed {
		choices = words.Join(" · ", choices, "by "+string(s.order))
	}
	if choices == "" {
		return widget.Spread(title, s.workloads[s.model].all.inWords(width-min(title.Width(), width/3)-1), width)
	}
	end := widget.Lead.Of(" " + widget.Elide(choices, width/2) + " ")
	if s.filter.narrows() {
		end = widget.Join(end, widget.Faint.Of("· "+words.Count(len(s.list.Rows), "row")+" listed; esc clears "))
	}
	return widget.Spread(title, end, width)
}

// Clip implements shell.Copier. It is every listed row, not only those in view.
func (s *Screen) Clip() (string, func() string) {
	return "the table of " + words.Count(len(s.list.Rows), "row"), func() string {
		return widget.PlainText(append([]widget.Line{s.titleLine(widget.ClipWidth)}, s.list.Whole()...))
	}
}
