// Package jsonsyntax reads and edits baseline files that are written in JSON.
package jsonsyntax

import (
	"slices"
	"strconv"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
	"plumbline/model"
)

// Syntax is JSON.
type Syntax struct{}

// Extensions implements baseline.Syntax.
func (Syntax) Extensions() []string { return []string{".json"} }

// Parse implements baseline.Syntax.
func (Syntax) Parse(text []byte) (baseline.Node, error) {
	root, err := jsontree.Parse(text)
	return nodeOf(root), err
}

func nodeOf(value jsontree.Value) baseline.Node {
	node := baseline.Node{Kind: value.Kind(), Raw: value.Raw(), Text: value.Text(), Float: value.Float()}
	node.JSON = value
	node.Start, _ = value.Span()
	node.Children = slices.Grow(node.Children, value.Len())
	for i, element := range value.Elements() {
		child := nodeOf(element)
		child.Key, child.KeyStart = strconv.Itoa(i), child.Start
		node.Children = append(node.Children, child)
	}
	for key, member := range value.Members() {
		child := nodeOf(member)
		child.Key = key.Text()
		child.KeyStart, _ = key.Span()
		node.Children = append(node.Children, child)
	}
	return node
}

// Spell implements baseline.Syntax. Without a hint it is the shortest spelling, quoted if the old one was.
func (Syntax) Spell(value model.Number, old baseline.Node, hint string) string {
	if !value.Known {
		return "null"
	}
	if hinted, err := jsontree.Parse([]byte(hint)); err == nil && hinted.Float() == value.Value {
		return string(hinted.Raw())
	}
	if old.Kind == baseline.String {
		return jsontree.Quote(value.String())
	}
	return value.String()
}

// Style implements baseline.Syntax.
func (Syntax) Style() baseline.Style {
	return baseline.Style{Key: jsontree.Quote, Text: jsontree.Quote, Colon: ": ", Null: "null", Restores: true}
}
