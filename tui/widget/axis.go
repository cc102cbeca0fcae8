package widget

import (
	"slices"

	"plumbline/model"
	"plumbline/model/plot"
	"plumbline/model/words"
)

// strip is a line that is written cell by cell. Its text must be one cell wide for each rune.
type strip []span

func newStrip(width int, fill string) strip { return slices.Repeat(strip{{fill, Faint}}, width) }

// fill puts a mark in the blank ones of some cells, half-open.
func (s strip) fill(from, to int, mark span) {
	for at := from; at < to; at++ {
		if s[at].text == " " {
			s[at] = mark
		}
	}
}

// write puts text at a cell, if it fits there and leaves a blank on either side.
func (s strip) write(at int, text string, look Style) {
	runes := []rune(text)
	if at < 0 || at+len(runes) > len(s) {
		return
	}
	taken := func(cell span) bool { return cell.text != " " }
	if slices.ContainsFunc(s[max(0, at-1):min(len(s), at+len(runes)+1)], taken) {
		return
	}
	for i, r := range runes {
		s[at+i] = span{string(r), look}
	}
}

// axis marks the window, the steps and the dropped runs. Under it go the labels that fit.
func axis(c plot.Chart, row *model.Row) []Line {
	columns := len(c.Values)
	marks, labels := newStrip(columns, "─"), newStrip(columns, " ")
	for column := c.WindowFrom; column < min(columns, c.WindowTo); column++ {
		marks[column] = span{"━", Bold}
	}
	for _, drop := range row.Drops() {
		marks[c.ColumnOf(drop.Build.Day())] = span{"×", Caution | Bold}
	}
	window := model.DateRange(row.Window.From, row.Window.To)
	if row.BuildWord() != "night" {
		window = words.Count(row.N, "build")
	}
	if c.WindowTo-c.WindowFrom > len("window: ")+TextWidth(window) || columns > 60 {
		window = "window: " + window
	}
	middle := (c.WindowFrom + c.WindowTo - TextWidth(window)) / 2
	labels.write(Clamp(middle, 0, columns-TextWidth(window)), window, Bold)
	for _, step := range row.Analysis.Steps {
		marks[c.Columns[step.Index]] = span{"┴", StepStyle(row, step) | Bold}
	}
	for _, tick := range c.Ticks {
		if tick.Column == 0 {
			labels.write(0, tick.Label, Faint)
		} else {
			labels.write(tick.Column-1, " "+tick.Label+" ", Faint)
		}
	}
	return []Line{Join(Faint.Of("└"), Line(marks)), Join(Spaces(1), Line(labels))}
}
