package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Capture is the text that one {name} of a pattern stood for.
type Capture struct{ Name, Text string }

// template matches one key, one field's value, or one name of a path.
type template struct {
	literals []string       // the text before, between and after the holes
	holes    []string       // a capture's name, or "" for *
	shape    *regexp.Regexp // nil where comparing is enough
}

var captureName = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)

func parseTemplate(text string) (template, error) {
	t := template{literals: []string{""}}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '}':
			return t, errors.New(`a } has no {; add that, or write \} for the character`)
		case '*':
			t.addHole("")
		case '{':
			name, _, closed := strings.Cut(text[i+1:], "}")
			if !closed || strings.Contains(name, "{") {
				return t, errors.New(`a { is not closed; add }, or write \{ for the character`)
			}
			if !captureName.MatchString(name) {
				return t, fmt.Errorf("{%s} is no capture; write a name of one word, such as {config}", name)
			}
			t.addHole(name)
			i += len(name) + 1
		default:
			if text[i] == '\\' && i+1 < len(text) {
				i++
			}
			t.literals[len(t.holes)] += text[i : i+1]
		}
	}
	return t, t.compile()
}

func (t *template) addHole(name string) {
	t.holes = append(t.holes, name)
	t.literals = append(t.literals, "")
}

func (t *template) compile() (err error) {
	if t.isLiteral() || t.isHole() {
		return nil
	}
	shape := "(?s)^" + regexp.QuoteMeta(t.literals[0])
	for i, name := range t.holes {
		if i > 0 && t.literals[i] == "" {
			return errors.New("nothing says where one capture or * ends and the next begins; put text between them")
		}
		if name == "" {
			shape += "(.*?)"
		} else {
			shape += "(.+?)"
		}
		shape += regexp.QuoteMeta(t.literals[i+1])
	}
	t.shape, err = regexp.Compile(shape + "$")
	return err
}

func (t template) isLiteral() bool { return len(t.holes) == 0 }

func (t template) isHole() bool {
	return len(t.holes) == 1 && t.literals[0] == "" && t.literals[1] == ""
}

// match appends the template's captures to those given, without touching their memory.
func (t template) match(text string, captures []Capture) ([]Capture, bool) {
	if t.isLiteral() {
		return captures, text == t.literals[0]
	}
	parts := []string{text, text}
	if !t.isHole() {
		parts = t.shape.FindStringSubmatch(text)
	}
	if parts == nil {
		return nil, false
	}
	for i, name := range t.holes {
		if name != "" {
			captures = append(captures[:len(captures):len(captures)], Capture{name, parts[i+1]})
		}
	}
	return captures, true
}

// fill is the inverse of match.
func (t template) fill(textOf func(name string) string) string {
	var text strings.Builder
	text.WriteString(t.literals[0])
	for i, name := range t.holes {
		text.WriteString(textOf(name) + t.literals[i+1])
	}
	return text.String()
}

// split cuts a text at each separator that is neither escaped nor within the brackets of a [...] segment.
func split(text string, separator byte) []string {
	var parts []string
	start := 0
	inBrackets := false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '[' && i == start:
			inBrackets = true
		case text[i] == ']':
			inBrackets = false
		case text[i] == separator && !inBrackets:
			parts = append(parts, text[start:i])
			start = i + 1
		}
	}
	return append(parts, text[start:])
}
