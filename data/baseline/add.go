package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// addMissing inserts each metric that the file lacks, as a null or a list of nulls.
func addMissing(d *Document, targets []Target) (*Document, error) {
	var trunk Member
	for _, target := range targets {
		if target.Remove || d.Find(target.Ref) != nil {
			continue
		}
		c, place, err := d.placeOf(target.Ref)
		if err != nil {
			return nil, err
		}
		metric := trunk.growPlace(place)
		metric.Value = c.nulls(target.Ref)
		if place.Whole {
			metric.Value = "0" // so that its value is spelled as an integer
		}
		metric.before = target.Before
		if c.Room != nil {
			trunk.like = d.root
		}
	}
	if len(trunk.Members) == 0 {
		return d, nil
	}
	d.recallBlocks(&trunk, targets)
	trunk.imitate(d.syntax.Style())
	edits, err := d.additions(&trunk, d.root, nil)
	if err != nil {
		return nil, err
	}
	lineBreak := lineBreakOf(d.text)
	for i := range edits {
		edits[i].Text = strings.ReplaceAll(edits[i].Text, "\n", lineBreak)
	}
	edited, err := d.spliced(edits...)
	if err != nil || d.firstNumberNotIn(edited) != nil {
		return nil, errors.New("it is written in a way that nothing can be added to; add the new entries by hand")
	}
	return edited, nil
}

// placeOf returns where a baseline goes: where it was, if its case has several places for it.
func (d *Document) placeOf(ref *model.BaselineRef) (*Case, Place, error) {
	c := d.CaseOf(ref)
	if c == nil {
		return nil, Place{}, fmt.Errorf("it no longer has the case %s", ref.Label())
	}
	places := c.places(c.bucketFor(ref), ref.Metric)
	if len(places) == 0 {
		return nil, Place{}, fmt.Errorf("its layout has no place for %s; add it by hand", ref.Title())
	}
	wasThere := func(place Place) bool { return jsontree.Pointer(place.Path...) == ref.Pointer }
	return c, places[max(0, slices.IndexFunc(places, wasThere))], nil
}

// bucketFor returns the hardware level that a baseline goes into: one that the case has, or else its old one. If the
// case has gained hardware levels since the review began, a new baseline goes under its own hardware.
func (c *Case) bucketFor(ref *model.BaselineRef) string {
	for _, bucket := range bucketsFor(ref) {
		if slices.ContainsFunc(c.Numbers, func(n *Number) bool { return n.Bucket == bucket }) {
			return bucket
		}
	}
	if ref.Bucket == "" && ref.Addable && len(c.Numbers) > 0 && c.Document.Traits.Buckets != nil {
		return ref.Hardware
	}
	return ref.Bucket
}

// nulls spells a new metric's value. A list is spelled as it was before, or else like another of the case's.
func (c *Case) nulls(ref *model.BaselineRef) string {
	null := c.Document.syntax.Style().Null
	if ref.Element == "" {
		return null
	}
	spellings := []string{ref.Blank}
	for _, number := range c.Numbers {
		if number.holder.Kind == List && len(number.holder.Children) == c.ListLength() {
			spellings = append(spellings, number.blank())
		}
	}
	isNamed := func(child Node) bool { return math.IsNaN(ReadDecimal(child.Key)) }
	for _, spelling := range spellings { // the first may come from somebody else's review
		list, err := c.Document.syntax.Parse([]byte(spelling))
		if err == nil && list.AllNull() && !slices.ContainsFunc(list.Children, isNamed) {
			return string(list.Raw)
		}
	}
	return "[" + null + strings.Repeat(", "+null, c.ListLength()-1) + "]"
}

// recallBlocks tells the objects that hold new metrics how they were written when the review began.
func (d *Document) recallBlocks(trunk *Member, targets []Target) {
	for _, target := range targets {
		if target.Ref.Block == "" {
			continue
		}
		c, place, err := d.placeOf(target.Ref)
		if err != nil {
			continue
		}
		block := trunk
		for _, key := range c.blockAround(place) {
			block = cmp.Or(block.byKey[key], &Member{})
		}
		block.like, _ = d.syntax.Parse([]byte(target.Ref.Block)) // a damaged one is done without
		block.like.link([]byte(target.Ref.Block))
	}
}

// additions returns the edits that give a node all that is below its member. Keys lead to the node.
func (d *Document) additions(m *Member, node Node, keys []string) ([]Edit, error) {
	var edits []Edit
	var missing []*Member
	for _, child := range m.Members {
		present := node.At(child.Key)
		if present.Kind == Absent {
			missing = append(missing, child)
			continue
		}
		if !child.onPath {
			continue
		}
		below := keys
		if node.Kind == Object {
			below = append(slices.Clip(keys), child.Key)
		}
		within, err := d.additions(child, present, below)
		if err != nil {
			return nil, err
		}
		edits = append(edits, within...)
	}
	style := d.syntax.Style()
	switch {
	case len(missing) == 0 && len(m.Members) > 0:
		return edits, nil
	case len(missing) == 0 || node.Kind != Object && node.Kind != Null && !missing[0].IsElement:
		return nil, fmt.Errorf("%s already holds something else; change it by hand", jsontree.Pointer(keys...))
	case node.Raw == nil:
		return append(edits, style.Lines(d.text, keys, node, missing)...), nil
	case len(node.Children) == 0:
		return []Edit{{Start: node.Start, End: node.End(), Text: m.valueInBrackets(style)}}, nil
	}
	return append(edits, brackets{node}.with(missing, m.like, style)...), nil
}

func lineBreakOf(text []byte) string {
	feeds := bytes.Count(text, []byte("\n"))
	switch {
	case 2*bytes.Count(text, []byte("\r\n")) > feeds:
		return "\r\n"
	case feeds == 0 && bytes.Contains(text, []byte("\r")):
		return "\r"
	}
	return "\n"
}

// ByHand says what to write for a case or a hardware that cannot be adopted, after the example of this case.
// That must have a Room.
func (c *Case) ByHand(modelID, config, bucket string) string {
	d, style := c.Document, c.Document.syntax.Style()
	var trunk Member
	for _, place := range c.Room.Example(modelID, config, bucket) {
		trunk.growPlace(place).Value = style.Null
	}
	trunk.imitate(style)
	var entry string
	switch {
	case d.root.Tabular:
		entry = strings.Trim(style.Lines(d.text, nil, d.root, trunk.Members)[0].Text, "\n")
	case style.Colon == " = ": // TOML has no brackets at its top
		entry = strings.TrimSuffix(strings.TrimPrefix(trunk.valueInBrackets(style), "{"), "}")
	default:
		entry = trunk.valueInBrackets(style)
	}
	const byHand = "write `%s` in %s or a file like it, and run `plumbline start --refresh`"
	return fmt.Sprintf(byHand, entry, d.Name)
}
