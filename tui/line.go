package tui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model/words"
)

// span is text in one style. Only style.of makes one from outside text, so no name can steer the terminal.
type span struct {
	text  string
	style style
}

// line is one row of the screen, or a part of one.
type line []span

func (s style) of(text string) line { return line{{words.Clean(text), s}} }

func join(parts ...line) line { return slices.Concat(parts...) }

func spaces(n int) line { return line{{strings.Repeat(" ", max(0, n)), plain}} }

func textWidth(text string) int {
	if utf8.RuneCountInString(text) == len(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}

func (l line) width() int {
	total := 0
	for _, s := range l {
		total += textWidth(s.text)
	}
	return total
}

// left pads or cuts the line to exactly width cells.
func (l line) left(width int) line {
	if own := l.width(); own <= width {
		return join(l, spaces(width-own))
	}
	var cut line
	room := width
	for _, s := range l {
		if room <= 0 {
			break
		}
		if textWidth(s.text) >= room {
			s.text = ansi.Truncate(s.text, room-1, "") + "…"
			return join(cut, line{s}, spaces(room-textWidth(s.text)))
		}
		cut, room = append(cut, s), room-textWidth(s.text)
	}
	return cut
}

// right is left, but aligned to the right.
func (l line) right(width int) line { return join(spaces(width-l.width()), l).left(width) }

// in restyles the whole line.
func (l line) in(s style) line {
	restyled := slices.Clone(l)
	for i := range restyled {
		restyled[i].style = s
	}
	return restyled
}

// spread puts one line at each end of width cells. The left one gives way.
func spread(left, right line, width int) line {
	return join(left.left(max(0, width-right.width())), right).left(width)
}

// rule is a horizontal line with a title in it, and a remark at its end if there is room.
func rule(title, remark line, width int) line {
	if title.width() > 0 {
		title = join(faint.of("─ "), title, spaces(1))
	}
	if remark.width() > 0 && title.width()+remark.width()+3 <= width {
		remark = join(spaces(1), remark, faint.of(" ─"))
	} else {
		remark = nil
	}
	return join(title, faint.of(strings.Repeat("─", max(0, width-title.width()-remark.width()))), remark).left(width)
}

// elide shortens text in the middle, since names tend to differ at both ends.
func elide(text string, width int) string {
	text = words.Clean(text)
	own := textWidth(text)
	if own <= width || width < 3 {
		return text
	}
	head := (width - 1) / 2
	return ansi.Truncate(text, head, "") + "…" + ansi.TruncateLeft(text, own-(width-1-head), "")
}

// wrap breaks text into lines of at most width cells.
func (s style) wrap(text string, width int) []line {
	var lines []line
	for part := range strings.SplitSeq(ansi.Wrap(words.Clean(text), max(1, width), ""), "\n") {
		lines = append(lines, line{{part, s}})
	}
	return lines
}

// block makes lines exactly width by height, cutting or padding.
func block(lines []line, width, height int) []line {
	fitted := make([]line, max(0, height))
	for i := range fitted {
		if i < len(lines) {
			fitted[i] = lines[i].left(width)
		} else {
			fitted[i] = spaces(width)
		}
	}
	return fitted
}

// beside sets blocks of equal height side by side.
func beside(separator line, blocks ...[]line) []line {
	lines := slices.Clone(blocks[0])
	for _, next := range blocks[1:] {
		for i := range lines {
			lines[i] = join(lines[i], separator, next[i])
		}
	}
	return lines
}

func indent(lines []line, by int) []line {
	indented := make([]line, len(lines))
	for i, l := range lines {
		indented[i] = join(spaces(by), l)
	}
	return indented
}

func widest(lines []line) int {
	width := 0
	for _, l := range lines {
		width = max(width, l.width())
	}
	return width
}

// pointer marks the cursor's line in a way that needs no colour.
func pointer(selected bool) line {
	if selected {
		return bold.of("▸")
	}
	return spaces(1)
}

// highlighted fills a line to width, and inverts it if it is selected.
func highlighted(l line, selected bool, width int) line {
	if l = l.left(width); selected {
		return l.in(inverse)
	}
	return l
}
