package yamlsyntax

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"plumbline/data/baseline"
)

// converter turns the parser's nodes, which have lines and columns, into nodes with offsets.
type converter struct {
	text    []byte
	lines   [][]int               // for each line, the offset of each character, since the parser counts those
	extents map[*yaml.Node]extent // of anchored nodes
	uses    map[int]int           // how often each scalar stands in the expanded file, by its start
}

// extent is how much a node holds once its aliases are expanded.
type extent struct{ values, depth int }

func convert(text []byte, root *yaml.Node) (baseline.Node, error) {
	c := converter{text: text, lines: [][]int{nil}, extents: map[*yaml.Node]extent{}, uses: map[int]int{}}
	for at, r := range string(text) {
		c.lines[len(c.lines)-1] = append(c.lines[len(c.lines)-1], at)
		if strings.ContainsRune("\r\n\u0085\u2028\u2029", r) && !bytes.HasPrefix(text[at:], []byte("\r\n")) {
			c.lines = append(c.lines, nil)
		}
	}
	if _, err := c.measure(root, 0); err != nil {
		return baseline.Node{}, err
	}
	node := c.node(root)
	eachScalar(&node, func(scalar *baseline.Node) { c.uses[scalar.Start]++ })
	eachScalar(&node, func(scalar *baseline.Node) { scalar.Aliased = c.uses[scalar.Start] > 1 })
	return node, nil
}

func (c *converter) offset(node *yaml.Node) int {
	if node.Line < 1 || node.Line > len(c.lines) || node.Column > len(c.lines[node.Line-1]) {
		return len(c.text)
	}
	return c.lines[node.Line-1][node.Column-1]
}

// measure holds a file to the limits before anything is expanded. An alias within its own anchor is too deep.
func (c *converter) measure(node *yaml.Node, level int) (extent, error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	size, known := c.extents[node]
	if !known && len(node.Content) > 0 {
		size.depth = 1
	}
	if level+size.depth > baseline.MaxDepth {
		return size, faultAt(node, baseline.TooDeep)
	}
	if known {
		return size, nil
	}
	size.values = 1
	for _, child := range node.Content {
		below, err := c.measure(child, level+1)
		if err != nil {
			return size, err
		}
		size.values += below.values
		size.depth = max(size.depth, below.depth+1)
		if size.values > baseline.MaxValues {
			return size, faultAt(child, baseline.TooMany+", with its aliases expanded")
		}
	}
	if node.Anchor != "" {
		c.extents[node] = size
	}
	return size, nil
}

func eachScalar(node *baseline.Node, visit func(*baseline.Node)) {
	if node.Kind != baseline.List && node.Kind != baseline.Object {
		visit(node)
	}
	for i := range node.Children {
		eachScalar(&node.Children[i], visit)
	}
}

func (c *converter) node(from *yaml.Node) baseline.Node {
	switch from.Kind {
	case yaml.AliasNode:
		return c.node(from.Alias)
	case yaml.MappingNode:
		return c.object(from)
	case yaml.SequenceNode:
		list := baseline.Node{Kind: baseline.List, Start: c.offset(from)}
		for i, element := range from.Content {
			child := c.node(element)
			child.Key, child.KeyStart = strconv.Itoa(i), c.offset(element)
			if from.Style&yaml.FlowStyle == 0 {
				child.KeyStart = max(0, bytes.LastIndexByte(c.text[:child.KeyStart], '-'))
			}
			list.Children = append(list.Children, child)
		}
		return list
	}
	return c.scalar(from)
}

// object lets its own keys win over merged ones, and an earlier merge over a later.
func (c *converter) object(from *yaml.Node) baseline.Node {
	object := baseline.Node{Kind: baseline.Object, Start: c.offset(from)}
	var merged []baseline.Node
	has := map[string]bool{}
	for pair := range slices.Chunk(from.Content, 2) {
		key, member := cmp.Or(pair[0].Alias, pair[0]), c.node(pair[1])
		switch {
		case key.ShortTag() == "!!merge" && member.Kind == baseline.List:
			merged = append(merged, member.Children...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, member)
		default:
			member.Key, member.KeyStart = key.Value, c.offset(pair[0])
			if key.Anchor != "" {
				c.uses[c.scalar(key).Start]++
			}
			has[member.Key] = true
			object.Children = append(object.Children, member)
		}
	}
	for _, other := range merged {
		for _, member := range other.Members() {
			if !has[member.Key] {
				has[member.Key] = true
				object.Children = append(object.Children, member)
			}
		}
	}
	return object
}

// properties matches the anchor and the tag before a scalar, with the space and comments after each.
var properties = regexp.MustCompile(`^(?:[&!][^\s,\]}]*(?:\s|#.*)*)+`)

// scalar gives a value the bytes of its content alone, so that an edit keeps its anchor, tag and quotes.
// One that is not written as it reads, such as a folded text, has no bytes, and is no number.
func (c *converter) scalar(from *yaml.Node) baseline.Node {
	text, start := c.text, c.offset(from)
	node := baseline.Node{Kind: baseline.String, Start: start, Text: from.Value, Float: math.NaN()}
	if from.Anchor != "" || from.Style&yaml.TaggedStyle != 0 {
		start += len(properties.Find(text[start:]))
	}
	if from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		start = min(start+1, len(text))
	}
	tag := from.ShortTag()
	if from.Value == "" {
		before := bytes.TrimRight(text[:start], " \t\r\n") // in a flow map, the parser places it at the next comma
		if tag == "!!null" && from.Anchor == "" && from.Style == 0 && bytes.HasSuffix(before, []byte(":")) {
			node.Kind = baseline.Null
			node.Start = len(before)
		}
		return node
	}
	if !bytes.HasPrefix(text[start:], []byte(from.Value)) {
		return node
	}
	node.Start = start
	node.Raw = text[start : start+len(from.Value)]
	node.Float = readNumber(from.Value)
	if bytes.HasSuffix(text[:start], []byte(": ")) {
		node.Lead = 1
	}
	switch tag {
	case "!!null":
		node.Kind = baseline.Null
		node.Text = ""
	case "!!bool":
		node.Kind = baseline.Bool
	case "!!int", "!!float":
		node.Kind = baseline.Numeric
		node.Whole = tag == "!!int" && node.Float == math.Trunc(node.Float) && !strings.Contains(from.Value, ".")
		if tag == "!!int" && from.Style&yaml.TaggedStyle != 0 && !node.Whole {
			node.Float = math.NaN() // no reader takes a fraction under that tag
		}
	}
	return node
}
