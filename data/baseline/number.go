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
	// Outright means that the layout names its very key. Fixed means that it may not be removed.
	Outright, Fixed bool

	node        Node // absent if the number is only addable
	holder      Node // its list or object, if Element is set
	nextMetric  string
	opensBucket bool // it is the first of its hardware
}

// Stated is what a layout says about a number, where the metric's name need not.
type Stated struct {
	Better model.Direction
	Unit   string
	Unset  model.Number // the value that stands for no baseline yet
}

// Aliased reports whether an edit to the number would change another value of its file too.
func (n *Number) Aliased() bool { return n.node.Aliased }

// Whole reports whether the file's own reader may take nothing but a whole number in its place.
func (n *Number) Whole() bool { return n.node.Whole }

// block leads to the object that holds a number of a case with a Room, or else all of its case's.
func (n *Number) block() []string {
	if n.Case.Room == nil {
		return n.Case.blockPath()
	}
	path := n.Case.PathOf(n.Bucket, n.Metric)
	return path[:max(0, len(path)-1)]
}

// place is the zero Place unless the number's case has a Room for it.
func (n *Number) place() Place {
	if n.Case.Room == nil {
		return Place{}
	}
	path := n.Case.PathOf(n.Bucket, n.Metric)
	for _, place := range n.Case.Room.Places(n.Bucket, n.Metric) {
		if slices.Equal(place.Path, path) {
			return place
		}
	}
	return Place{}
}

func (n *Number) sharesBlock(other *Number) bool {
	return n.Bucket == other.Bucket && (n.Case.Room == nil || slices.Equal(n.block(), other.block()))
}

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
	path := n.Case.PathOf(n.Bucket, n.Metric)
	if n.Element != "" {
		path = append(path, n.Element)
	}
	return jsontree.Pointer(path...)
}

// asWritten records how the file spells the number.
func (n *Number) asWritten() model.AsWritten {
	written := model.AsWritten{Blank: n.blank(), NextMetric: n.nextMetric}
	if _, canEdit := n.Case.Document.syntax.(MemberEditor); canEdit && n.opensBucket {
		written.Block = n.Case.blankBlock(n.block())
	}
	if raw := string(n.node.Raw); n.node.Kind != Absent && raw != n.Value.Or("null") {
		written.Spelling = cmp.Or(raw, Blank)
	}
	return written
}

// blank is the number's list or object as written, with null for each of its values.
func (n *Number) blank() string { return n.Case.Document.blanked(n.holder, n.holder.Children) }

// blanked returns a node's text with null in the place of some values within it.
func (d *Document) blanked(node Node, values []Node) string {
	var edits []Edit
	for _, value := range values {
		null := d.syntax.Spell(model.Number{}, value, "")
		edits = append(edits, Edit{Start: value.Start - node.Start, End: value.End() - node.Start, Text: null})
	}
	return strings.ReplaceAll(string(splice(node.Raw, edits)), "\r\n", "\n")
}
