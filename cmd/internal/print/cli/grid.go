package cli

import (
	"slices"
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/fit"
	"plumbline/model/words"
)

// grid is the columns that stand side by side.
type grid struct {
	columns     []*gridColumn
	indent, gap int
}

type gridColumn struct {
	cells    []string // the heading first
	width    int
	right    bool
	optional bool
}

// newGrid leaves out a column whose cells are all empty, and fits the others to the line.
func newGrid(s section, indent int) *grid {
	g := &grid{indent: indent, gap: 2}
	for i, heading := range s.headings() {
		if s.layouts[i] == table.Above || s.layouts[i] == table.Trailing {
			continue
		}
		cells := make([]string, len(s.rows))
		for n, row := range s.rows {
			cells[n] = words.Clean(row[i])
		}
		if !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			continue
		}
		if s.layouts[i] == table.OnPoint {
			alignOnPoint(cells)
		}
		cells = slices.Insert(cells, 0, words.Clean(heading))
		g.columns = append(g.columns, &gridColumn{
			cells:    cells,
			width:    widest(cells),
			right:    s.isNumeric(i),
			optional: s.layouts[i] == table.IfItFits,
		})
	}
	g.fit()
	return g
}

func widest(cells []string) int {
	most := 0
	for _, cell := range cells {
		most = max(most, width(cell))
	}
	return most
}

// alignOnPoint pads cells to one width, with the points of their first words in line.
func alignOnPoint(cells []string) {
	var column model.PointColumn
	for _, cell := range cells {
		number, _, _ := strings.Cut(cell, " ")
		column.Hold(number)
	}
	for n, cell := range cells {
		number, _, _ := strings.Cut(cell, " ")
		cells[n] = strings.TrimRight(column.Pad(number), " ") + cell[len(number):]
	}
	most := widest(cells)
	for n, cell := range cells {
		cells[n] += spaces(most - width(cell))
	}
}

func (g *grid) width() int {
	total := g.indent - g.gap
	for _, column := range g.columns {
		total += g.gap + column.width
	}
	return total
}

// fit narrows the gaps, then leaves out the optional columns, and at last narrows the widest column of text.
func (g *grid) fit() {
	rules := make([]fit.Width, len(g.columns))
	text := -1
	for i, column := range g.columns {
		if column.optional {
			rules[i].Grows = []fit.Growth{{Turn: i, To: column.width}}
			continue
		}
		rules[i].Fixed = column.width
		if !column.right && (text < 0 || column.width > rules[text].Fixed) {
			text = i
		}
	}
	if text >= 0 {
		rules[text].Shrinks = true
	}
	if g.width() > lineWidth {
		g.gap = 1
	}
	widths, _ := fit.Share(rules, g.gap, lineWidth-g.indent)
	for i, column := range g.columns {
		if column.optional && widths[i] < column.width {
			widths[i] = 0
		}
		column.width = widths[i]
	}
	g.columns = slices.DeleteFunc(g.columns, func(column *gridColumn) bool { return column.width == 0 })
}

// line sets the nth cells, padded to the grid's width. After one that overflows its column, it goes on below.
func (g *grid) line(n int) string {
	var line strings.Builder
	line.WriteString(spaces(g.indent))
	end := g.indent
	for i, column := range g.columns {
		if i > 0 {
			line.WriteString(spaces(g.gap))
			end += g.gap
		}
		end += column.width
		cell := column.cells[n]
		switch spare := column.width - width(cell); {
		case spare < 0 && i < len(g.columns)-1:
			line.WriteString(cell + "\n" + spaces(end))
		case column.right:
			line.WriteString(spaces(spare) + cell)
		default:
			line.WriteString(cell + spaces(spare))
		}
	}
	return line.String()
}
