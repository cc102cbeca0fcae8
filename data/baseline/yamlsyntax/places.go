package yamlsyntax

import (
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// places turns the parser's lines and columns, which count characters, into offsets.
type places struct {
	text  []byte
	lines []int // where each starts
	known map[*yaml.Node]int
	// The last answer, from which a later place on the same line is counted.
	line, column, at int
}

func newPlaces(text []byte) *places {
	p := &places{text: text, lines: []int{0}, known: map[*yaml.Node]int{}}
	for at, r := range string(text) {
		switch r {
		case '\r':
			if at+1 == len(text) || text[at+1] != '\n' {
				p.lines = append(p.lines, at+1)
			}
		case '\n', '\u0085', '\u2028', '\u2029':
			p.lines = append(p.lines, at+utf8.RuneLen(r))
		}
	}
	return p
}

func (p *places) offset(node *yaml.Node) int {
	if at, known := p.known[node]; known {
		return at
	}
	if node.Line < 1 || node.Line > len(p.lines) {
		return len(p.text)
	}
	if node.Line != p.line || node.Column < p.column {
		p.line = node.Line
		p.column = 1
		p.at = p.lines[node.Line-1]
	}
	for ; p.column < node.Column && p.at < len(p.text); p.column++ {
		_, size := utf8.DecodeRune(p.text[p.at:])
		p.at += size
	}
	p.known[node] = p.at
	return p.at
}
