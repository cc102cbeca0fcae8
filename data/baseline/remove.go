package baseline

import (
	"fmt"
	"maps"
	"slices"

	"plumbline/model"
)

// removeUnwanted deletes each metric that is removed. Of a list by load or a table's line, setValues has made the
// number null, and the whole goes once it has no other.
func removeUnwanted(d *Document, targets []Target) (*Document, error) {
	var trunk Member
	removedIn := map[int]int{} // by the start of a list or an object
	for _, target := range targets {
		number := d.Find(target.Ref)
		if !target.Remove || number == nil {
			continue
		}
		if !target.Ref.Addable && (number.Fixed || !d.syntax.Style().Restores) {
			const byHand = "%s cannot be removed from a file of this kind; remove it by hand"
			return nil, fmt.Errorf(byHand, target.Ref.Title())
		}
		if holder := number.holder; number.Element != "" {
			removedIn[holder.Start]++
			wholeListGoes := target.Ref.Addable || removedIn[holder.Start] >= len(holder.Children)
			if !wholeListGoes || !holder.AllNull() {
				continue
			}
		}
		trunk.growPlace(number.Place)
		for length := len(number.Path); length > number.levelsThatStay(target.Ref); length-- {
			trunk.grow(number.Path[:length]...).mayGo = true
		}
	}
	if len(trunk.Members) == 0 {
		return d, nil
	}
	edited, err := d.spliced(d.removals(&trunk)...)
	if err != nil {
		return nil, err
	}
	// A layout may tell an object of metrics from one of loads by its keys alone.
	if number := edited.firstNumberNotIn(d); number != nil {
		return nil, fmt.Errorf("the removal would change what %s stands for; make it by hand", number.Location())
	}
	return edited, nil
}

// levelsThatStay counts the keys of a number's path that its removal leaves, even if they are then empty. Its hardware
// level goes, and for a case that had no baseline before the review, every object that was added for it.
func (n *Number) levelsThatStay(ref *model.BaselineRef) int {
	switch {
	case n.Case.Room != nil:
		return max(0, len(n.Path)-1-ref.NewLevels)
	case ref.Ungated:
		return 0
	}
	return len(n.Case.Block)
}

func (d *Document) removals(trunk *Member) []Edit {
	if !d.root.Tabular {
		edits, _ := d.prune(trunk, d.root)
		return edits
	}
	inUse := map[string]bool{}
	for _, number := range d.numbers {
		inUse[number.Path[0]] = inUse[number.Path[0]] || number.Value.Known
	}
	var edits []Edit
	for _, line := range trunk.Members {
		if line.mayGo && !inUse[line.Key] {
			edits = append(edits, d.lineAround(d.root.At(line.Key).Start))
		}
	}
	return edits
}

// prune returns the edits that take out of a node all that goes, or else reports that the node itself does.
func (d *Document) prune(m *Member, node Node) (edits []Edit, goes bool) {
	gone := map[string]bool{}
	left := map[string]bool{}
	for _, child := range node.Children {
		left[child.Key] = true
	}
	for _, child := range m.Members {
		if !child.onPath {
			delete(left, child.Key)
			continue
		}
		within, childGoes := d.prune(child, node.At(child.Key))
		edits = append(edits, within...)
		if childGoes {
			gone[child.Key] = true
			delete(left, child.Key)
		}
	}
	switch {
	case m.mayGo && (len(m.Members) == 0 || len(left) == 0):
		return nil, true
	case len(gone) == 0:
		return edits, false
	case node.Raw != nil:
		return append(edits, brackets{node}.without(gone)...), false
	}
	lines := map[Edit]bool{}
	for key := range gone {
		d.markLines(node.At(key), lines)
	}
	return slices.AppendSeq(edits, maps.Keys(lines)), false
}

// markLines notes the line of each key in a member that has no brackets around it.
func (d *Document) markLines(member Node, lines map[Edit]bool) {
	lines[d.lineAround(member.KeyStart)] = true
	for _, child := range member.Children {
		d.markLines(child, lines)
	}
}

// lineAround deletes a line with the line break and any blank lines before it, which is how Style.Lines adds one.
func (d *Document) lineAround(offset int) Edit {
	start, end := LineAt(d.text, offset)
	return Edit{Start: min(start, EndOfLineBefore(d.text, start)), End: end}
}

// firstNumberNotIn returns a number that another version of the file lacks, or has another value for; nil if none.
func (d *Document) firstNumberNotIn(other *Document) *Number {
	for _, c := range d.Cases {
		for _, number := range c.Numbers {
			if same := other.numbers[number.key()]; number.Value.Known && (same == nil || same.Value != number.Value) {
				return number
			}
		}
	}
	return nil
}
