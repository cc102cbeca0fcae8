package tui

import "strings"

// grid lays cells out under a header in at most width cells. A name that ends in ">" is of a
// column aligned to the right; one that ends in "~" gives way when room is short. Empty columns are left out.
func grid(names []string, rows [][]line, width int) []line {
	const gap, narrowest = 2, 8
	widths := make([]int, len(names))
	total := -gap
	for i, name := range names {
		for _, cells := range rows {
			widths[i] = max(widths[i], cells[i].width())
		}
		if widths[i] > 0 {
			widths[i] = max(widths[i], textWidth(strings.TrimRight(name, ">~")))
			total += widths[i] + gap
		}
	}
	for ; total > width; total-- {
		widest := -1
		for i, name := range names {
			if strings.HasSuffix(name, "~") && widths[i] > narrowest && (widest < 0 || widths[i] > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	header := make([]line, len(names))
	for i, name := range names {
		header[i] = faint.of(strings.TrimRight(name, ">~"))
	}
	var lines []line
	for _, cells := range append([][]line{header}, rows...) {
		var l line
		for i, cell := range cells {
			switch {
			case widths[i] == 0:
				continue
			case strings.HasSuffix(names[i], ">"):
				cell = cell.right(widths[i])
			case len(cell) == 1 && i < len(cells)-1:
				cell = cell[0].style.of(elide(cell[0].text, widths[i])).left(widths[i])
			default:
				cell = cell.left(widths[i])
			}
			l = join(l, spaces(min(gap, gap*len(l))), cell)
		}
		lines = append(lines, l)
	}
	return lines
}
