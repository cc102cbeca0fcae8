package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model/words"
	"plumbline/tui/widget"
)

// text is a paragraph or a cell: words in several styles, perhaps with line breaks.
type text struct {
	plain string
	runs  []run
}

// run gives the style of the bytes before end.
type run struct {
	end  int
	look widget.Style
}

// invisible drops the characters with which a body keeps GitHub from acting on a name or a number.
var invisible = strings.NewReplacer("\u200b", "", "\u2060", "")

func styled(content string, look widget.Style) text {
	var t text
	t.add(content, look)
	return t
}

func (t *text) add(content string, look widget.Style) {
	t.plain += words.Clean(invisible.Replace(content))
	t.runs = append(t.runs, run{end: len(t.plain), look: look})
}

func (t *text) breakLine() { t.plain += "\n" }

func (t *text) append(other text) {
	for _, r := range other.runs {
		t.runs = append(t.runs, run{end: len(t.plain) + r.end, look: r.look})
	}
	t.plain += other.plain
}

// between is some bytes of the text, in their styles.
func (t text) between(from, to int) widget.Line {
	var line widget.Line
	for _, r := range t.runs {
		if end := min(r.end, to); from < end {
			line = append(line, r.look.Of(t.plain[from:end])...)
			from = end
		}
	}
	return line
}

func (t text) lines(l layout) []widget.Line { return t.wrap(l.width) }

// wrap breaks at spaces only, since a break at a hyphen would part a number from its sign.
func (t text) wrap(width int) []widget.Line {
	var lines []widget.Line
	for from := 0; from < len(t.plain); {
		rest, _, _ := strings.Cut(t.plain[from:], "\n")
		to := from + fitting(rest, width)
		lines = append(lines, t.between(from, to))
		after := strings.TrimPrefix(strings.TrimLeft(t.plain[to:], " "), "\n")
		from = len(t.plain) - len(after)
	}
	return lines
}

// fitting is how many bytes of a line go in width cells: whole words, unless the first is too long.
func fitting(line string, width int) int {
	if widget.TextWidth(line) <= width {
		return len(line)
	}
	most := len(ansi.Truncate(line, width, ""))
	if space := strings.LastIndexByte(line[:most+1], ' '); space > 0 {
		return space
	}
	_, first := utf8.DecodeRuneInString(line)
	return max(most, first)
}

// widestWord is the least width at which no word is broken.
func widestWord(content string) int {
	widest := 0
	for word := range strings.FieldsSeq(content) {
		widest = max(widest, widget.TextWidth(word))
	}
	return widest
}
