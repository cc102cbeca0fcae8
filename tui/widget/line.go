// Package widget has the parts that screens are built from: lines, the table, the chart, the form and key bindings.
package widget

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model/words"
)

// span is text in one style. Outside text is always cleaned on its way in, so no name can steer the terminal.
type span struct {
	text  string
	style Style
}

// Line is one row of the screen, or a part of one.
type Line []span

// Of makes a line of text in this style.
func (s Style) Of(text string) Line { return Line{{words.Clean(text), s}} }

// Join sets parts end to end.
func Join(parts ...Line) Line { return slices.Concat(parts...) }

// Spaces is n blank cells.
func Spaces(n int) Line { return Line{{strings.Repeat(" ", max(0, n)), Plain}} }

// TextWidth counts the cells that text takes.
func TextWidth(text string) int {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 }) {
		return utf8.RuneCountInString(text)
	}
	return ansi.StringWidth(text)
}

// Width counts the line's cells.
func (l Line) Width() int {
	total := 0
	for _, s := range l {
		total += TextWidth(s.text)
	}
	return total
}

// String is the line without its styles.
func (l Line) String() string {
	var text strings.Builder
	for _, s := range l {
		text.WriteString(s.text)
	}
	return text.String()
}

// Pad fills the line to width cells. It never cuts.
func (l Line) Pad(width int) Line { return Join(l, Spaces(width-l.Width())) }

// Left pads or cuts the line to exactly width cells.
func (l Line) Left(width int) Line {
	if own := l.Width(); own <= width {
		return Join(l, Spaces(width-own))
	}
	var cut Line
	room := width
	for _, s := range l {
		if room <= 0 {
			break
		}
		if TextWidth(s.text) >= room {
			s.text = ansi.Truncate(s.text, room-1, "") + "…"
			return Join(cut, Line{s}, Spaces(room-TextWidth(s.text)))
		}
		cut = append(cut, s)
		room -= TextWidth(s.text)
	}
	return cut
}

// Right is Left, but aligned to the right.
func (l Line) Right(width int) Line { return Join(Spaces(width-l.Width()), l).Left(width) }

// In restyles the whole line.
func (l Line) In(s Style) Line {
	restyled := slices.Clone(l)
	for i := range restyled {
		restyled[i].style = s
	}
	return restyled
}

// Spread puts one line at each end of width cells. The left one gives way.
func Spread(left, right Line, width int) Line {
	return Join(left.Left(max(0, width-right.Width())), right).Left(width)
}

// Rule is a horizontal line with a title in it, and a remark at its end if there is room.
func Rule(title, remark Line, width int) Line {
	if title.Width() > 0 {
		title = Join(Faint.Of("─ "), title, Spaces(1))
	}
	if remark.Width() > 0 && title.Width()+remark.Width()+3 <= width {
		remark = Join(Spaces(1), remark, Faint.Of(" ─"))
	} else {
		remark = nil
	}
	dashes := strings.Repeat("─", max(0, width-title.Width()-remark.Width()))
	return Join(title, Faint.Of(dashes), remark).Left(width)
}

// Pointer marks the cursor's line in a way that needs no colour.
func Pointer(selected bool) Line {
	if selected {
		return Bold.Of("▸")
	}
	return Spaces(1)
}

// Highlighted fills a line to width, and inverts it if it is selected.
func Highlighted(l Line, selected bool, width int) Line {
	if selected {
		return l.Pad(width).In(Inverse)
	}
	return l.Pad(width)
}
