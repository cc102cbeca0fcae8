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

// Find returns the number that a slot names today, wherever it has moved; nil if the file lacks it.
func (d *Document) Find(slot *model.Slot) *Number {
	address := slot.Address
	for _, address.Hardware = range bucketsFor(slot) {
		if number := d.numbers[address]; number != nil {
			return number
		}
	}
	return nil
}

// bucketsFor lists where a slot may be: where it was, or moved into or out of the default hardware's bucket.
func bucketsFor(slot *model.Slot) []string {
	buckets := []string{slot.Bucket, cmp.Or(slot.Hardware, slot.Bucket)}
	if slot.OnDefault {
		buckets = append(buckets, "")
	}
	return buckets
}

// CaseOf returns the case that a slot belongs to, or nil. A plain file has room for any.
func (d *Document) CaseOf(slot *model.Slot) *Case {
	firstStep, _, _ := strings.Cut(slot.Step, ",")
	for _, c := range d.Cases {
		hasStep := slices.ContainsFunc(c.Steps, func(step Step) bool { return step.Key == firstStep })
		if c.Test == slot.Test && c.Key == slot.Case && (hasStep || strings.HasPrefix(firstStep, "[")) {
			return c
		}
	}
	if d.Plain && slot.Step == "" {
		return d.NewPlainCase(slot.Test, slot.Case)
	}
	return nil
}

// Location is the number's FILE#POINTER.
func (n *Number) Location() string { return n.Case.File + "#" + jsontree.Pointer(n.path()...) }

// Target is the state that a slot should be in.
type Target struct {
	Slot   *model.Slot
	Value  model.Number // absent: null, or no number at all if Remove is set
	Remove bool
	Before []string // if it has to be inserted, it goes before the first of these keys that is there
}

// Holds reports whether the document is in the target's state. Within a list, null stands for "removed".
func (d *Document) Holds(target Target) bool {
	number := d.Find(target.Slot)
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
		if err == nil && !target.Remove && edited.Find(target.Slot) == nil {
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
			err = fmt.Errorf("%s does not fit the file as it is now", target.Slot.Title())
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
		number := d.Find(target.Slot)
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
// The slot may come from somebody else's review, so its spelling is checked.
func (t Target) spelling(old jsontree.Value) string {
	if !t.Value.Known {
		return "null"
	}
	if was, err := jsontree.Parse([]byte(t.Slot.Spelling)); err == nil && t.Value == t.Slot.Baseline && was.Float() == t.Value.Value {
		return string(was.Raw())
	}
	if old.Kind() == jsontree.String {
		return jsontree.Quote(t.Value.String())
	}
	return t.Value.String()
}

// withRoomFor inserts the target's metric as null, or as a list of nulls, with any parents that it lacks.
func (d *Document) withRoomFor(target Target) (*Document, error) {
	slot := target.Slot
	c := d.CaseOf(slot)
	if c == nil {
		return nil, fmt.Errorf("it no longer has the case %s", slot.Label())
	}
	bucket := slot.Bucket
	if at := slices.IndexFunc(bucketsFor(slot), func(b string) bool { return slices.Contains(c.Buckets(), b) }); at >= 0 {
		bucket = bucketsFor(slot)[at]
	}
	path := c.metricPath(bucket, slot.Metric)
	text := d.nulls(c, slot)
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
	return nil, errors.New("it has no place for " + slot.Title())
}

// nulls is the text of a metric that has no value yet, laid out as it was, or else like a neighbour.
func (d *Document) nulls(c *Case, slot *model.Slot) string {
	if slot.Element == "" {
		return "null"
	}
	text := "[null" + strings.Repeat(", null", c.listLength()-1) + "]"
	for _, number := range c.Numbers {
		if len(number.holder.Elements()) == c.listLength() {
			text = blank(number.holder)
			break
		}
	}
	if was, err := jsontree.Parse([]byte(slot.Blank)); err == nil && allNull(was) && !isBucket(was) {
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
	number := d.Find(target.Slot)
	if number == nil {
		return d, nil
	}
	if number.Element != "" {
		removed := 0
		for _, other := range targets {
			if sibling := d.Find(other.Slot); other.Remove && sibling != nil && sibling.holder == number.holder {
				removed++
			}
		}
		if !allNull(number.holder) || !target.Slot.Spare && removed < len(valuesOf(number.holder)) {
			return d, nil
		}
	}
	path := number.Case.metricPath(number.Bucket, number.Metric)
	// The parents that were made for an ungated case go with their last metric.
	for target.Slot.Ungated && len(path) > 1 && len(valuesOf(d.root.At(path[:len(path)-1]...))) == 1 {
		path = path[:len(path)-1]
	}
	return d.spliced(d.root.At(path[:len(path)-1]...).Delete(path[len(path)-1]))
}
