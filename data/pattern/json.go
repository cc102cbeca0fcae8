package pattern

import (
	"iter"
	"strconv"

	"plumbline/data/jsontree"
)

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
