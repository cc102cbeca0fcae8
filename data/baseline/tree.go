package baseline

import (
	"iter"
	"strconv"
)

// Tree shows nodes to a pattern. It is a pattern.Tree.
type Tree struct{}

// Children implements pattern.Tree.
func (Tree) Children(node *Node) iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		for i := range node.Children {
			if !yield(node.Children[i].Key, &node.Children[i]) {
				return
			}
		}
	}
}

// Child implements pattern.Tree. A line of a table also has its cells by number, from 1.
func (Tree) Child(node *Node, name string) (string, *Node, bool) {
	at := node.Index(name)
	if column, err := strconv.Atoi(name); err == nil && node.Tabular && node.Kind == Object {
		at = column - 1
	}
	if at < 0 || at >= len(node.Children) {
		return "", nil, false
	}
	return node.Children[at].Key, &node.Children[at], true
}

// IsList implements pattern.Tree.
func (Tree) IsList(node *Node) bool { return node.Kind == List }

// Text implements pattern.Tree.
func (Tree) Text(node *Node) string { return node.Text }
