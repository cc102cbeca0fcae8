package baseline

import (
	"fmt"
	"slices"

	"plumbline/model"
)

// withRoomFor inserts the target's metric as null, or as a list of nulls, with any parents that it lacks.
func (d *Document) withRoomFor(target Target) (*Document, error) {
	ref := target.Ref
	c := d.CaseOf(ref)
	if c == nil {
		return nil, fmt.Errorf("it no longer has the case %s", ref.Label())
	}
	editor, canAdd := d.syntax.(MemberEditor)
	if !canAdd {
		return nil, fmt.Errorf("%s cannot be added to a file of this kind; add it by hand", ref.Title())
	}
	member := NewMember{Path: c.PathOf(c.bucketFor(ref), ref.Metric), Before: target.Before}
	if ref.Element != "" {
		member.Length = c.ListLength()
		member.Hints = []string{ref.Blank, c.blankList()}
	}
	edit, err := editor.AddMember(d.text, member)
	if err != nil {
		return nil, err
	}
	return d.spliced(edit)
}

// bucketFor returns the bucket that a baseline goes back into: one that the case has, or else its old one.
func (c *Case) bucketFor(ref *model.BaselineRef) string {
	for _, bucket := range bucketsFor(ref) {
		if slices.Contains(c.Buckets(), bucket) {
			return bucket
		}
	}
	return ref.Bucket
}

// blankList is the case's first list by step, with null for each value; "" if it has none.
func (c *Case) blankList() string {
	for _, number := range c.Numbers {
		if number.holder.Kind == List && len(number.holder.Children) == c.ListLength() {
			return number.blank()
		}
	}
	return ""
}

// without deletes the target's metric, unless it is a list that other steps still need.
func (d *Document) without(target Target, targets []Target) (*Document, error) {
	number := d.Find(target.Ref)
	if number == nil {
		return d, nil
	}
	if number.Element != "" {
		wholeListGoes := target.Ref.Addable || d.removalsIn(number.holder, targets) >= len(number.holder.Children)
		if !wholeListGoes || !number.holder.AllNull() {
			return d, nil
		}
	}
	editor, canRemove := d.syntax.(MemberEditor)
	if !canRemove {
		return nil, fmt.Errorf("%s cannot be removed from a file of this kind; remove it by hand", target.Ref.Title())
	}
	path := number.Case.PathOf(number.Bucket, number.Metric)
	// The parents that were made for an ungated case go with their last metric.
	for target.Ref.Ungated && len(path) > 1 && len(d.root.At(path[:len(path)-1]...).Children) == 1 {
		path = path[:len(path)-1]
	}
	edit, err := editor.RemoveMember(d.text, path)
	if err != nil {
		return nil, err
	}
	return d.spliced(edit)
}

// removalsIn counts the targets that remove an element of one list or object.
func (d *Document) removalsIn(holder Node, targets []Target) int {
	count := 0
	for _, target := range targets {
		number := d.Find(target.Ref)
		if target.Remove && number != nil && number.Element != "" && number.holder.Start == holder.Start {
			count++
		}
	}
	return count
}
