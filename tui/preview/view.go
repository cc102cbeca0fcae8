package preview

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/words"
	"plumbline/tui/widget"
)

// View keeps the cautions under the title, whichever tab shows and however far it is scrolled.
func (s *previewScreen) View(area widget.Area) []widget.Line {
	if s.previewed == nil {
		return []widget.Line{widget.Rule(widget.Bold.Of("Preview"), nil, area.Width)}
	}
	s.Title = s.tabs()
	pinned := s.pinnedCautions(area.Width)
	page := s.Page.View(area.Below(len(pinned)))
	return slices.Insert(page, 1, pinned...)
}

// mostPinned leaves some of the diff in sight on the smallest terminal.
const mostPinned = 6

const cautionStyle = widget.Caution | widget.Bold

// pinnedCautions ends with a rule. If the cautions are too long to pin, the text that scrolls has them whole.
func (s *previewScreen) pinnedCautions(width int) []widget.Line {
	lines := s.cautionLines(width - 2)
	if len(lines) == 0 {
		return nil
	}
	if len(lines) > mostPinned {
		count := words.Count(len(s.preview.Cautions), "caution")
		lines = cautionStyle.Wrap("⚠ "+count+" to read before you write, at the top of this text.", width-2)
	}
	return append(widget.Indent(lines, 1), widget.Rule(nil, nil, width))
}

func (s *previewScreen) cautionLines(width int) []widget.Line {
	var lines []widget.Line
	for _, caution := range s.preview.Cautions {
		lines = append(lines, widget.Hang(cautionStyle.Of("⚠ "), cautionStyle.Wrap(caution, width-2))...)
	}
	return lines
}

func (s *previewScreen) tabs() widget.Line {
	diff := "Diff: " + words.Count(s.preview.Numbers, "number") + " in " + words.Count(s.preview.Files, "file")
	body := "PR body"
	if parts := len(s.preview.Body); parts > 1 {
		body += fmt.Sprintf(": part %d of %d", s.part+1, parts)
	}
	return widget.Join(tab(diff, !s.showBody), widget.Spaces(1), tab(body, s.showBody))
}

func tab(text string, chosen bool) widget.Line {
	if chosen {
		return (widget.Bold | widget.Inverse).Of("▸" + text + " ")
	}
	return widget.Plain.Of(" " + text + " ")
}

func (s *previewScreen) content(width, _ int) []widget.Line {
	if cautions := s.cautionLines(width); len(cautions) > mostPinned {
		return slices.Concat(cautions, []widget.Line{nil}, s.tabText(width))
	}
	return s.tabText(width)
}

func (s *previewScreen) tabText(width int) []widget.Line {
	const nothingToEdit = "The baseline files already hold what is decided; only the PR body will be written."
	switch {
	case s.fault != nil:
		return widget.Paragraphs(strings.Split(widget.Sentence(s.fault), "\n"), width)
	case s.showBody && len(s.parts) > 0:
		return s.parts[s.part].Lines(width, s.foldsOpen)
	case len(s.files) == 0:
		return widget.Plain.Wrap(nothingToEdit, width)
	}
	return diffLines(s.files, width)
}
