package tomlsyntax

import (
	"bytes"
	"math"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"

	"plumbline/data/baseline"
	"plumbline/data/textfile"
)

// value is a node that later lines may still add to.
type value struct {
	baseline.Node
	depth    int
	children []*value
	byKey    map[string]*value
}

func (v *value) node() baseline.Node {
	node := v.Node
	for _, child := range v.children {
		node.Children = append(node.Children, child.node())
	}
	return node
}

// builder puts a file's expressions together into a tree. It leaves it to the decoder to say whether they fit.
type builder struct {
	text   []byte
	values int
	fault  error
}

// take adds an expression, and returns the table that the next one is in.
func (b *builder) take(expression *unstable.Node, root, table *value) *value {
	switch expression.Kind {
	case unstable.Table:
		return b.follow(root, expression.Key())
	case unstable.ArrayTable:
		list := b.follow(root, expression.Key())
		list.Kind = baseline.List
		firstKey := expression.Key()
		firstKey.Next()
		return b.add(list, strconv.Itoa(len(list.children)), int(firstKey.Node().Raw.Offset))
	case unstable.KeyValue:
		b.fill(b.follow(table, expression.Key()), expression.Value())
	}
	return table
}

// follow makes the tables of a dotted key. On the way, a list stands for its newest element.
func (b *builder) follow(at *value, keys unstable.Iterator) *value {
	for b.fault == nil && keys.Next() {
		if at.Kind == baseline.List && len(at.children) > 0 {
			at = at.children[len(at.children)-1]
		}
		key := keys.Node()
		next := at.byKey[string(key.Data)]
		if next == nil {
			next = b.add(at, string(key.Data), int(key.Raw.Offset))
			if at.byKey == nil {
				at.byKey = map[string]*value{}
			}
			at.byKey[next.Key] = next
		}
		at = next
	}
	return at
}

func (b *builder) add(parent *value, key string, start int) *value {
	child := &value{depth: parent.depth + 1}
	child.Node = baseline.Node{Kind: baseline.Object, Key: key, KeyStart: start, Start: start}
	parent.children = append(parent.children, child)
	b.values++
	if parent.Kind == baseline.Object {
		b.values++ // for its key
	}
	switch {
	case child.depth > baseline.MaxDepth:
		b.fault = textfile.FaultAt(b.text, start, baseline.TooDeep)
	case b.values > baseline.MaxValues:
		b.fault = textfile.FaultAt(b.text, start, baseline.TooMany)
	}
	return child
}

func (b *builder) fill(v *value, from *unstable.Node) {
	switch from.Kind {
	case unstable.Array:
		v.Kind = baseline.List
		v.Start += max(0, bytes.IndexByte(b.text[v.Start:], '['))
		for elements := from.Children(); b.fault == nil && elements.Next(); {
			start := max(v.Start, int(elements.Node().Raw.Offset)) // an array within it has no offset
			b.fill(b.add(v, strconv.Itoa(len(v.children)), start), elements.Node())
		}
	case unstable.InlineTable:
		v.Start = int(from.Raw.Offset)
		for members := from.Children(); b.fault == nil && members.Next(); {
			b.fill(b.follow(v, members.Node().Key()), members.Node().Value())
		}
	default:
		b.fillScalar(v, from)
	}
}

// fillScalar gives a string the bytes of its content alone, so that an edit keeps its quotes.
func (b *builder) fillScalar(v *value, from *unstable.Node) {
	v.Kind = baseline.String
	v.Text = string(from.Data)
	v.Float = math.NaN()
	raw := b.text[from.Raw.Offset : from.Raw.Offset+from.Raw.Length]
	switch from.Kind {
	case unstable.Bool:
		v.Kind = baseline.Bool
	case unstable.Integer, unstable.Float:
		v.Kind = baseline.Numeric
		v.Whole = from.Kind == unstable.Integer
	}
	if content := bytes.Trim(raw, `"'`); len(content) > 0 && bytes.Equal(content, from.Data) {
		v.Start = int(from.Raw.Offset) + bytes.Index(raw, content)
		v.Raw = content
		v.Float = readNumber(v.Text)
	}
}
