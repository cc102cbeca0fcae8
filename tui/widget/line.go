// Package widget has the parts that screens are built from: lines, the table, the chart, the form and key bindings.
package widget

import (
	"math"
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

// Separated joins the parts that are not empty.
func Separated(separator Line, parts ...Line) Line { return Fitting(math.MaxInt, separator, parts...) }

// Fitting is Separated, but leaves out the last parts rather than cut them, unless that is the only one.
func Fitting(width int, separator Line, parts ...Line) Line {
	var whole Line
	for _, part := range parts {
		switch {
		case part.Width() == 0:
		case whole == nil:
			whole = part.Cut(width)
		case whole.Width()+separator.Width()+part.Width() > width:
			return whole
		default:
			whole = Join(whole, separator, part)
		}
	}
	return whole
}

// Dot stands between remarks.
var Dot = Faint.Of(" · ")

// Spaces is n blank cells.
func Spaces(n int) Line { return Line{{strings.Repeat(" ", max(0, n)), Plain}} }

// TextWidth counts the cells that text takes.
func TextWidth(text string) int {
	// Most of a frame is Latin-1, lines and blocks, which are quick to count.
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && (r < '─' || r > '▟') }) {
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

// Cut shortens the line to at most width cells, and then ends it with "…".
func (l Line) Cut(width int) Line {
	switch {
	case l.Width() <= width:
		return l
	case width < 1:
		return nil
	}
	kept := len(ansi.Truncate(l.String(), width-1, ""))
	firstLost := l.between(kept, kept+1)[0]
	return append(l.between(0, kept), span{"…", firstLost.style})
}

// Left pads or cuts the line to exactly width cells.
func (l Line) Left(width int) Line { return l.Cut(width).Pad(width) }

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
