// Package jsontree parses JSON into values that know their place in the text.
//
// It exists because result files hold Python's bare NaN and Infinity, which the
// maintained parsers reject or misread, and because a Parser reuses its memory
// over the tens of thousands of files of one scan.
package jsontree

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"plumbline/data/textfile"
)

// Limits on one document.
const (
	MaxDepth  = 100
	MaxValues = 2_000_000
)

// Kind is the type of a value. The zero Kind is that of a value that is not there.
type Kind uint8

// The kinds. Number includes NaN and the infinities.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// node is one value in the flat list of a document's values.
// An object's children alternate between keys and values.
type node struct {
	start, end int32
	next       int32 // the first node after this one's children
	kind       Kind
	escaped    bool
}

const cutShort = "the JSON ends too early, as if the file were cut short"

// IsCutShort reports whether an error is about a text that is sound as far as it goes.
func IsCutShort(err error) bool {
	fault, ok := errors.AsType[*textfile.Fault](err)
	return ok && fault.Cause == cutShort
}

// Parser holds one document at a time. The zero Parser is ready to use.
type Parser struct {
	text  []byte
	nodes []node
	cause string
}

// Parse reads a document with a parser of its own.
func Parse(text []byte) (Value, error) { return new(Parser).Parse(text) }

// ParseFirst reads the value that a text begins with, whatever follows it. It is absent if it is damaged.
func ParseFirst(text []byte) Value {
	p := &Parser{text: text}
	p.value(0, 0)
	if p.cause != "" {
		return Value{}
	}
	return Value{p, 0}
}

// ParseFile reads the document in a file. Its error does not name the file.
func ParseFile(path string) (Value, error) {
	text, err := textfile.ReadText(path)
	if err != nil {
		return Value{}, err
	}
	return Parse(text)
}

// Parse reads a document, and makes the values of the previous one invalid. Its error is a *textfile.Fault.
func (p *Parser) Parse(text []byte) (Value, error) {
	*p = Parser{text: text, nodes: p.nodes[:0]}
	at := p.value(p.skipSpace(0), 0)
	if p.cause == "" {
		at = p.skipSpace(at)
		if at == len(text) {
			return Value{p, 0}, nil
		}
		p.cause = "there is more text after the end of the JSON"
	}
	if line := textfile.ConflictLine(text); line > 0 {
		return Value{}, &textfile.Fault{Line: line, Column: 1, Cause: "git conflict markers; resolve the conflict"}
	}
	return Value{}, textfile.FaultAt(text, at, p.cause)
}

func (p *Parser) fail(at int, expected string) int {
	switch {
	case p.skipSpace(0) == len(p.text):
		p.cause = "the file is empty"
	case at >= len(p.text):
		p.cause = cutShort
	default:
		found, _ := utf8.DecodeRune(p.text[at:])
		p.cause = fmt.Sprintf("expected %s, found %q", expected, found)
	}
	return at
}

func (p *Parser) peek(at int) byte {
	if at < len(p.text) {
		return p.text[at]
	}
	return 0
}

func isSpace(b byte) bool { return b <= ' ' && (b == ' ' || b == '\n' || b == '\r' || b == '\t') }

func (p *Parser) skipSpace(at int) int {
	text := p.text
	for at < len(text) && isSpace(text[at]) {
		at++
	}
	return at
}

func (p *Parser) leaf(kind Kind, start, end int, escaped bool) int {
	p.nodes = append(p.nodes, node{int32(start), int32(end), int32(len(p.nodes) + 1), kind, escaped})
	return end
}

// value reads the value at an offset and returns its end, or sets cause and returns the fault's place.
func (p *Parser) value(at, depth int) int {
	switch p.peek(at) {
	case '{':
		return p.container(Object, '}', at, depth)
	case '[':
		return p.container(Array, ']', at, depth)
	case '"':
		return p.quoted(at)
	case 't':
		return p.word("true", Bool, at)
	case 'f':
		return p.word("false", Bool, at)
	case 'n':
		return p.word("null", Null, at)
	case 'N':
		return p.word("NaN", Number, at)
	case 'I':
		return p.word("Infinity", Number, at)
	}
	return p.number(at)
}

func (p *Parser) container(kind Kind, closer byte, start, depth int) int {
	if depth >= MaxDepth {
		p.cause = fmt.Sprintf("the JSON is nested deeper than the limit of %d levels", MaxDepth)
		return start
	}
	self := len(p.nodes)
	p.nodes = append(p.nodes, node{start: int32(start), kind: kind})
	at := p.skipSpace(start + 1)
	for more := p.peek(at) != closer; more; {
		if len(p.nodes) > MaxValues {
			p.cause = fmt.Sprintf("the JSON has more than the limit of %d values; split the file", MaxValues)
			return at
		}
		if kind == Object {
			at = p.key(at)
			if p.cause != "" {
				return at
			}
		}
		at = p.value(at, depth+1)
		if p.cause != "" {
			return at
		}
		at = p.skipSpace(at)
		more = p.peek(at) == ','
		if more {
			at = p.skipSpace(at + 1)
		} else if p.peek(at) != closer {
			return p.fail(at, "a comma or "+string(closer))
		}
	}
	p.nodes[self].end = int32(at + 1)
	p.nodes[self].next = int32(len(p.nodes))
	return at + 1
}

// key reads a member's name and colon, and returns where its value starts.
func (p *Parser) key(at int) int {
	if p.peek(at) != '"' {
		return p.fail(at, "a key in double quotes")
	}
	at = p.quoted(at)
	if p.cause != "" {
		return at
	}
	at = p.skipSpace(at)
	if p.peek(at) != ':' {
		return p.fail(at, "a colon")
	}
	return p.skipSpace(at + 1)
}
