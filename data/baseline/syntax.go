package baseline

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// The limits of JSON hold for every syntax.
const (
	MaxDepth  = jsontree.MaxDepth
	MaxValues = jsontree.MaxValues
)

// The causes of a Fault for a file that is past them.
var (
	TooDeep = fmt.Sprintf("it is nested more than %d levels deep", MaxDepth)
	TooMany = fmt.Sprintf("it has more than %d keys and values", MaxValues)
)

// Syntax is how a file is written, such as JSON. It does not know what a path means.
type Syntax interface {
	// Extensions lists how its files' names end, such as ".json".
	Extensions() []string
	// Parse reads UTF-8 text. Where the text is at fault, the error is a *textfile.Fault.
	Parse(text []byte) (Node, error)
	// Spell returns the text that takes the place of the scalar old, which is null if value is unknown.
	// A hint is how the value was written before. It may come from somebody else's review, so it must be checked.
	Spell(value model.Number, old Node, hint string) string
	Style() Style
}

// Style is how a syntax writes new members. Within brackets, all syntaxes differ only in these few texts.
type Style struct {
	// Key and Text spell a member's name, and a string.
	Key, Text func(string) string
	// Colon stands between a key and its value, and Null is a new metric's value until it is set.
	Colon, Null string
	// Lines adds members to an object or a list that has no brackets, with one key to a line. Keys lead to that parent.
	Lines func(text []byte, keys []string, parent Node, members []*Member) []Edit
	// Restores means that a metric which was removed can be put back byte for byte, since no comment is lost with it.
	Restores bool
}

// Edit replaces a range of a file's text.
type Edit struct {
	Start, End int
	Text       string
}

// splice returns text with the edits made. They must not overlap; those at one offset keep their order.
func splice(text []byte, edits []Edit) []byte {
	inOrder := slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return a.Start - b.Start })
	var out []byte
	done := 0
	for _, edit := range inOrder {
		out = append(out, text[done:edit.Start]...)
		out = append(out, edit.Text...)
		done = edit.End
	}
	return append(out, text[done:]...)
}

// LineAt returns where the line around an offset starts, and where it ends, before its line break.
func LineAt(text []byte, offset int) (start, end int) {
	start = bytes.LastIndexAny(text[:offset], "\r\n") + 1
	if length := bytes.IndexAny(text[offset:], "\r\n"); length >= 0 {
		return start, offset + length
	}
	return start, len(text)
}

// EndOfLineBefore returns the end of the last line before an offset that is not blank.
func EndOfLineBefore(text []byte, offset int) int {
	_, end := LineAt(text, len(bytes.TrimRight(text[:offset], " \t\r\n")))
	return end
}

// LinesAt inserts lines after the one that ends at an offset.
func LinesAt(end int, lines ...string) Edit {
	return Edit{Start: end, End: end, Text: "\n" + strings.Join(lines, "\n")}
}
