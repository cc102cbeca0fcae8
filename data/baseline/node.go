package baseline

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"plumbline/data/jsontree"
)

// Kind is the type of a node. Every syntax has those of JSON.
type Kind = jsontree.Kind

// The kinds. The zero Kind is that of a node that is not there.
const (
	Absent  = jsontree.Absent
	Null    = jsontree.Null
	Bool    = jsontree.Bool
	Numeric = jsontree.Number
	String  = jsontree.String
	List    = jsontree.Array
	Object  = jsontree.Object
)

// Node is one value of a file, in any syntax. The zero Node is absent, and every method works on it.
type Node struct {
	Kind Kind
	// Key is its name in an object, or its index in a list. KeyStart is where the name or the element starts.
	Key      string
	KeyStart int
	// Raw is the value as written, from the offset Start. An object or a list has it only if it is in brackets.
	Raw   []byte
	Start int
	// Text is a scalar's content, without quotes or escapes.
	Text string
	// Float is the value of a number, or of a string that spells one; NaN for any other string.
	Float    float64
	Children []Node
	// JSON is the same value in a JSON file, for code that also reads results.
	JSON jsontree.Value

	// Whole means that the file's own reader may take nothing but a whole number here.
	Whole bool
	// Aliased means that its bytes stand for another value of the file too.
	Aliased bool
	// Tabular marks a table, and each of its lines.
	Tabular      bool
	DecimalComma bool
	// MarkMayGroup means that a decimal mark before three digits, as in 1.250, could be taken to group thousands.
	MarkMayGroup bool
	// Lead is how many bytes before Start go with the value, if it is to be written as nothing.
	Lead uint8

	nextKey string         // that of the member after it
	places  map[string]int // of its children by key, where they are many
}

// End is the offset after the node's text.
func (n Node) End() int { return n.Start + len(n.Raw) }

// MayBeNumber reports whether the node is a number, a null, or a string that looks like a number.
func (n *Node) MayBeNumber() bool {
	return n.Kind == Numeric || n.Kind == Null || n.Kind == String && looksNumeric(n.Text)
}

// Members returns an object's children, and nothing for any other node.
func (n Node) Members() []Node {
	if n.Kind != Object {
		return nil
	}
	return n.Children
}

// At follows a path of keys and indexes.
func (n Node) At(path ...string) Node {
	for _, key := range path {
		at := n.Index(key)
		if at < 0 {
			return Node{}
		}
		n = n.Children[at]
	}
	return n
}

// Index returns the place of the first child that has a key; -1 if none has.
func (n Node) Index(key string) int {
	if n.places == nil {
		return slices.IndexFunc(n.Children, func(child Node) bool { return child.Key == key })
	}
	if at, found := n.places[key]; found {
		return at
	}
	return -1
}

// AllNull reports whether the node has children, and each is null.
func (n Node) AllNull() bool {
	return len(n.Children) > 0 && !slices.ContainsFunc(n.Children, func(child Node) bool { return child.Kind != Null })
}

// CheckKeys returns an error if an object has a key twice, since readers disagree on which one counts.
func (n Node) CheckKeys() error {
	seen := map[string]bool{}
	for _, member := range n.Members() {
		if seen[member.Key] {
			return &nodeError{member.KeyStart, fmt.Sprintf("the key %q is there twice; remove one", member.Key)}
		}
		seen[member.Key] = true
	}
	return nil
}

// Errorf returns an error that Parse will report with the node's line and column.
func (n Node) Errorf(format string, args ...any) error {
	return &nodeError{n.Start, fmt.Sprintf(format, args...)}
}

type nodeError struct {
	offset int
	cause  string
}

func (e *nodeError) Error() string { return e.cause }

// link completes the nodes of a text: it tells each member which key follows it, indexes the nodes that have many
// children, and finds the closing brackets that the syntax has not.
func (n *Node) link(text []byte) {
	const many = 32
	if len(n.Children) > many {
		n.places = make(map[string]int, len(n.Children))
		for i, child := range slices.Backward(n.Children) {
			n.places[child.Key] = i
		}
	}
	for i := range n.Children {
		if i > 0 && n.Kind == Object {
			n.Children[i-1].nextKey = n.Children[i].Key
		}
		n.Children[i].link(text)
	}
	if n.Raw == nil && !n.Tabular {
		n.Raw = bracketed(text, n)
	}
}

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
