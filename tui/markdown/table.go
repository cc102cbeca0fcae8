package markdown

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model/fit"
	"plumbline/tui/widget"
)

// table loses nothing when it is too wide, as a preview must not. First its headings and its prose wrap. Then
// its first columns become lines above the rows that share them, and the text after its numbers a line below each.
// At worst, each row is a paragraph.
type table struct{ columns []column }

type column struct {
	heading string
	right   bool
	cells   []text

	fraction    int // the most cells that follow a number's whole part
	least, most int // the width at which all that may wrap does, and at which no cell does
}

const (
	gap = 2
	// leastProse is the narrowest that words are wrapped to.
	leastProse = 16
)

func (c *column) measure() {
	for _, cell := range c.cells {
		c.fraction = max(c.fraction, c.fractionOf(cell))
	}
	for _, cell := range c.cells {
		width := widget.Widest(cell.wrap(len(cell.plain))) + c.padding(cell)
		c.most = max(c.most, width)
		if c.right {
			c.least = c.most
		} else {
			c.least = max(c.least, min(width, leastProse), widestWord(cell.plain))
		}
	}
	c.least = max(1, c.least, widestWord(c.heading))
	c.most = max(c.most, c.least)
}

// fractionOf is how many cells follow the whole part of a number that stands alone; -1 for anything else.
func (c *column) fractionOf(cell text) int {
	unsigned := strings.TrimLeft(cell.plain, "+-−")
	after := strings.TrimLeft(unsigned, "0123456789,")
	if !c.right || after == unsigned || strings.Trim(after, ".0123456789%×") != "" {
		return -1
	}
	return widget.TextWidth(after)
}

// padding goes after a number, to align it on the point.
func (c *column) padding(cell text) int {
	if own := c.fractionOf(cell); own >= 0 {
		return c.fraction - own
	}
	return 0
}

func (t table) lines(l layout) []widget.Line {
	for _, kept := range t.arrangements() {
		if widths := share(t.columns[kept.from:kept.to], l.width-kept.indent()); widths != nil {
			return t.grid(kept, widths, l.width)
		}
	}
	var rows list
	for row := range t.columns[0].cells {
		rows.items = append(rows.items, item{marker: "•", content: blocks{paragraph(t.columns, row)}})
	}
	return rows.lines(l)
}

// arrangement is the columns that stay columns, half-open.
type arrangement struct{ from, to int }

func (a arrangement) indent() int { return min(a.from, 1) * gap }

// arrangements come best first. A row keeps the last of its names for as long as it can.
func (t table) arrangements() []arrangement {
	names := slices.IndexFunc(t.columns, func(c column) bool { return c.right })
	leastKept := len(t.columns)
	for leastKept > 1 && !t.columns[leastKept-1].right {
		leastKept--
	}
	var all []arrangement
	for to := len(t.columns); to >= leastKept; to-- {
		for from := range max(1, names) {
			all = append(all, arrangement{from: from, to: to})
		}
	}
	if names > 0 {
		all = append(all, arrangement{from: names, to: len(t.columns)}, arrangement{from: names, to: leastKept})
	}
	return all
}

// share gives each column a width, serving the cells before the headings; nil if they cannot fit.
func share(columns []column, width int) []int {
	rules := make([]fit.Width, len(columns))
	for i, c := range columns {
		claims := []fit.Growth{{Turn: 0, To: c.most}, {Turn: 1, To: widget.TextWidth(c.heading)}}
		rules[i] = fit.Width{Fixed: c.least, Grows: claims}
	}
	if widths, fits := fit.Share(rules, gap, width); fits {
		return widths
	}
	return nil
}

func (t table) grid(kept arrangement, widths []int, width int) []widget.Line {
	columns := t.columns[kept.from:kept.to]
	indent := kept.indent()
	cells := make([][]widget.Line, len(columns))
	for i, c := range columns {
		cells[i] = styled(c.heading, widget.Bold).wrap(widths[i])
	}
	lines := beside(columns, widths, cells, indent)
	lines = append(lines, widget.Rule(nil, nil, widget.Widest(lines)))

	above := ""
	for row := range columns[0].cells {
		if names := t.names(row, kept.from); names != above {
			lines = append(lines, styled(names, widget.Accent).wrap(width)...)
			above = names
		}
		for i, c := range columns {
			cells[i] = c.cells[row].wrap(widths[i])
			if padding := c.padding(c.cells[row]); padding > 0 {
				cells[i][0] = append(cells[i][0], widget.Spaces(padding)...)
			}
		}
		lines = append(lines, beside(columns, widths, cells, indent)...)
		below := paragraph(t.columns[kept.to:], row).wrap(width - indent - gap)
		lines = append(lines, widget.Indent(below, indent+gap)...)
	}
	return lines
}

// names joins the first few cells of a row. An empty one keeps its place, so that no row seems to be of those above.
func (t table) names(row, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = cmp.Or(t.columns[i].cells[row].plain, "–")
	}
	return strings.Join(names, " · ")
}

func beside(columns []column, widths []int, cells [][]widget.Line, indent int) []widget.Line {
	tallest := slices.MaxFunc(cells, func(a, b []widget.Line) int { return len(a) - len(b) })
	lines := make([]widget.Line, max(1, len(tallest)))
	for y := range lines {
		blank := indent
		for i, cell := range cells {
			var part widget.Line
			if y < len(cell) {
				part = cell[y]
			}
			unused := widths[i] - part.Width()
			if columns[i].right {
				blank += unused
				unused = 0
			}
			lines[y] = append(append(lines[y], widget.Spaces(blank)...), part...)
			blank = unused + gap
		}
		lines[y] = append(lines[y], widget.Spaces(blank-gap)...)
	}
	return lines
}

// paragraph gives a row's cells in some columns, each after its heading.
func paragraph(columns []column, row int) text {
	var whole text
	separator := ""
	for _, c := range columns {
		if c.cells[row].plain != "" {
			whole.add(separator+c.heading+": ", widget.Faint)
			whole.append(c.cells[row])
			separator = " · "
		}
	}
	return whole
}
