package markdown

import (
	"cmp"
	"slices"
	"strings"

	gfm "github.com/yuin/goldmark/extension/ast"

	"plumbline/tui/widget"
)

// table loses nothing when it is too wide, as a preview must not. First its headings and its prose wrap. Then
// its first columns become lines above the rows that share them, and the text after its numbers a line below each.
// At worst, each row is a paragraph.
type table []column

type column struct {
	cells       []widget.Line // the heading is the first
	right       bool
	least, most int // the width at which all that may wrap does, and at which no cell does
}

const gap = 2

func (r *reader) table(node *gfm.Table) table {
	t := make(table, len(node.Alignments))
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		cell := row.FirstChild() // goldmark gives every row as many cells as the heading has
		for i := range t {
			t[i].cells = append(t[i].cells, r.oneLine(cell, widget.Plain))
			cell = cell.NextSibling()
		}
	}
	for i := range t {
		t[i].right = node.Alignments[i] == gfm.AlignRight
		t[i].measure()
	}
	return t
}

func (c *column) measure() {
	const leastProse = 16
	c.cells[0] = c.cells[0].In(widget.Bold)
	if c.right {
		alignOnPoint(c.cells[1:])
	}
	c.most = max(1, widget.Widest(c.cells[1:]))
	c.least = c.most
	if !c.right {
		c.least = min(c.most, leastProse)
	}
	for _, cell := range c.cells {
		for word := range strings.FieldsSeq(cell.String()) {
			c.least = max(c.least, widget.TextWidth(word))
		}
	}
}

// alignOnPoint pads the cells that are a number alone, so that as much follows the whole part of each.
func alignOnPoint(cells []widget.Line) {
	fractions, longest := map[int]int{}, 0
	for i, cell := range cells {
		unsigned := strings.TrimLeft(cell.String(), "+-−")
		fraction := strings.TrimLeft(unsigned, "0123456789,")
		if fraction != unsigned && strings.Trim(fraction, ".0123456789%×") == "" {
			fractions[i] = widget.TextWidth(fraction)
			longest = max(longest, fractions[i])
		}
	}
	for i, fraction := range fractions {
		cells[i] = widget.Join(cells[i], widget.Spaces(longest-fraction))
	}
}

func (t table) lines(width int) []widget.Line {
	names := max(1, slices.IndexFunc(t, func(c column) bool { return c.right }))
	leastKept := len(t)
	for leastKept > 1 && !t[leastKept-1].right {
		leastKept--
	}
	for to := len(t); to >= leastKept; to-- {
		for from := range min(names, to) { // a row keeps the last of its names
			if lines := t.grid(from, to, width); lines != nil {
				return lines
			}
		}
	}
	var rows []block
	for row := 1; row < len(t[0].cells); row++ {
		rows = append(rows, hanging(widget.Faint.Of("• "), paragraph(t.labelled(row))))
	}
	return stacked(rows)(width)
}

// grid keeps some columns, half-open, as columns; nil if they cannot fit.
func (t table) grid(from, to, width int) []widget.Line {
	indent := min(from, 1) * gap
	var widths, ofCells, ofHeadings []int
	for _, c := range t[from:to] {
		widths = append(widths, c.least)
		ofCells = append(ofCells, c.most)
		ofHeadings = append(ofHeadings, c.cells[0].Width())
	}
	spare := width - indent - widget.TotalWidth(widths, gap)
	if spare < 0 {
		return nil
	}
	spare = widget.Grow(widths, ofCells, spare)
	widget.Grow(widths, ofHeadings, spare)
	lines := widget.Indent(t[from:to].row(0, widths), indent)
	lines = append(lines, widget.Rule(nil, nil, widget.Widest(lines)))
	above := ""
	for row := 1; row < len(t[0].cells); row++ {
		if names := t[:from].names(row); names != above {
			lines = append(lines, widget.Accent.Wrap(names, width)...)
			above = names
		}
		lines = append(lines, widget.Indent(t[from:to].row(row, widths), indent)...)
		if below := t[to:].labelled(row); below != nil {
			lines = append(lines, widget.Indent(below.Wrap(width-indent-gap), indent+gap)...)
		}
	}
	return lines
}

// row sets a row's cells side by side, each wrapped to its width.
func (t table) row(row int, widths []int) []widget.Line {
	cells, height := make([][]widget.Line, len(t)), 0
	for i, c := range t {
		for _, line := range c.cells[row].Wrap(widths[i]) {
			if c.right {
				line = line.Right(widths[i])
			}
			cells[i] = append(cells[i], line)
		}
		height = max(height, len(cells[i]))
	}
	for i := range cells {
		cells[i] = widget.Block(cells[i], widths[i], height)
	}
	return widget.Beside(widget.Spaces(gap), cells...)
}

// names joins a row's cells. An empty one keeps its place, so that no row seems to be of those above.
func (t table) names(row int) string {
	var names []string
	for _, c := range t {
		names = append(names, cmp.Or(c.cells[row].String(), "–"))
	}
	return strings.Join(names, " · ")
}

// labelled joins a row's cells, each after its heading.
func (t table) labelled(row int) widget.Line {
	var parts []widget.Line
	for _, c := range t {
		if c.cells[row].Width() > 0 {
			parts = append(parts, widget.Join(widget.Faint.Of(c.cells[0].String()+": "), c.cells[row]))
		}
	}
	return widget.Separated(widget.Faint.Of(" · "), parts...)
}
