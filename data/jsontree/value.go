package jsontree

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/textfile"
)

// Value is a place in a parsed document. The zero Value is absent, and every method works on it.
type Value struct {
	parser *Parser
	index  int32
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v.parser == nil {
		return Absent
	}
	return v.parser.nodes[v.index].kind
}

// Exists reports whether the value is there, even as null.
func (v Value) Exists() bool { return v.parser != nil }

// Span returns the value's offsets in the text.
func (v Value) Span() (start, end int) {
	if v.parser == nil {
		return 0, 0
	}
	n := &v.parser.nodes[v.index]
	return int(n.start), int(n.end)
}

// Raw returns the value as written.
func (v Value) Raw() []byte {
	if v.parser == nil {
		return nil
	}
	n := &v.parser.nodes[v.index]
	return v.parser.text[n.start:n.end]
}

// Bytes returns a string's content, a number or a boolean as written, and nothing for the rest.
func (v Value) Bytes() []byte {
	if v.parser == nil {
		return nil
	}
	switch n := &v.parser.nodes[v.index]; {
	case n.escaped:
		// The only error left is invalid Unicode, which comes back as replacement marks.
		unquoted, _ := jsontext.AppendUnquote(nil, v.Raw())
		return unquoted
	case n.kind == String:
		return v.parser.text[n.start+1 : n.end-1]
	case n.kind == Number, n.kind == Bool:
		return v.parser.text[n.start:n.end]
	}
	return nil
}

// Text is Bytes as a string.
func (v Value) Text() string { return string(v.Bytes()) }

// Trimmed is Text without the spaces around it.
func (v Value) Trimmed() string { return string(bytes.TrimSpace(v.Bytes())) }

// Float returns a number, or one that is written as a string; NaN for anything else.
func (v Value) Float() float64 {
	text := v.Bytes()
	if v.Kind() == String {
		text = bytes.TrimSpace(text)
		if len(text) == 0 || bytes.ContainsAny(text, "xX_") {
			return math.NaN()
		}
	} else if v.Kind() != Number {
		return math.NaN()
	} else if f, isPlain := plainDecimal(text); isPlain {
		return f
	}
	f, err := strconv.ParseFloat(string(text), 64)
	if err != nil && !math.IsInf(f, 0) {
		return math.NaN()
	}
	return f
}

// Is reports whether the value is that boolean, even as a string.
func (v Value) Is(truth bool) bool { return strings.EqualFold(v.Text(), strconv.FormatBool(truth)) }

// Members yields an object's keys and values in order.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		if v.Kind() != Object {
			return
		}
		nodes := v.parser.nodes
		for i := v.index + 1; i < nodes[v.index].next; i = nodes[i+1].next {
			if !yield(Value{v.parser, i}, Value{v.parser, i + 1}) {
				return
			}
		}
	}
}

// Len counts an object's members or an array's elements.
func (v Value) Len() int {
	count := len(v.Elements())
	for range v.Members() {
		count++
	}
	return count
}

// Elements returns an array's values.
func (v Value) Elements() []Value {
	if v.Kind() != Array {
		return nil
	}
	var elements []Value
	nodes := v.parser.nodes
	for i := v.index + 1; i < nodes[v.index].next; i = nodes[i].next {
		elements = append(elements, Value{v.parser, i})
	}
	return elements
}

// Get returns an object's first member of that name.
func (v Value) Get(name string) Value {
	for key, value := range v.Members() {
		if string(key.Bytes()) == name {
			return value
		}
	}
	return Value{}
}

// Has reports whether an object has all of these members, even as null.
func (v Value) Has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !v.Get(name).Exists() })
}

// Errorf returns an error at the value's place.
func (v Value) Errorf(format string, args ...any) error {
	start, _ := v.Span()
	return textfile.FaultAt(v.parser.text, start, fmt.Sprintf(format, args...))
}

// CheckKeys returns an error if an object has a key twice, since readers disagree on which one counts.
func (v Value) CheckKeys() error {
	seen := map[string]bool{}
	for key := range v.Members() {
		name := key.Text()
		if seen[name] {
			return key.Errorf("the key %q is there twice; remove one", name)
		}
		seen[name] = true
	}
	return nil
}

// Flatten adds every scalar under the value to settings, keyed by its dotted path.
// Numbers are respelled, so that 1 and 1.0 are equal.
func (v Value) Flatten(path string, settings map[string]string) {
	switch v.Kind() {
	case Object:
		for key, value := range v.Members() {
			value.Flatten(strings.TrimPrefix(path+"."+key.Text(), "."), settings)
		}
	case Array:
		for i, element := range v.Elements() {
			element.Flatten(path+"."+strconv.Itoa(i), settings)
		}
	case Number, String, Bool:
		settings[path] = v.Canonical()
	}
}

// Canonical spells a scalar so that equal numbers have equal text, quoted or not.
func (v Value) Canonical() string {
	text := v.Text()
	if f := v.Float(); !math.IsNaN(f) && math.Abs(f) < 1<<53 {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	if text == "" && v.Kind() == String {
		return `""`
	}
	return text
}

// Quote spells a string as JSON.
func Quote(text string) string {
	// The only error is invalid UTF-8, which comes back as replacement marks.
	quoted, _ := jsontext.AppendQuote(nil, text)
	return string(quoted)
}

// Pointer spells a path as an RFC 6901 pointer.
func Pointer(path ...string) string {
	var pointer jsontext.Pointer
	for _, token := range path {
		pointer = pointer.AppendToken(token)
	}
	return string(pointer)
}

// At follows a path of keys and indexes.
func (v Value) At(path ...string) Value {
	for _, token := range path {
		if v.Kind() != Array {
			v = v.Get(token)
			continue
		}
		elements := v.Elements()
		index, err := strconv.Atoi(token)
		if err != nil || index < 0 || index >= len(elements) {
			return Value{}
		}
		v = elements[index]
	}
	return v
}
