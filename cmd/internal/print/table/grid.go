package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model"
	"plumbline/model/words"
)

// grid is the columns that stand side by side in a terminal.
type grid struct {
	columns     []column
	beyond      []column // those for which there is no room
	noteHeading string
	indent, gap int
}

// newGrid fits the columns to a width. It narrows the gaps, leaves out the optional columns, and then narrows the
// widest column of text. Where that would leave too little of it, the last columns join the notes.
func newGrid(all []column, width int) *grid {
	const leastText = 14
	g := &grid{indent: 2, gap: 2}
	for _, c := range all {
		switch c.kind {
		case group:
			g.indent = 4
		case note:
			g.noteHeading = cmp.Or(g.noteHeading, c.heading)
		default:
			g.columns = append(g.columns, c.measured())
		}
	}
	if g.width() > width {
		g.gap = 1
	}
	for i, c := range slices.Backward(g.columns) {
		if c.kind == optional && g.width() > width {
			g.columns = slices.Delete(g.columns, i, i+1)
		}
	}
	for g.width() > width && len(g.columns) > 1 {
		if text := g.widestText(); text.width-(g.width()-width) >= leastText {
			text.width -= g.width() - width
			break
		}
		last := len(g.columns) - 1
		g.columns, g.beyond = g.columns[:last], slices.Insert(g.beyond, 0, g.columns[last])
	}
	if g.indent > 2 || g.width()+2+len(g.noteHeading) > width {
		g.noteHeading = ""
	}
	return g
}

// measured returns the column with its width, and with its numbers in line.
func (c column) measured() column {
	if c.kind == decimal {
		var points model.PointColumn
		for _, cell := range c.cells {
			number, _, _ := strings.Cut(cell, " ")
			points.Hold(number)
		}
		for n, cell := range c.cells {
			number, _, _ := strings.Cut(cell, " ")
			c.cells[n] = strings.TrimRight(points.Pad(number), " ") + cell[len(number):]
		}
	}
	for _, cell := range c.cells {
		c.width = max(c.width, ansi.StringWidth(cell))
	}
	for n, cell := range c.cells {
		if c.kind == decimal {
			c.cells[n] += spaces(c.width - ansi.StringWidth(cell))
		}
	}
	c.width = max(c.width, ansi.StringWidth(c.heading))
	return c
}

func (g *grid) widestText() *column {
	widest := &column{}
	for i, c := range g.columns {
		if !c.isNumeric() && c.width > widest.width {
			widest = &g.columns[i]
		}
	}
	return widest
}

func (g *grid) width() int {
	total := g.indent - g.gap
	for _, c := range g.columns {
		total += g.gap + c.width
	}
	return total
}

func (g *grid) headings() string {
	return g.set(func(c column) string { return c.heading }) + "  " + g.noteHeading
}

func (g *grid) line(n int) string { return g.set(func(c column) string { return c.cells[n] }) }

// spilled spells a row's cells for which there is no room, each after its heading.
func (g *grid) spilled(n int) string {
	spell := func(c column) string { return words.After(c.heading+" ", strings.TrimSpace(c.cells[n])) }
	return words.Join(", ", words.Each(g.beyond, spell)...)
}

// set pads a cell of each column to the grid's width. After one that overflows its column, it goes on below.
func (g *grid) set(cellOf func(column) string) string {
	end := g.indent - g.gap
	var cells []string
	for i, c := range g.columns {
		end += g.gap + c.width
		switch cell, spare := cellOf(c), c.width-ansi.StringWidth(cellOf(c)); {
		case spare < 0 && i < len(g.columns)-1:
			cells = append(cells, cell+"\n"+spaces(end))
		case c.isNumeric():
			cells = append(cells, spaces(spare)+cell)
		default:
			cells = append(cells, cell+spaces(spare))
		}
	}
	return spaces(g.indent) + strings.Join(cells, spaces(g.gap))
}
