package tui

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// sidebarFrom is the width from which the models stand beside the rows, not above them.
const sidebarFrom = 112

func (s *rowsScreen) view(width, height int) []line {
	if height < 3 {
		return nil
	}
	if width < sidebarFrom {
		return append([]line{s.modelStrip(width)}, s.main(0, 1, width, height-1)...)
	}
	sidebar := s.modelSidebar(min(34, width-sidebarFrom+26), height)
	left := sidebar[0].width() + 1
	return beside(faint.of("│"), sidebar, block(s.main(left, 0, width-left, height), width-left, height))
}

// main draws the rows and the detail pane, whose corner is at x, y.
func (s *rowsScreen) main(x, y, width, height int) []line {
	var lines, pane []line
	if x > 0 || s.describe() != "" {
		lines = append(lines, s.titleLine(width))
	}
	if row := s.current(); row != nil && !s.paneHidden && height >= 17 {
		// The pane takes what a short list leaves, within limits.
		least, most := clamp(height*2/5, 8, 17), clamp(height*3/5, 8, 26)
		pane = s.pane(row, width, clamp(height-len(lines)-2-s.measures.lines(width), least, most))
	}
	tableHeight := height - len(lines) - len(pane)
	return slices.Concat(lines, block(s.table(x, y+len(lines), width, tableHeight), width, tableHeight), pane)
}

func (s *rowsScreen) titleLine(width int) line {
	title, tally, standing := bold.of(" All models"), s.Review.Tally(), ""
	if m := s.sheets[s.model]; m != nil {
		title, tally = join(bold.of(" "+m.Name), faint.of("  "+strings.Join(m.Owners, " "))), m.Tally
		standing = words.If(m.SignoffState() != review.Pending, explain.SignoffStory(m))
	}
	progress := plain.of(words.Join(" · ", elide(standing, width/3), fmt.Sprintf("%d of %d decided ", tally.Decided, tally.Total)))
	if s.describe() == "" {
		return spread(title, progress, width)
	}
	filters := join((bold | accent).of(elide(s.describe(), width/2)), faint.of(words.If(s.narrowed(), " · "+words.Count(len(s.listed), "row")+" listed; esc clears")))
	if title.width()+filters.width()+progress.width()+4 > width {
		return join(spaces(1), filters)
	}
	return spread(join(title, spaces(3), filters), progress, width)
}

// modelEntry is one item of the sidebar or the strip.
type modelEntry struct {
	name           string // "" for all models
	mark, progress line
	label          line
}

func (e modelEntry) labelIn(width int) line {
	name := e.label[0].text
	if textWidth(name) > width {
		name = withoutPublisher(name)
	}
	return e.label[0].style.of(elide(name, width))
}

func (s *rowsScreen) modelEntries() (entries []modelEntry, chosen int) {
	all := s.Review.Tally()
	entries = []modelEntry{{mark: spaces(1), label: plain.of("All models"), progress: faint.of(fmt.Sprintf("%d/%d", all.Decided, all.Total))}}
	for i, m := range s.Review.Models {
		entry := modelEntry{name: m.Name, mark: standingMark(m), label: plain.of(m.Name), progress: progress(m)}
		if s.isMine(m) {
			entry.label = bold.of(m.Name)
		}
		if entries = append(entries, entry); m.Name == s.model {
			chosen = i + 1
		}
	}
	return entries, chosen
}

// withoutPublisher shortens a model id such as Qwen/Qwen-Image, where room is short.
func withoutPublisher(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

func standingMark(m *review.ModelReview) line {
	switch m.SignoffState() {
	case review.Signed:
		return good.of("✓")
	case review.Skipped:
		return faint.of("–")
	case review.Stale:
		return caution.of("↻")
	}
	return spaces(1)
}

func progress(m *review.ModelReview) line {
	tally := m.Tally
	text := fmt.Sprintf("%d/%d", tally.Decided, tally.Total)
	switch {
	case m.SignoffState() == review.Skipped:
		return faint.of("skipped")
	case tally.Total == 0:
		return faint.of("–")
	case tally.Undecided() == 0:
		return good.of(text)
	}
	return plain.of(text)
}

func (s *rowsScreen) modelSidebar(most, height int) []line {
	entries, chosen := s.modelEntries()
	width := 0
	for _, entry := range entries {
		width = min(most, max(width, entry.label.width()+13))
	}
	lines := []line{faint.of(" MODELS")}
	from, to := s.sidebar.visible(chosen, len(entries), height-1)
	for i := from; i < to; i++ {
		entry := entries[i]
		label := entry.labelIn(width - 5 - entry.progress.width())
		s.onClick(0, width, len(lines), func() { s.showModel(entry.name) })
		lines = append(lines, highlighted(spread(join(pointer(i == chosen), entry.mark, spaces(1), label), join(entry.progress, spaces(1)), width), i == chosen, width))
	}
	return block(lines, width, height)
}

// modelStrip shows the chosen model and as many of its neighbours as fit, with a count of the rest.
func (s *rowsScreen) modelStrip(width int) line {
	const counters = 11
	entries, chosen := s.modelEntries()
	tab := func(i int) line {
		entry, room := entries[i], 20
		if i == chosen {
			room = 40
		}
		l := join(pointer(i == chosen), entry.labelIn(room), spaces(1), entry.progress, spaces(1))
		if entry.mark[0].text != " " {
			l = join(l, entry.mark, spaces(1))
		}
		return highlighted(l, i == chosen, l.width())
	}
	from, to, used := chosen, chosen+1, tab(chosen).width()+counters
	for grew := true; grew; {
		grew = false
		if to < len(entries) && used+tab(to).width()+1 <= width {
			used, to, grew = used+tab(to).width()+1, to+1, true
		}
		if from > 0 && used+tab(from-1).width()+1 <= width {
			used, from, grew = used+tab(from-1).width()+1, from-1, true
		}
	}
	strip := faint.of(words.If(from > 0, fmt.Sprintf("‹%d", from)))
	s.onClick(0, strip.width(), 0, func() { s.stepModel(-1) })
	for i := from; i < to; i++ {
		start := strip.width()
		strip = join(strip, spaces(1), tab(i))
		s.onClick(start, strip.width(), 0, func() { s.showModel(entries[i].name) })
	}
	s.onClick(strip.width(), width, 0, func() { s.stepModel(1) })
	return spread(strip, join(faint.of(words.If(to < len(entries), fmt.Sprintf("%d› ", len(entries)-to))), accent.of("tab ")), width)
}
