package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/pattern"
	"plumbline/model"
)

// addMissing inserts each metric that the file lacks as null, or as a list of nulls.
func addMissing(d *Document, targets []Target) (*Document, error) {
	editor, canAdd := d.syntax.(MemberEditor)
	blocks := map[blockID]string{}
	for _, target := range targets {
		if target.Ref.Block != "" {
			blocks[d.blockOf(target.Ref)] = target.Ref.Block
		}
	}
	var members []NewMember
	// Backwards, so that a metric's old neighbour is in place before it goes back in.
	for _, target := range slices.Backward(targets) {
		if target.Remove || d.Find(target.Ref) != nil {
			continue
		}
		if !canAdd {
			return nil, fmt.Errorf("%s cannot be added to a file of this kind; add it by hand", target.Ref.Title())
		}
		member, err := d.newMember(target)
		if err != nil {
			return nil, err
		}
		member.Block = cmp.Or(member.Block, blocks[d.blockOf(target.Ref)])
		members = append(members, member)
	}
	if len(members) == 0 {
		return d, nil
	}
	edits, err := editor.AddMembers(d.text, d.root, members)
	if err != nil {
		return nil, err
	}
	return d.spliced(edits...)
}

// blockID tells apart the objects that hold metrics. Only a case with a Room has several.
type blockID struct {
	caseID
	pointer string
}

func (d *Document) blockOf(ref *model.BaselineRef) blockID {
	id := blockID{caseID: caseID{ref.Test, ref.Case}}
	if c := d.CaseOf(ref); c != nil && c.Room != nil {
		id.pointer = ref.Pointer[:max(0, strings.LastIndexByte(ref.Pointer, '/'))]
	}
	return id
}

// memberInRoom puts a metric where it was, if the case has several places for it.
func (c *Case) memberInRoom(target Target) (NewMember, error) {
	places := c.Room.Places(c.bucketFor(target.Ref), target.Ref.Metric)
	if len(places) == 0 {
		return NewMember{}, fmt.Errorf("its layout has no place for %s; add it by hand", target.Ref.Title())
	}
	wasThere := func(place Place) bool { return jsontree.Pointer(place.Path...) == target.Ref.Pointer }
	place := places[max(0, slices.IndexFunc(places, wasThere))]
	member := NewMember{Path: place.Path, Before: target.Before, BlockDepth: len(place.Path) - 1}
	if place.Missing == 0 {
		return member, nil
	}
	present := len(place.Path) - 1 - place.Missing
	member.Labels = map[int][]pattern.Label{}
	for level := present; level < len(place.Labels); level++ {
		member.Labels[level] = place.Labels[level]
	}
	// What is new is spaced like its last neighbour.
	for _, neighbour := range c.Document.root.At(place.Path[:present]...).Children {
		if len(neighbour.Children) > 0 {
			member.Block, member.BlockDepth = string(neighbour.Raw), present+1
		}
	}
	return member, nil
}

func (d *Document) newMember(target Target) (NewMember, error) {
	ref := target.Ref
	c := d.CaseOf(ref)
	if c == nil {
		return NewMember{}, fmt.Errorf("it no longer has the case %s", ref.Label())
	}
	if c.Room != nil {
		return c.memberInRoom(target)
	}
	member := NewMember{
		Path:       c.PathOf(c.bucketFor(ref), ref.Metric),
		Before:     target.Before,
		BlockDepth: len(c.blockPath()),
	}
	if ref.Element != "" {
		member.Length = c.ListLength()
		member.Hints = []string{ref.Blank, c.blankList()}
	}
	return member, nil
}

// bucketFor returns the hardware level that a baseline goes into: one that the case has, or else its old one. If the
// case has gained hardware levels since the review began, a new baseline goes under its own hardware.
func (c *Case) bucketFor(ref *model.BaselineRef) string {
	for _, bucket := range bucketsFor(ref) {
		if slices.ContainsFunc(c.Numbers, func(n *Number) bool { return n.Bucket == bucket }) {
			return bucket
		}
	}
	if ref.Bucket == "" && ref.Addable && len(c.Numbers) > 0 && c.Document.Layout.Traits().Buckets != nil {
		return ref.Hardware
	}
	return ref.Bucket
}

// blockPath leads to the object that holds the case's metrics, or its buckets.
func (c *Case) blockPath() []string {
	path := c.PathOf("", "metric")
	return path[:len(path)-1]
}

// blankBlock is the object at a path as written, with null for each of the case's numbers in it.
func (c *Case) blankBlock(path []string) string {
	block := c.Document.root.At(path...)
	var values []Node
	for _, number := range c.Numbers {
		if number.node.Start >= block.Start && number.node.End() <= block.End() {
			values = append(values, number.node)
		}
	}
	return c.Document.blanked(block, values)
}

// blankList is the case's first list by load, with null for each value; "" if it has none.
func (c *Case) blankList() string {
	for _, number := range c.Numbers {
		if number.holder.Kind == List && len(number.holder.Children) == c.ListLength() {
			return number.blank()
		}
	}
	return ""
}

// removal is a member that is to go.
type removal struct {
	path []string
	// keep is the length of the longest part of path that stays, even if it is left empty.
	keep int
	// labels are as in Place. An element that has nothing else is empty.
	labels [][]pattern.Label
}

// labelCount is how many members of the object at path[:length] are there only to name it.
func (r removal) labelCount(length int) int {
	if length > len(r.labels) {
		return 0
	}
	keys := map[string]bool{}
	for _, label := range r.labels[length-1] {
		keys[label.Path[0]] = true
	}
	return len(keys)
}

// removeUnwanted deletes each metric that is removed, unless it is a list that other loads still need.
func removeUnwanted(d *Document, targets []Target) (*Document, error) {
	editor, canRemove := d.syntax.(MemberEditor)
	var removals []removal
	removedIn := map[int]int{} // by the start of a list or an object
	for _, target := range targets {
		number := d.Find(target.Ref)
		if !target.Remove || number == nil {
			continue
		}
		if holder := number.holder; number.Element != "" {
			removedIn[holder.Start]++
			wholeListGoes := target.Ref.Addable || removedIn[holder.Start] >= len(holder.Children)
			if !wholeListGoes || !holder.AllNull() {
				continue
			}
		}
		if !canRemove || number.Fixed && !target.Ref.Addable {
			const byHand = "%s cannot be removed from a file of this kind; remove it by hand"
			return nil, fmt.Errorf(byHand, target.Ref.Title())
		}
		removals = append(removals, removalOf(number, target.Ref))
	}
	if len(removals) == 0 {
		return d, nil
	}
	edits := editor.RemoveMembers(d.root, d.withEmptiedParents(removals))
	edited, err := d.spliced(edits...)
	if err != nil {
		return nil, err
	}
	return edited, checkSameMeaning(d, edited)
}

// checkSameMeaning refuses a removal after which a number that stays is read as another's. A layout may tell
// an object of metrics from one of loads by its keys alone.
func checkSameMeaning(before, after *Document) error {
	for _, c := range after.Cases {
		for _, number := range c.Numbers {
			if number.Value.Known && before.numbers[number.address(c.bucketKey(number.Bucket))] == nil {
				return fmt.Errorf("the removal would change what %s stands for; make it by hand", number.Location())
			}
		}
	}
	return nil
}

// removalOf says which parents go with a number if it leaves them empty: its hardware level, and for a case that had no
// baseline before the review, every object that was added for it.
func removalOf(number *Number, ref *model.BaselineRef) removal {
	path := number.Case.PathOf(number.Bucket, number.Metric)
	switch {
	case number.Case.Room != nil:
		return removal{path: path, keep: max(0, len(path)-1-ref.NewLevels), labels: number.place().Labels}
	case ref.Ungated:
		return removal{path: path}
	case number.Bucket != "":
		return removal{path: path, keep: len(number.Case.blockPath())}
	}
	return removal{path: path, keep: len(path) - 1}
}

// withEmptiedParents returns the paths to remove. Where all of an object's members go and it may go too, that is the
// object's own path.
func (d *Document) withEmptiedParents(removals []removal) [][]string {
	goes := map[int]bool{} // by a node's start, as is lost
	lost := map[int]int{}
	for _, r := range removals {
		for length := len(r.path); length > r.keep; length-- {
			node := d.root.At(r.path[:length]...)
			if goes[node.Start] || length < len(r.path) && lost[node.Start]+r.labelCount(length) < len(node.Children) {
				break
			}
			goes[node.Start] = true
			lost[d.root.At(r.path[:length-1]...).Start]++
		}
	}
	var paths [][]string
	for _, r := range removals {
		path := r.path
		for len(path) > 1 && goes[d.root.At(path[:len(path)-1]...).Start] {
			path = path[:len(path)-1]
		}
		paths = append(paths, path)
	}
	return paths
}
