package widget

import "slices"

// Block makes exactly height lines, each padded to width. It cuts no line: one that is too wide is a fault
// of what drew it, and stays visible to the tests.
func Block(lines []Line, width, height int) []Line {
	fitted := make([]Line, max(0, height))
	copy(fitted, lines)
	for i, l := range fitted {
		fitted[i] = l.Pad(width)
	}
	return fitted
}

// Beside sets blocks of equal height side by side.
func Beside(separator Line, blocks ...[]Line) []Line {
	lines := slices.Clone(blocks[0])
	for _, next := range blocks[1:] {
		for i := range lines {
			lines[i] = Join(lines[i], separator, next[i])
		}
	}
	return lines
}

// Hang puts a lead, such as a bullet, before the first line, and indents the others as far.
func Hang(lead Line, lines []Line) []Line {
	hung := make([]Line, len(lines))
	for i, l := range lines {
		hung[i] = Join(lead, l)
		lead = Spaces(lead.Width())
	}
	return hung
}

// Indent moves lines to the right.
func Indent(lines []Line, by int) []Line { return Hang(Spaces(by), lines) }

// Pane is some lines under a rule with a title.
func Pane(title, remark Line, body []Line, width int) []Line {
	return append([]Line{Rule(title, remark, width)}, Indent(body, 1)...)
}

// FirstLines cuts a paragraph to at most some lines, and then marks that it goes on.
func FirstLines(paragraph []Line, most, width int) []Line {
	if len(paragraph) <= most {
		return paragraph
	}
	return append(paragraph[:most-1:most-1], Join(paragraph[most-1], Faint.Of("…")).Cut(width))
}

// Widest is the width of the widest line.
func Widest(lines []Line) int {
	width := 0
	for _, l := range lines {
		width = max(width, l.Width())
	}
	return width
}
