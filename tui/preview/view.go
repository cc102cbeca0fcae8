package preview

import (
	"slices"
	"strings"

	"plumbline/model/words"
	"plumbline/tui/widget"
)

// mostPinned leaves some of the diff in sight on the smallest terminal.
const mostPinned = 6

const cautionStyle = widget.Caution | widget.Bold

// View keeps the cautions under the title, whichever tab shows and however far it is scrolled.
// If they are too long for that, the text that scrolls has them whole.
func (s *screen) View(area widget.Area) []widget.Line {
	diff := "Diff: " + words.Count(s.Numbers, "number") + " in " + words.Count(s.Files, "file")
	s.Title = widget.Join(tab(diff, !s.showBody), widget.Spaces(1), tab(s.bodyName(), s.showBody))
	pinned := s.cautionLines(area.Width - 2)
	if len(pinned) > mostPinned {
		count := words.Count(len(s.Cautions), "caution")
		pinned = cautionStyle.Wrap("⚠ "+count+" to read before you write, at the top of this text.", area.Width-2)
	}
	if len(pinned) > 0 {
		pinned = append(widget.Indent(pinned, 1), widget.Rule(nil, nil, area.Width))
	}
	return slices.Insert(s.Page.View(area.Below(len(pinned))), 1, pinned...)
}

func (s *screen) cautionLines(width int) []widget.Line {
	var lines []widget.Line
	for _, caution := range s.Cautions {
		lines = append(lines, widget.Hang(cautionStyle.Of("⚠ "), cautionStyle.Wrap(caution, width-2))...)
	}
	return lines
}

func tab(text string, chosen bool) widget.Line {
	if chosen {
		return (widget.Bold | widget.Inverse).Of("▸" + text + " ")
	}
	return widget.Plain.Of(" " + text + " ")
}

func (s *screen) content(width, _ int) (lines []widget.Line) {
	const nothingToEdit = "The baseline files already hold what is decided; only the PR body will be written."
	if cautions := s.cautionLines(width); len(cautions) > mostPinned {
		lines = slices.Concat(cautions, []widget.Line{nil})
	}
	switch {
	case s.fault != nil:
		return append(lines, widget.Paragraphs(strings.Split(widget.Sentence(s.fault), "\n"), width)...)
	case s.showBody && len(s.parts) > 0:
		return append(lines, s.parts[s.part].Lines(width, s.foldsOpen)...)
	case len(s.files) == 0:
		return append(lines, widget.Plain.Wrap(nothingToEdit, width)...)
	}
	return append(lines, diffLines(s.files, width)...)
}
