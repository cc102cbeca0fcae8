package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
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
		label = explain.ShortModel(label)
	}
	return e.style.Of(widget.Elide(label, width))
}

func (s *Screen) modelEntries() (entries []modelEntry, chosen int) {
	r := s.host.Review()
	entries = []modelEntry{{label: "All models", progress: s.regressionsLeft()}}
	for _, m := range r.Models {
		entry := modelEntry{name: m.Name, label: m.Name, mark: signoffMark(m), progress: s.workLeft(m)}
		if s.isMine(m) {
			entry.style = widget.Bold
		} else if m.SignoffState() == review.NotNeeded {
			entry.style = widget.Faint
		}
		if m.Name == s.model {
			chosen = len(entries)
		}
		entries = append(entries, entry)
	}
	return entries, chosen
}

// regressionsLeft counts every model's undecided rows that got worse.
func (s *Screen) regressionsLeft() widget.Line {
	var worse newsCounts
	worse[model.GotWorse] = s.wholeWorkload().undecided[model.GotWorse]
	return worse.inMarks()
}

// workLeft counts a model's undecided rows by their news, or else says what else it awaits.
func (s *Screen) workLeft(m *review.ModelReview) widget.Line {
	switch state := m.SignoffState(); {
	case m.HasWork():
		return s.workloadOf(m).undecided.inMarks()
	case state.Awaited():
		return widget.Caution.Of(" to sign")
	case state == review.NotNeeded:
		return nil
	default:
		return widget.Faint.Of(" " + string(state))
	}
}

// legend explains the marks that are in use.
func (s *Screen) legend() []widget.Line {
	var lines []widget.Line
	counts := s.wholeWorkload().all
	for news := range model.Unchanged {
		if counts[news] > 0 {
			lines = append(lines, widget.Join(widget.NewsMark(news), widget.Faint.Of(" "+widget.NewsWord(news))))
		}
	}
	return widget.Indent(append(lines, widget.Join(widget.Caution.Of("⚠"), widget.Faint.Of(" needs a look"))), 1)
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
	lines := []widget.Line{widget.Spread(widget.Faint.Of(" MODELS"), widget.Faint.Of("TO DO "), width)}
	from, to := s.sidebar.Visible(chosen, len(entries), area.Height-1)
	for i := from; i < to; i++ {
		entry := entries[i]
		area.OnClickBetween(0, width, len(lines), func() { s.ShowModel(entry.name) })
		label := entry.labelIn(width - 4 - entry.progress.Width())
		label = widget.Highlighted(label, i == chosen, 0)
		left := widget.Join(widget.Pointer(i == chosen), entry.mark.Pad(2), label)
		l := widget.Spread(left, widget.Join(entry.progress, widget.Spaces(1)), width)
		lines = append(lines, l)
	}
	if legend := s.legend(); len(lines)+len(legend) < area.Height {
		lines = slices.Concat(widget.Block(lines, width, area.Height-len(legend)), legend)
	}
	return widget.Block(lines, width, area.Height)
}
