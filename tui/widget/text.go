package widget

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model/words"
)

// Elide shortens text in the middle, since names tend to differ at both ends.
func Elide(text string, width int) string {
	text = words.Clean(text)
	own := TextWidth(text)
	if own <= width || width < 3 {
		return text
	}
	head := (width - 1) / 2
	tail := width - 1 - head
	ending := ansi.TruncateLeft(text, own-tail, "")
	if TextWidth(ending) > tail { // the cut fell inside a wide character
		ending = ansi.TruncateLeft(text, own-tail+1, "")
	}
	return ansi.Truncate(text, head, "") + "…" + ending
}

// Wrap breaks text between words, into lines of at most width cells. Empty text takes no line.
func (s Style) Wrap(text string, width int) []Line {
	if text == "" {
		return nil
	}
	return s.Of(text).Wrap(width)
}

// Wrap breaks a line between words, and within a word only if that is wider than width cells.
func (l Line) Wrap(width int) []Line {
	if l.Width() <= width {
		return []Line{l}
	}
	var lines []Line
	text, from := l.String(), 0
	for _, filled := range words.Wrap(text, func(line string) bool { return TextWidth(line) <= width }) {
		for _, part := range Plain.Break(filled, width) {
			from += max(0, strings.Index(text[from:], part[0].text)) // past the spaces at the break
			lines = append(lines, l.between(from, from+len(part[0].text)))
			from += len(part[0].text)
		}
	}
	return lines
}

// between is some bytes of the line, half-open, in their styles.
func (l Line) between(from, to int) Line {
	var part Line
	for _, s := range l {
		if start, end := max(0, from), min(len(s.text), to); start < end {
			part = append(part, span{s.text[start:end], s.style})
		}
		from -= len(s.text)
		to -= len(s.text)
	}
	return part
}

// Break keeps text as it is written, breaking it only where it reaches width cells.
func (s Style) Break(text string, width int) []Line {
	text = words.Clean(text)
	if TextWidth(text) > width {
		text = ansi.Hardwrap(text, max(1, width), true)
	}
	var lines []Line
	for part := range strings.SplitSeq(text, "\n") {
		lines = append(lines, Line{{part, s}})
	}
	return lines
}

// Paragraphs wraps each paragraph. One that starts with spaces keeps its indent.
func Paragraphs(paragraphs []string, width int) []Line {
	var lines []Line
	for _, paragraph := range paragraphs {
		text := strings.TrimLeft(paragraph, " ")
		by := len(paragraph) - len(text)
		lines = append(lines, Indent(Plain.Of(text).Wrap(width-by), by)...)
	}
	return lines
}

// ClipWidth is room enough for any table to show all its columns on the clipboard.
const ClipWidth = 220

// PlainText is lines without their styles, or the blanks at their ends.
func PlainText(lines []Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return strings.TrimRight(text.String(), "\n") + "\n"
}

// Sentence words an error for the screen: with a full stop, and a capital unless it starts with a name or a path.
func Sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".") + "."
	first, _, _ := strings.Cut(text, " ")
	if strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}
