package rows

import (
	"plumbline/tui/widget"
)

// listLine is a line of the list: a row, or the name of its config above it.
type listLine struct {
	index    int // of the row, among those listed
	isConfig bool
}

// list draws the part of the table that is in view. Without a column for configs, each gets a line above
// its rows, since cutting it short could hide what tells two apart.
func (s *Screen) list(area widget.Area, layout widget.Layout[item]) []widget.Line {
	lines := []widget.Line{layout.Headings()}
	if len(s.listed) == 0 {
		return append(lines, nil, widget.Join(widget.Spaces(4), widget.Faint.Of(s.whyEmpty())).Left(area.Width))
	}
	markedFrom, markedTo := s.marked()
	for n, line := range s.linesInView(area.Height-1, !layout.Shows(configHeading)) {
		row := s.listed[line.index]
		area.OnClick(len(lines), func() { s.moveToRow(row.ID) })
		if line.isConfig {
			lines = append(lines, widget.Accent.Of(" "+widget.Elide(s.measures.label(row), area.Width-2)))
			continue
		}
		it := item{
			review:        s.host.Review(),
			row:           row,
			model:         s.modelOf(row),
			selected:      line.index == s.cursor.At,
			marked:        line.index >= markedFrom && line.index < markedTo,
			repeatsConfig: n > 0 && !s.startsConfig(line.index),
		}
		lines = append(lines, widget.Highlighted(layout.Row(it), it.selected, area.Width))
	}
	return lines
}

func (s *Screen) startsConfig(index int) bool {
	return index == 0 || !s.listed[index].SameConfig(s.listed[index-1])
}

// linesInView scrolls to the cursor.
func (s *Screen) linesInView(height int, withConfigLines bool) []listLine {
	all := make([]listLine, 0, len(s.listed))
	focus := 0
	for i := range s.listed {
		if withConfigLines && s.startsConfig(i) {
			all = append(all, listLine{index: i, isConfig: true})
		}
		if i == s.cursor.At {
			focus = len(all)
		}
		all = append(all, listLine{index: i})
	}
	from, to := s.cursor.Visible(focus, len(all), height)
	shown := all[from:to]
	// A config that began above keeps its name, in place of the first line.
	if withConfigLines && len(shown) > 1 && from != focus && !shown[1].isConfig {
		shown[0].isConfig = true
	}
	return shown
}

func (s *Screen) whyEmpty() string {
	if s.narrowed() {
		return "No row matches here. esc clears the filter; * looks in all models."
	}
	return "This model has results but no baselines. + adds one."
}
