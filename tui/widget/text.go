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

// Wrap breaks text between words, into lines of at most width cells.
func (s Style) Wrap(text string, width int) []Line {
	text = words.Clean(text)
	if len(text) <= width {
		return s.split(text)
	}
	var lines []Line
	for _, line := range words.Wrap(text, func(line string) bool { return TextWidth(line) <= width }) {
		lines = append(lines, s.Break(line, max(1, width))...)
	}
	return lines
}

// Break keeps text as it is written, breaking it only where it reaches width cells.
func (s Style) Break(text string, width int) []Line {
	text = words.Clean(text)
	if len(text) > width {
		text = ansi.Hardwrap(text, width, true)
	}
	return s.split(text)
}

func (s Style) split(cleaned string) []Line {
	var lines []Line
	for part := range strings.SplitSeq(cleaned, "\n") {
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
		lines = append(lines, Indent(Plain.Wrap(text, width-by), by)...)
	}
	return lines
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
