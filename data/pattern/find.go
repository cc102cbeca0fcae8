package pattern

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// Tree shows a parsed file, whose values are of type N, to a pattern.
type Tree[N any] interface {
	// Children yields an object's members by key, and a list's elements by their index from 0.
	Children(node N) iter.Seq2[string, N]
	// Child returns the child that a pattern names outright, and its own key.
	Child(node N, name string) (key string, child N, found bool)
	IsList(node N) bool
	// Text is a scalar's content; "" for anything else, and for null.
	Text(node N) string
}

// Match is one value that a pattern leads to.
type Match[N any] struct {
	Node     N
	Path     []string
	Captures []Capture
}

// Find returns the values that a pattern leads to and that are wanted, in the order of the file.
// Without any, the error says how far the pattern got.
func Find[N any](p *Pattern, tree Tree[N], root N, wanted func(N) bool) ([]Match[N], error) {
	s := search[N]{pattern: p, tree: tree, wanted: wanted, furthest: Match[N]{Node: root}}
	s.descend(s.furthest, nil)
	if len(s.found) == 0 {
		return nil, s.explain()
	}
	return s.found, nil
}

type search[N any] struct {
	pattern *Pattern
	tree    Tree[N]
	wanted  func(N) bool
	found   []Match[N]
	// furthest is the first of the deepest places that the search has reached.
	furthest Match[N]
}

// descend matches the rest of the pattern below a place. It skips the keys in taken, so that in
// [name={config}]/{metric} the field name is no metric.
func (s *search[N]) descend(at Match[N], taken []string) {
	depth := len(at.Path)
	if depth > len(s.furthest.Path) {
		s.furthest = at
	}
	if depth == len(s.pattern.segments) {
		if s.wanted(at.Node) {
			s.found = append(s.found, at)
		}
		return
	}
	switch next := s.pattern.segments[depth]; {
	case next.elements:
		s.descendElements(at, next.fields)
	case next.key.isLiteral():
		if key, child, found := s.tree.Child(at.Node, next.key.literals[0]); found {
			s.descend(at.below(key, child, at.Captures), nil)
		}
	default:
		for key, child := range s.tree.Children(at.Node) {
			if captures, fits := next.key.match(key, at.Captures); fits && !slices.Contains(taken, key) {
				s.descend(at.below(key, child, captures), nil)
			}
		}
	}
}

func (m Match[N]) below(key string, child N, captures []Capture) Match[N] {
	return Match[N]{Node: child, Path: append(slices.Clip(m.Path), key), Captures: captures}
}

// descendElements reads a missing field as empty. If no element has the field, it is mistyped, and nothing matches.
func (s *search[N]) descendElements(at Match[N], fields []field) {
	if !s.tree.IsList(at.Node) || s.absentField(at.Node, fields) != "" {
		return
	}
	for index, element := range s.tree.Children(at.Node) {
		captures, fits := at.Captures, true
		var taken []string
		for _, f := range fields {
			key, text, _ := s.read(element, f)
			captures, fits = f.value.match(text, captures)
			if !fits {
				break
			}
			if len(f.path) == 1 {
				taken = append(taken, key)
			}
		}
		if fits {
			s.descend(at.below(index, element, captures), taken)
		}
	}
}

func (s *search[N]) read(node N, f field) (key, text string, found bool) {
	for _, name := range f.path {
		key, node, found = s.tree.Child(node, name)
		if !found {
			return "", "", false
		}
	}
	return key, s.tree.Text(node), true
}

// absentField names the first of the fields that no element of a list has.
func (s *search[N]) absentField(list N, fields []field) string {
	for _, f := range fields {
		present := false
		for _, element := range s.tree.Children(list) {
			_, _, present = s.read(element, f)
			if present {
				break
			}
		}
		if !present {
			return strings.Join(f.path, "/")
		}
	}
	return ""
}

// NoMatchError says how far a pattern got, and what it found there.
type NoMatchError struct{ Pattern, Place, Found string }

func (e *NoMatchError) Error() string {
	return fmt.Sprintf("the pattern %q matches nothing: at %s, %s", e.Pattern, e.Place, e.Found)
}

func (s *search[N]) explain() error {
	place := "the top"
	if len(s.furthest.Path) > 0 {
		place = strings.Join(s.furthest.Path, "/")
	}
	node := s.furthest.Node
	found := "it ends on " + s.describe(node)
	if depth := len(s.furthest.Path); depth < len(s.pattern.segments) {
		next := s.pattern.segments[depth]
		found = fmt.Sprintf("it looks for %s and finds %s", next.text, s.describe(node))
		if absent := s.absentField(node, next.fields); absent != "" && s.tree.IsList(node) {
			found += ", and none has " + absent
		}
	}
	return &NoMatchError{Pattern: s.pattern.text, Place: place, Found: found}
}

// mostKeys is how many keys or names a message lists.
const mostKeys = 12

func (s *search[N]) describe(node N) string {
	var keys []string
	for key, child := range s.tree.Children(node) {
		if s.tree.IsList(node) {
			return "a list, whose first element has " + s.describe(child)
		}
		keys = append(keys, key)
	}
	if len(keys) > 0 {
		return "the keys " + words.Some(keys, mostKeys, ", ")
	}
	if text := s.tree.Text(node); text != "" {
		return "the value " + quantity.Quote(text)
	}
	return "nothing"
}

// JSON is the Tree of a JSON file.
type JSON struct{}

// Children implements Tree.
func (JSON) Children(node jsontree.Value) iter.Seq2[string, jsontree.Value] {
	return func(yield func(string, jsontree.Value) bool) {
		for key, member := range node.Members() {
			if !yield(key.Text(), member) {
				return
			}
		}
		for i, element := range node.Elements() {
			if !yield(strconv.Itoa(i), element) {
				return
			}
		}
	}
}

// Child implements Tree.
func (JSON) Child(node jsontree.Value, name string) (string, jsontree.Value, bool) {
	child := node.At(name)
	return name, child, child.Exists()
}

// IsList implements Tree.
func (JSON) IsList(node jsontree.Value) bool { return node.Kind() == jsontree.Array }

// Text implements Tree.
func (JSON) Text(node jsontree.Value) string { return node.Text() }
