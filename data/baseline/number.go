package baseline

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// Number is one number, or null, of a case.
type Number struct {
	Case           *Case
	Bucket, Metric string
	Element        string // its index or key, if the metric holds a list or an object
	Loads          []int  // those of Case.Loads that it gates
	Value          model.Number
	Stated
	// Place is that of its metric. A layout need set it only in a case with a Room.
	Place
	// Outright means that the layout names its very key.
	Outright bool

	node       *Node // absent if the number is only addable
	holder     *Node // its list or object; absent unless Element is set
	nextMetric string
	opensBlock bool // it is the first of its hardware, or of its object
}

var absent = &Node{}

// Stated is what a layout says about a number, where the metric's name need not.
type Stated struct {
	Better model.Direction
	Unit   string
	Unset  model.Number // the value that stands for no baseline yet
}

// Aliased reports whether an edit to the number would change another value of its file too.
func (n *Number) Aliased() bool { return n.node.Aliased }

// isSlot is true of an element of a list and of a table's cell, which is removed by making it null.
func (n *Number) isSlot() bool { return n.Element != "" || n.Case.Document.root.Tabular }

func (n *Number) sharesBlock(other *Number) bool {
	return n.Bucket == other.Bucket && slices.Equal(n.Case.blockAround(n.Place), n.Case.blockAround(other.Place))
}

// key is the number's identity within its file.
func (n *Number) key() model.Address { return n.address(n.Case.bucketKey(n.Bucket)) }

// Location is the number's FILE#POINTER.
func (n *Number) Location() string { return n.Case.Document.Name + "#" + n.pointer() }

// Workload digests what the number's loads ask of a run; "" if the file does not say.
func (n *Number) Workload() string {
	if n.Case.Setup == nil {
		return ""
	}
	return n.Case.Setup.Workload(n.Loads)
}

func (n *Number) address(hardware string) model.Address {
	keys := make([]string, len(n.Loads))
	for i, load := range n.Loads {
		keys[i] = n.Case.Loads[load].Key
	}
	slices.Sort(keys)
	if len(keys) == 0 {
		keys = []string{"[" + n.Element + "]"}
	}
	return model.Address{
		File:     n.Case.Document.Name,
		Test:     n.Case.Test,
		Case:     n.Case.Key,
		Load:     strings.Join(keys, ","),
		Hardware: hardware,
		Metric:   n.Metric,
	}
}

// pointer spells the number's path as RFC 6901 does, whatever the file's syntax.
func (n *Number) pointer() string {
	if n.Element == "" {
		return jsontree.Pointer(n.Path...)
	}
	return jsontree.Pointer(n.Path...) + jsontree.Pointer(n.Element)
}

// asWritten records how the file spells the number.
func (n *Number) asWritten() model.AsWritten {
	written := model.AsWritten{Blank: n.blank(), NextMetric: n.nextMetric}
	if n.opensBlock && n.Case.Document.syntax.Style().Restores {
		written.Block = n.blankBlock()
	}
	if raw := string(n.node.Raw); n.node.Kind != Absent && raw != n.Value.Or("null") {
		written.Spelling = cmp.Or(raw, Blank)
	}
	return written
}

// blank is the number's list or object as written, with null for each of its values.
func (n *Number) blank() string { return n.Case.Document.blanked(*n.holder, n.holder.Children) }

// blankBlock is the number's block as written, with null for each of the case's numbers in it.
func (n *Number) blankBlock() string {
	block := n.Case.Document.root.At(n.Case.blockAround(n.Place)...)
	var values []Node
	for _, number := range n.Case.Numbers {
		if number.node.Start >= block.Start && number.node.End() <= block.End() {
			values = append(values, *number.node)
		}
	}
	return n.Case.Document.blanked(block, values)
}

// blanked returns a node's text with null in the place of some values within it.
func (d *Document) blanked(node Node, values []Node) string {
	var edits []Edit
	for _, value := range values {
		null := d.syntax.Spell(model.Number{}, value, "")
		edits = append(edits, Edit{Start: value.Start - node.Start, End: value.End() - node.Start, Text: null})
	}
	return strings.ReplaceAll(string(splice(node.Raw, edits)), "\r\n", "\n")
}
