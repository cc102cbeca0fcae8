package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// Find returns the number that a baseline names today, wherever it has moved; nil if the file lacks it.
func (d *Document) Find(ref *model.BaselineRef) *Number {
	address := ref.Address
	for _, address.Hardware = range bucketsFor(ref) {
		if number := d.numbers[address]; number != nil {
			return number
		}
	}
	return nil
}

// bucketsFor lists where a baseline may be: where it was, or moved into or out of the default hardware's bucket.
func bucketsFor(ref *model.BaselineRef) []string {
	buckets := []string{ref.Bucket, cmp.Or(ref.Hardware, ref.Bucket)}
	if ref.OnDefault {
		buckets = append(buckets, "")
	}
	return buckets
}

// CaseOf returns the case that a baseline belongs to, or nil. A plain file has room for any.
func (d *Document) CaseOf(ref *model.BaselineRef) *Case {
	firstStep, _, _ := strings.Cut(ref.Step, ",")
	for _, c := range d.Cases {
		hasStep := slices.ContainsFunc(c.Steps, func(step Step) bool { return step.Key == firstStep })
		if c.Test == ref.Test && c.Key == ref.Case && (hasStep || strings.HasPrefix(firstStep, "[")) {
			return c
		}
	}
	if d.Plain && ref.Step == "" {
		return d.NewPlainCase(ref.Test, ref.Case)
	}
	return nil
}

// Location is the number's FILE#POINTER.
func (n *Number) Location() string { return n.Case.File + "#" + jsontree.Pointer(n.path()...) }

// Target is the state that a baseline should be in.
type Target struct {
	Ref    *model.BaselineRef
	Value  model.Number // absent: null, or no number at all if Remove is set
	Remove bool
	Before []string // if it has to be inserted, it goes before the first of these keys that is there
}

// Holds reports whether the document is in the target's state. Within a list, null stands for "removed".
func (d *Document) Holds(target Target) bool {
	number := d.Find(target.Ref)
	if target.Remove {
		return number == nil || number.Element != "" && !number.Value.Known
	}
	return number != nil && number.Value == target.Value
}

// Edited returns the document in the targets' states. Only the bytes of those numbers
// change, and those of a member that is added or removed.
func (d *Document) Edited(targets []Target) (*Document, error) {
	edited, err := d, error(nil)
	// Backwards, so that a metric's old neighbour is in place before it goes back in.
	for _, target := range slices.Backward(targets) {
		if err == nil && !target.Remove && edited.Find(target.Ref) == nil {
			edited, err = edited.withRoomFor(target)
		}
	}
	if err == nil {
		edited, err = edited.withValues(targets)
	}
	for _, target := range targets {
		if err == nil && target.Remove {
			edited, err = edited.without(target, targets)
		}
	}
	for _, target := range targets {
		if err == nil && !edited.Holds(target) {
			err = fmt.Errorf("%s does not fit the file as it is now", target.Ref.Title())
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot edit %s: %w", d.Path, err)
	}
	return edited, nil
}

func (d *Document) spliced(edits ...jsontree.Edit) (*Document, error) {
	if len(edits) == 0 {
		return d, nil
	}
	if same, err := d.encoding.Encode(d.text); err != nil || !bytes.Equal(same, d.Raw) {
		return nil, errors.New("its encoding cannot be kept; save it as UTF-8")
	}
	raw, err := d.encoding.Encode(jsontree.Splice(d.text, edits...))
	if err != nil {
		return nil, err
	}
	return Parse(d.Name, d.Path, raw)
}

func (d *Document) withValues(targets []Target) (*Document, error) {
	var edits []jsontree.Edit
	claimed := map[*Number]bool{}
	for _, target := range targets {
		number := d.Find(target.Ref)
		if number == nil || number.Value == target.Value || target.Remove && number.Element == "" {
			continue
		}
		if claimed[number] {
			return nil, fmt.Errorf("two rows name %s", number.Location())
		}
		claimed[number] = true
		edits = append(edits, number.value.Replace(target.spelling(number.value)))
	}
	return d.spliced(edits...)
}

// spelling is the shortest one, but gives a baseline back as it was, and keeps a quoted number quoted.
// The baseline may come from somebody else's review, so its spelling is checked.
func (t Target) spelling(old jsontree.Value) string {
	if !t.Value.Known {
		return "null"
	}
	if was, err := jsontree.Parse([]byte(t.Ref.Spelling)); err == nil && t.Value == t.Ref.Baseline && was.Float() == t.Value.Value {
		return string(was.Raw())
	}
	if old.Kind() == jsontree.String {
		return jsontree.Quote(t.Value.String())
	}
	return t.Value.String()
}

// withRoomFor inserts the target's metric as null, or as a list of nulls, with any parents that it lacks.
func (d *Document) withRoomFor(target Target) (*Document, error) {
	ref := target.Ref
	c := d.CaseOf(ref)
	if c == nil {
		return nil, fmt.Errorf("it no longer has the case %s", ref.Label())
	}
	bucket := ref.Bucket
	if at := slices.IndexFunc(bucketsFor(ref), func(b string) bool { return slices.Contains(c.Buckets(), b) }); at >= 0 {
		bucket = bucketsFor(ref)[at]
	}
	path := c.metricPath(bucket, ref.Metric)
	text := d.nulls(c, ref)
	for depth := len(path) - 1; depth >= 0; depth-- {
		parent := d.root.At(path[:depth]...)
		switch member := parent.Get(path[depth]); {
		case member.Kind() == jsontree.Null && depth < len(path)-1:
			return d.spliced(member.Replace(text))
		case member.Exists():
			return nil, fmt.Errorf("%s already holds something else; change it by hand", jsontree.Pointer(path[:depth+1]...))
		case parent.Kind() == jsontree.Object:
			return d.spliced(parent.Insert(path[depth], text, target.Before...))
		}
		text = "{" + jsontree.Quote(path[depth]) + ": " + text + "}"
	}
	return nil, errors.New("it has no place for " + ref.Title())
}

// nulls is the text of a metric that has no value yet, laid out as it was, or else like a neighbour.
func (d *Document) nulls(c *Case, ref *model.BaselineRef) string {
	if ref.Element == "" {
		return "null"
	}
	text := "[null" + strings.Repeat(", null", c.listLength()-1) + "]"
	for _, number := range c.Numbers {
		if len(number.holder.Elements()) == c.listLength() {
			text = blank(number.holder)
			break
		}
	}
	if was, err := jsontree.Parse([]byte(ref.Blank)); err == nil && allNull(was) && !isBucket(was) {
		text = string(was.Raw())
	}
	if bytes.Contains(d.text, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

func allNull(holder jsontree.Value) bool {
	values := valuesOf(holder)
	return len(values) > 0 && !slices.ContainsFunc(values, func(v jsontree.Value) bool { return v.Kind() != jsontree.Null })
}

// without deletes the target's metric, unless it is a list that other steps still need.
func (d *Document) without(target Target, targets []Target) (*Document, error) {
	number := d.Find(target.Ref)
	if number == nil {
		return d, nil
	}
	if number.Element != "" {
		removed := 0
		for _, other := range targets {
			if sibling := d.Find(other.Ref); other.Remove && sibling != nil && sibling.holder == number.holder {
				removed++
			}
		}
		if !allNull(number.holder) || !target.Ref.Addable && removed < len(valuesOf(number.holder)) {
			return d, nil
		}
	}
	path := number.Case.metricPath(number.Bucket, number.Metric)
	// The parents that were made for an ungated case go with their last metric.
	for target.Ref.Ungated && len(path) > 1 && len(valuesOf(d.root.At(path[:len(path)-1]...))) == 1 {
		path = path[:len(path)-1]
	}
	return d.spliced(d.root.At(path[:len(path)-1]...).Delete(path[len(path)-1]))
}
