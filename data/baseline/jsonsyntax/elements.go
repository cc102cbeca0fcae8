package jsonsyntax

import (
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
)

// growElements makes the branches of the new list elements on a member's path, with the fields that name them.
func (b *branch) growElements(member baseline.NewMember) {
	for level := range member.Path {
		for _, label := range member.Labels[level] {
			element := b.grow(member.Path[:level+1])
			element.isElement = true
			element.grow(label.Path).label = label.Text
		}
	}
}

func (b *branch) isList() bool {
	return slices.ContainsFunc(b.children, func(child *branch) bool { return child.isElement })
}

// spellElements writes the new elements. Members are added last first, so this restores their order.
func (b *branch) spellElements(comma string) string {
	var elements []string
	for _, child := range slices.Backward(b.children) {
		if child.isElement {
			elements = append(elements, child.spell())
		}
	}
	return strings.Join(elements, comma)
}

// appendTo puts the new elements at the end of a list that has some.
func (b *branch) appendTo(list object) []baseline.Edit {
	last := len(list.Children) - 1
	comma, at := list.comma(last), list.Children[last].End()
	return []baseline.Edit{{Start: at, End: at, Text: comma + b.spellElements(comma)}}
}

func (b *branch) spellList() string {
	former := b.handDownFormer()
	opening, closing := former.padding()
	return "[" + opening + b.spellElements(former.comma(0)) + closing + "]"
}

// spellLabel writes a number or a boolean where the neighbouring element has one, and else a string.
func (b *branch) spellLabel() string {
	bare, err := Syntax{}.Parse([]byte(b.label))
	if err == nil && bare.Kind == b.former.Kind && (bare.Kind == baseline.Numeric || bare.Kind == baseline.Bool) {
		return b.label
	}
	return jsontree.Quote(b.label)
}
