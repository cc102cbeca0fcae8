package tomlsyntax

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
)

// Style implements baseline.Syntax.
func (Syntax) Style() baseline.Style {
	return baseline.Style{Key: spellKey, Text: jsontree.Quote, Colon: " = ", Null: "0.0", Lines: addLines}
}

var (
	bareKey = regexp.MustCompile(`^[\w-]+$`)
	// nextHeader starts at the comments above a table's header, which belong to it.
	nextHeader = regexp.MustCompile(`(?m)^(?:\s*#.*\n)*\s*\[`)
)

func spellKey(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return jsontree.Quote(key)
}

// addLines puts a new value below a table's last one, and new tables below all of its own.
func addLines(text []byte, keys []string, table baseline.Node, members []*baseline.Member) []baseline.Edit {
	_, end := baseline.LineAt(text, table.KeyStart)
	lead := "" // the indentation, and the first parts of a dotted key
	for _, child := range table.Children {
		if child.Raw != nil {
			start, _ := baseline.LineAt(text, child.KeyStart)
			_, end = baseline.LineAt(text, child.End())
			lead = string(text[start:child.KeyStart])
		}
	}
	var edits []baseline.Edit
	if lines := spellValues(lead, members); lines != nil {
		edits = append(edits, baseline.LinesAt(end, lines...))
	}
	if lines := spellTables(keys, members); lines != nil {
		edits = append(edits, baseline.LinesAt(endOfTable(text, table), lines...))
	}
	return edits
}

// endOfTable returns the end of the last line before the first header that follows all of a table.
func endOfTable(text []byte, table baseline.Node) int {
	_, end := baseline.LineAt(text, lastOffset(table))
	if header := nextHeader.FindIndex(text[end:]); header != nil {
		return baseline.EndOfLineBefore(text, end+header[0])
	}
	return baseline.EndOfLineBefore(text, len(text))
}

func lastOffset(node baseline.Node) int {
	last := node.End()
	for _, child := range node.Children {
		last = max(last, lastOffset(child))
	}
	return last
}

func spellValues(lead string, members []*baseline.Member) []string {
	var lines []string
	for _, m := range members {
		if len(m.Members) == 0 {
			lines = append(lines, lead+spellKey(m.Key)+" = "+m.Value)
		}
	}
	return lines
}

// spellTables gives a header to each element of a list, and to each table that has values.
func spellTables(keys []string, members []*baseline.Member) []string {
	var lines []string
	for _, m := range members {
		own, format := append(slices.Clip(keys), m.Key), "[%s]"
		if m.IsElement {
			own, format = keys, "[[%s]]"
		}
		if values := spellValues("", m.Members); values != nil || m.IsElement {
			spelled := make([]string, len(own))
			for i, key := range own {
				spelled[i] = spellKey(key)
			}
			lines = append(lines, "", fmt.Sprintf(format, strings.Join(spelled, ".")))
			lines = append(lines, values...)
		}
		lines = append(lines, spellTables(own, m.Members)...)
	}
	return lines
}
