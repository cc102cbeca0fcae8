package rows

import (
	"plumbline/model"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

func (s *Screen) itemOf(row *model.Row) item {
	return item{review: s.host.Review(), row: row, model: s.modelOf(row)}
}

// listLines lays the whole list out, with its footnotes after the rows. Without a column for configs,
// each gets a line above its rows, since cutting it short could hide what tells two apart.
func (s *Screen) listLines(layout widget.Layout[item]) []widget.ListLine {
	withConfigLines := !layout.Shows(configHeading)
	return widget.ListLines(len(s.listed)+len(s.footnotes(0)), func(index int) bool {
		return withConfigLines && index < len(s.listed) && s.startsConfig(index)
	})
}

// footnote is a line that stands for rows which are not listed.
type footnote struct {
	line  widget.Line
	click func()
}

func (s *Screen) footnotes(width int) (all []footnote) {
	if s.folded.total() > 0 {
		all = append(all, footnote{s.foldLine(), s.toggleFold})
	}
	if names := s.unadopted(); !s.narrowed() && len(names) > 0 {
		all = append(all, footnote{adoptLine(names, width), s.promptAdd})
	}
	return all
}

func (s *Screen) startsConfig(index int) bool {
	row := s.listed[index]
	return index == 0 || !row.SameConfig(s.listed[index-1]) ||
		s.order == model.ByNeed && (row.News() == model.GotWorse) != (s.listed[index-1].News() == model.GotWorse)
}

// list draws the part of the table that is in view.
func (s *Screen) list(area widget.Area, layout widget.Layout[item], all []widget.ListLine) []widget.Line {
	lines := []widget.Line{layout.Headings()}
	if len(all) == 0 {
		return append(lines, nil, widget.Join(widget.Spaces(3), widget.Faint.Of(s.whyEmpty())).Left(area.Width))
	}
	markedFrom, markedTo := s.marked()
	for n, line := range s.cursor.Shown(all, area.Height-1) {
		if line.Index >= len(s.listed) {
			footnote := s.footnotes(area.Width)[line.Index-len(s.listed)]
			area.OnClick(len(lines), footnote.click)
			lines = append(lines, footnote.line.Left(area.Width))
			continue
		}
		row := s.listed[line.Index]
		area.OnClick(len(lines), func() { s.moveToRow(row.ID) })
		if line.IsHeading {
			lines = append(lines, s.configLine(line.Index, !layout.Shows(notesHeading), area.Width))
			continue
		}
		it := s.itemOf(row)
		it.selected = line.Index == s.cursor.At
		it.marked = line.Index >= markedFrom && line.Index < markedTo
		it.repeatsConfig = n > 0 && !s.startsConfig(line.Index)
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
