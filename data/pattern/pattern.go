// Package pattern is the language in which [[layout]] and [[source]] say where files and their numbers are.
// It knows no syntax, and reads no file.
package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Pattern leads from a file's root to some of its values, with one segment for each key.
type Pattern struct {
	text     string
	segments []segment
}

// segment takes the members whose key fits, or else each element of a list whose fields do.
type segment struct {
	text     string
	key      template
	elements bool
	fields   []field
}

// field is one PATH=TEMPLATE of a [...] segment.
type field struct {
	path  []string
	value template
}

// Parse reads a pattern. Its error gives the cause and the remedy.
func Parse(text string) (*Pattern, error) {
	p := &Pattern{text: text}
	for _, part := range split(text, '/') {
		s, err := parseSegment(part)
		if err != nil {
			return nil, malformed(text, err)
		}
		p.segments = append(p.segments, s)
	}
	return p, nil
}

func malformed(text string, cause error) error {
	return fmt.Errorf("the pattern %q is malformed: %w", text, cause)
}

func parseSegment(text string) (s segment, err error) {
	s.text = text
	switch {
	case text == "":
		return s, errors.New("a segment is empty; write one key between each two slashes, and none at either end")
	case text == "**":
		return s, errors.New("** is for files alone; write one * for each level")
	case text[0] != '[':
		s.key, err = parseTemplate(text)
		return s, err
	case !strings.HasSuffix(text, "]"):
		return s, errors.New(`a segment that starts with [ must end with ]; add ] or /, or write \[ for the character`)
	}
	s.elements = true
	inner := strings.TrimSpace(text[1 : len(text)-1])
	if inner == "" || inner == "*" {
		return s, nil
	}
	for _, part := range split(inner, ',') {
		f, err := parseField(part)
		if err != nil {
			return s, err
		}
		s.fields = append(s.fields, f)
	}
	return s, nil
}

func parseField(text string) (f field, err error) {
	sides := split(text, '=')
	malformed := fmt.Errorf("%q names no field and its value; write it like [name={config}]", text)
	if len(sides) < 2 {
		return f, malformed
	}
	for _, part := range split(strings.TrimSpace(sides[0]), '/') {
		key, err := parseTemplate(part)
		if err != nil || !key.isLiteral() || part == "" {
			return f, malformed
		}
		f.path = append(f.path, key.literals[0])
	}
	f.value, err = parseTemplate(strings.TrimSpace(strings.Join(sides[1:], "=")))
	return f, err
}

func (p *Pattern) String() string { return p.text }

// names lists the pattern's captures, in order.
func (p *Pattern) names() []string {
	var names []string
	for _, s := range p.segments {
		names = append(names, s.key.holes...)
		for _, f := range s.fields {
			names = append(names, f.value.holes...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Headers says whether the pattern needs a table's header, and which names that must hold.
// It needs none if it gives every column by number.
func (p *Pattern) Headers() (names []string, needed bool) {
	for _, f := range p.segments[0].fields {
		names = append(names, f.path[0])
	}
	if p.EndsOnKey() {
		names = append(names, p.segments[len(p.segments)-1].key.literals[0])
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.Trim(name, "0123456789") == "" })
	return names, !p.EndsOnKey() || len(names) > 0
}

// EndsOnKey reports whether the last segment is a literal key, as in {config}/mean. Its values must then be numbers.
func (p *Pattern) EndsOnKey() bool {
	last := p.segments[len(p.segments)-1]
	return !last.elements && last.key.isLiteral()
}

// Branching counts the segments up to the last that can match several values: 2 for runs/[]/start/time.
func (p *Pattern) Branching() int {
	for i, s := range slices.Backward(p.segments) {
		if s.elements || !s.key.isLiteral() {
			return i + 1
		}
	}
	return 0
}

// Parent returns the pattern without its last segment, if that segment alone captures the metric; else nil. It leads to
// the objects to which a metric can be added.
func (p *Pattern) Parent() *Pattern {
	last := len(p.segments) - 1
	parent := &Pattern{text: p.text, segments: p.segments[:last]}
	if !slices.Equal(p.segments[last].key.holes, []string{Metric}) || slices.Contains(parent.names(), Metric) {
		return nil
	}
	return parent
}

// KeyFor returns the key that a metric has in a Parent.
func (p *Pattern) KeyFor(metric string) string {
	return p.segments[len(p.segments)-1].key.fill(func(string) string { return metric })
}
