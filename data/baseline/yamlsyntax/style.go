package yamlsyntax

import (
	"bytes"
	"math"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
)

// Style implements baseline.Syntax.
func (Syntax) Style() baseline.Style {
	return baseline.Style{Key: spellKey, Text: spellText, Colon: ": ", Null: "null", Lines: addLines}
}

// spellText quotes a text that would otherwise be read as something else, in a block or within brackets.
func spellText(text string) string {
	if plain, _ := yaml.Marshal(text); string(plain) == text+"\n" && !strings.ContainsAny(text, ",[]{}") {
		return text
	}
	return jsontree.Quote(text)
}

// spellKey leaves a number bare, as people write a batch size.
func spellKey(key string) string {
	if !math.IsNaN(readNumber(key)) {
		return key
	}
	return spellText(key)
}

var indented = regexp.MustCompile(`(?m)^( +)[^\s#]`)

// addLines puts new members below a block's last one, with the file's first indentation for each further level.
func addLines(text []byte, _ []string, block baseline.Node, members []*baseline.Member) []baseline.Edit {
	last := 0
	for _, child := range block.Children {
		last = max(last, child.KeyStart)
	}
	level := "  "
	if found := indented.FindSubmatch(text); found != nil {
		level = string(found[1])
	}
	start, _ := baseline.LineAt(text, last)
	lines := spellLines(members, strings.Repeat(" ", last-start), level)
	return []baseline.Edit{baseline.LinesAt(endOfMember(text, last, block.Kind), lines...)}
}

// endOfMember returns the end of the last line that is indented further than the key or the dash at an offset.
// The list that is a key's value need not be.
func endOfMember(text []byte, offset int, parent baseline.Kind) int {
	start, end := baseline.LineAt(text, offset)
	indent := offset - start
	for at := end; at < len(text); {
		start, at = baseline.LineAt(text, at+1)
		content := bytes.TrimLeft(text[start:at], " \t")
		depth := at - start - len(content)
		isElement := parent == baseline.Object && bytes.HasPrefix(content, []byte("- "))
		switch {
		case len(content) == 0:
		case depth > indent, depth == indent && isElement:
			end = at
		case content[0] != '#':
			return end
		}
	}
	return end
}

func spellLines(members []*baseline.Member, indent, level string) []string {
	var lines []string
	for _, m := range members {
		switch {
		case m.IsElement:
			own := spellLines(m.Members, indent+"  ", level)
			own[0] = indent + "- " + strings.TrimSpace(own[0])
			lines = append(lines, own...)
		case len(m.Members) == 0:
			lines = append(lines, indent+spellKey(m.Key)+": "+m.Value)
		default:
			lines = append(lines, indent+spellKey(m.Key)+":")
			lines = append(lines, spellLines(m.Members, indent+level, level)...)
		}
	}
	return lines
}
