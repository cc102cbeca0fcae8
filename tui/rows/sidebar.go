package rows

import (
	"fmt"

	"plumbline/model/review"
	"plumbline/tui/widget"
)

// modelEntry is one item of the sidebar or, on a narrow screen, of the strip.
type modelEntry struct {
	name           string // "" for all models
	label          string
	style          widget.Style
	mark, progress widget.Line
}

func (e modelEntry) labelIn(width int) widget.Line {
	label := e.label
	if widget.TextWidth(label) > width {
		label = widget.WithoutPublisher(label)
	}
	return e.style.Of(widget.Elide(label, width))
}

func (s *Screen) modelEntries() (entries []modelEntry, chosen int) {
	r := s.host.Review()
	all := r.Tally()
	progress := widget.Faint.Of(fmt.Sprintf("%d/%d", all.Decided, all.Total))
	entries = []modelEntry{{label: "All models", progress: progress}}
	for _, m := range r.Models {
		entry := modelEntry{name: m.Name, label: m.Name, mark: signoffMark(m), progress: widget.Progress(m)}
		if s.isMine(m) {
			entry.style = widget.Bold
		}
		if m.Name == s.model {
			chosen = len(entries)
		}
		entries = append(entries, entry)
	}
	return entries, chosen
}

func signoffMark(m *review.ModelReview) widget.Line {
	switch m.SignoffState() {
	case review.Signed:
		return widget.Good.Of("✓")
	case review.Skipped:
		return widget.Faint.Of("–")
	case review.Stale:
		return widget.Caution.Of("↻")
	}
	return nil
}

func (s *Screen) modelSidebar(area widget.Area, mostWidth int) []widget.Line {
	const besideLabel = 13
	entries, chosen := s.modelEntries()
	width := 0
	for _, entry := range entries {
		width = max(width, widget.TextWidth(entry.label)+besideLabel)
	}
	width = min(width, mostWidth)
	lines := []widget.Line{widget.Faint.Of(" MODELS")}
	from, to := s.sidebar.Visible(chosen, len(entries), area.Height-1)
	for i := from; i < to; i++ {
		entry := entries[i]
		area.OnClickBetween(0, width, len(lines), func() { s.ShowModel(entry.name) })
		label := entry.labelIn(width - 5 - entry.progress.Width())
		left := widget.Join(widget.Pointer(i == chosen), entry.mark.Pad(2), label)
		l := widget.Spread(left, widget.Join(entry.progress, widget.Spaces(1)), width)
		lines = append(lines, widget.Highlighted(l, i == chosen, width))
	}
	return widget.Block(lines, width, area.Height)
}
