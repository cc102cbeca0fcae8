package rows

import (
	"plumbline/model"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

type lineKind int

const (
	rowLine      lineKind = iota
	configLine            // the name of a config, above its rows
	foldLine              // stands for the rows that await nothing
	adoptionLine          // stands for what has no baseline
)

type listLine struct {
	kind  lineKind
	index int // of the row, among those listed
}

func (s *Screen) itemOf(row *model.Row) item {
	return item{review: s.host.Review(), row: row, model: s.modelOf(row)}
}

// listLines lays the whole list out, and says which line has the cursor. Without a column for configs,
// each gets a line above its rows, since cutting it short could hide what tells two apart.
func (s *Screen) listLines(layout widget.Layout[item]) (lines []listLine, focus int) {
	withConfigLines := !layout.Shows(configHeading)
	lines = make([]listLine, 0, len(s.listed)+1)
	for i := range s.listed {
		if withConfigLines && s.startsConfig(i) {
			lines = append(lines, listLine{configLine, i})
		}
		if i == s.cursor.At {
			focus = len(lines)
		}
		lines = append(lines, listLine{rowLine, i})
	}
	if s.folded.total() > 0 {
		lines = append(lines, listLine{kind: foldLine})
	}
	if !s.narrowed() && len(s.unadopted()) > 0 {
		lines = append(lines, listLine{kind: adoptionLine})
	}
	return lines, focus
}

func (s *Screen) startsConfig(index int) bool {
	row := s.listed[index]
	return index == 0 || !row.SameConfig(s.listed[index-1]) ||
		s.order == model.ByNeed && (row.News() == model.GotWorse) != (s.listed[index-1].News() == model.GotWorse)
}

// list draws the part of the table that is in view.
func (s *Screen) list(area widget.Area, layout widget.Layout[item], all []listLine, focus int) []widget.Line {
	lines := []widget.Line{layout.Headings()}
	if len(all) == 0 {
		return append(lines, nil, widget.Join(widget.Spaces(3), widget.Faint.Of(s.whyEmpty())).Left(area.Width))
	}
	from, to := s.cursor.Visible(focus, len(all), area.Height-1)
	shown := all[from:to]
	// A config that began above keeps its name, in place of the first line.
	if all[0].kind == configLine && len(shown) > 1 && from != focus && shown[1].kind == rowLine {
		shown[0].kind = configLine
	}
	markedFrom, markedTo := s.marked()
	for n, line := range shown {
		if line.kind == foldLine {
			area.OnClick(len(lines), s.toggleFold)
			lines = append(lines, s.foldLine().Left(area.Width))
			continue
		}
		if line.kind == adoptionLine {
			area.OnClick(len(lines), s.promptAdd)
			lines = append(lines, adoptLine(s.unadopted(), area.Width).Left(area.Width))
			continue
		}
		row := s.listed[line.index]
		area.OnClick(len(lines), func() { s.moveToRow(row.ID) })
		if line.kind == configLine {
			lines = append(lines, s.configLine(line.index, !layout.Shows(notesHeading), area.Width))
			continue
		}
		it := s.itemOf(row)
		it.selected = line.index == s.cursor.At
		it.marked = line.index >= markedFrom && line.index < markedTo
		it.repeatsConfig = n > 0 && !s.startsConfig(line.index)
		lines = append(lines, layout.Row(it))
	}
	return lines
}

// configLine stands in for the column of notes, with those that all of its rows share.
func (s *Screen) configLine(first int, withNotes bool, width int) widget.Line {
	const mostRows = 24
	name := widget.Accent.Of(" " + widget.Elide(s.measures.label(s.listed[first]), width-2))
	items := []item{s.itemOf(s.listed[first])}
	for i := first + 1; withNotes && i < len(s.listed) && !s.startsConfig(i); i++ {
		items = append(items, s.itemOf(s.listed[i]))
		withNotes = len(items) <= mostRows
	}
	if !withNotes {
		return name
	}
	return widget.Join(name, widget.Spaces(2), notesLine(sharedNotes(items), width-name.Width()-2)).Left(width)
}

func (s *Screen) foldLine() widget.Line {
	counts := words.Join(", ",
		words.Nonzero(s.folded[model.Unchanged], "unchanged"),
		words.Nonzero(s.folded[model.Unmeasured], "that cannot be judged"),
	)
	key := (widget.Bold | widget.Accent).Of("z")
	return widget.Join(widget.Faint.Of(" ⋯ "+counts+"; "), key, widget.Faint.Of(" shows them"))
}

func (s *Screen) whyEmpty() string {
	if s.narrowed() {
		return "No row matches here. esc clears the filter; * looks in all models."
	}
	return "This model has results but no baselines. + adds one."
}
