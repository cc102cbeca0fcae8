package jsonsyntax

import (
	"bytes"
	"container/list"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
)

// branch is one key of the paths that are to be added or removed. Paths that begin alike share their branches.
type branch struct {
	key      string
	children []*branch
	byKey    map[string]*branch

	nulls  string        // the value of a new metric
	before []string      // as in baseline.NewMember
	former baseline.Node // how it was written before, if that is known

	isElement bool   // it is a new element of a list
	label     string // the text of a field that names such an element
}

// grow returns the branch at the end of a path, and makes those that are missing.
func (b *branch) grow(path []string) *branch {
	for _, key := range path {
		if b.byKey == nil {
			b.byKey = map[string]*branch{}
		}
		if b.byKey[key] == nil {
			b.byKey[key] = &branch{key: key}
			b.children = append(b.children, b.byKey[key])
		}
		b = b.byKey[key]
	}
	return b
}

func (b *branch) isEnd() bool { return b != nil && len(b.children) == 0 }

// RemoveMembers implements baseline.MemberEditor.
func (Syntax) RemoveMembers(root baseline.Node, paths [][]string) []baseline.Edit {
	var trunk branch
	for _, path := range paths {
		trunk.grow(path)
	}
	return trunk.removeFrom(root)
}

func (b *branch) removeFrom(value baseline.Node) []baseline.Edit {
	present := object{value}
	var edits []baseline.Edit
	if len(present.Children) > 0 {
		edits = present.without(func(key string) bool { return b.byKey[key].isEnd() })
	}
	for _, child := range b.children {
		if !child.isEnd() {
			edits = append(edits, child.removeFrom(present.At(child.key))...)
		}
	}
	return edits
}

// AddMembers implements baseline.MemberEditor. A parent that is null becomes an object.
func (s Syntax) AddMembers(text []byte, root baseline.Node, members []baseline.NewMember) ([]baseline.Edit, error) {
	var trunk branch
	for _, member := range members {
		trunk.growElements(member)
		if metric := trunk.grow(member.Path); metric.nulls == "" {
			metric.nulls = s.nulls(member)
			metric.before = member.Before
		}
		if block := trunk.grow(member.Path[:member.BlockDepth]); member.Block != "" && block.former.Raw == nil {
			block.former, _ = s.Parse([]byte(member.Block)) // a damaged one is done without
			block.former.Link()
		}
	}
	edits, err := trunk.addTo(root, nil)
	if 2*bytes.Count(text, []byte("\r\n")) > bytes.Count(text, []byte("\n")) {
		for i := range edits {
			edits[i].Text = strings.ReplaceAll(edits[i].Text, "\n", "\r\n")
		}
	}
	return edits, err
}

// addTo returns the edits that give a value, which is at path, all of the branch's children.
func (b *branch) addTo(value baseline.Node, path []string) ([]baseline.Edit, error) {
	present := object{value}
	isObject := value.Kind == baseline.Object
	if b.isEnd() || !isObject && value.Kind != baseline.Null && !b.isList() && !present.has(b.children[0].key) {
		return nil, fmt.Errorf("%s already holds something else; change it by hand", jsontree.Pointer(path...))
	}
	if len(present.Children) == 0 {
		return []baseline.Edit{{Start: value.Start, End: value.End(), Text: b.spell()}}, nil
	}
	former := b.handDownFormer()
	var edits []baseline.Edit
	if isObject {
		edits = b.insertInto(present, former)
	} else if b.isList() {
		edits = b.appendTo(present)
	}
	for _, child := range b.children {
		if !present.has(child.key) {
			continue
		}
		within, err := child.addTo(present.At(child.key), append(path, child.key))
		if err != nil {
			return nil, err
		}
		edits = append(edits, within...)
	}
	return edits, nil
}

// handDownFormer gives each child its part of the branch's former text, and returns that text as an object.
func (b *branch) handDownFormer() object {
	if len(b.former.Children) == 0 {
		return object{}
	}
	former := object{b.former}
	for _, child := range b.children {
		child.former = former.At(child.key)
		if last := former.Children[len(former.Children)-1]; !child.isEnd() && !former.has(child.key) {
			child.former = last // a new level is spaced like its neighbour
		}
	}
	if b.isList() != (former.Kind == baseline.List) {
		return object{}
	}
	return former
}

// insertInto spaces each new member as it was before, or else like its neighbours.
func (b *branch) insertInto(present, former object) []baseline.Edit {
	var edits []baseline.Edit
	var waiting []string
	spacingOf := func(key string) object {
		if former.has(key) && len(former.Children) > 1 {
			return former
		}
		return present
	}
	for _, key := range b.order(present, former) {
		if !present.has(key) {
			waiting = append(waiting, key)
			continue
		}
		var text strings.Builder
		for _, added := range waiting {
			like := spacingOf(added)
			text.WriteString(b.spellMember(added, like) + like.comma(like.Index(added)))
		}
		if at := present.Children[present.Index(key)].KeyStart; len(waiting) > 0 {
			edits = append(edits, baseline.Edit{Start: at, End: at, Text: text.String()})
		}
		waiting = nil
	}
	var text strings.Builder
	for _, added := range waiting {
		like := spacingOf(added)
		text.WriteString(like.comma(like.Index(added)-1) + b.spellMember(added, like))
	}
	if at := present.Children[len(present.Children)-1].End(); len(waiting) > 0 {
		edits = append(edits, baseline.Edit{Start: at, End: at, Text: text.String()})
	}
	return edits
}

// order lists an object's keys with the branch's among them. Those that it had before go back to their places.
func (b *branch) order(present, former object) []string {
	keys := list.New()
	placed := map[string]*list.Element{}
	place := func(key string, before ...string) {
		if placed[key] != nil {
			return
		}
		if at := slices.IndexFunc(before, func(next string) bool { return placed[next] != nil }); at >= 0 {
			placed[key] = keys.InsertBefore(key, placed[before[at]])
		} else {
			placed[key] = keys.PushBack(key)
		}
	}
	for _, m := range present.Children {
		place(m.Key)
	}
	var next []string
	for _, m := range slices.Backward(former.Children) {
		if b.byKey[m.Key] != nil {
			place(m.Key, next...)
		}
		if placed[m.Key] != nil {
			next = []string{m.Key}
		}
	}
	for _, child := range b.children {
		place(child.key, child.before...)
	}
	var order []string
	for element := keys.Front(); element != nil; element = element.Next() {
		order = append(order, element.Value.(string))
	}
	return order
}

func (b *branch) spellMember(key string, like object) string {
	return jsontree.Quote(key) + like.colon(key) + b.byKey[key].spell()
}

// spell writes a value that is wholly new.
func (b *branch) spell() string {
	switch {
	case b.label != "":
		return b.spellLabel()
	case b.isEnd():
		return b.nulls
	case b.isList():
		return b.spellList()
	}
	former := b.handDownFormer()
	opening, closing := former.padding()
	var text strings.Builder
	comma := ""
	for _, key := range b.order(object{}, former) {
		text.WriteString(comma + b.spellMember(key, former))
		comma = former.comma(former.Index(key))
	}
	return "{" + opening + text.String() + closing + "}"
}

// nulls spells a new member's value.
func (s Syntax) nulls(member baseline.NewMember) string {
	if member.Length == 0 {
		return "null"
	}
	for _, hint := range member.Hints {
		hinted, err := s.Parse([]byte(hint))
		if err == nil && hinted.AllNull() && !slices.ContainsFunc(hinted.Children, isNamed) {
			return string(hinted.Raw)
		}
	}
	return "[null" + strings.Repeat(", null", member.Length-1) + "]"
}

// isNamed is false of an element of a list, and of a member whose key is a number.
func isNamed(child baseline.Node) bool {
	_, err := strconv.ParseFloat(child.Key, 64)
	return err != nil
}
