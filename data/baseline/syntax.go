package baseline

import (
	"fmt"
	"slices"

	"plumbline/data/jsontree"
	"plumbline/data/pattern"
	"plumbline/model"
)

// The limits of JSON hold for every syntax.
const (
	MaxDepth  = jsontree.MaxDepth
	MaxValues = jsontree.MaxValues
)

// The causes of a Fault for a file that is past them.
var (
	TooDeep = fmt.Sprintf("it is nested more than %d levels deep", MaxDepth)
	TooMany = fmt.Sprintf("it has more than %d keys and values", MaxValues)
)

// Syntax is how a file is written, such as JSON. It does not know what a path means.
type Syntax interface {
	// Extensions lists how its files' names end, such as ".json".
	Extensions() []string
	// Parse reads UTF-8 text. Where the text is at fault, the error is a *textfile.Fault.
	Parse(text []byte) (Node, error)
	// Spell returns the text that takes the place of the scalar old, which is null if value is unknown.
	// A hint is how the value was written before. It may come from somebody else's review, so it must be checked.
	Spell(value model.Number, old Node, hint string) string
}

// MemberEditor is a Syntax that can also add and remove a metric.
type MemberEditor interface {
	// AddMembers adds the members one after another, with any parents that they lack.
	AddMembers(text []byte, root Node, members []NewMember) ([]Edit, error)
	// RemoveMembers takes paths of which none lies within another.
	RemoveMembers(root Node, paths [][]string) []Edit
}

// NewMember is a metric that has no value yet.
type NewMember struct {
	Path []string
	// Labels holds, for each key of Path that stands for a new element of a list, the fields that it starts with.
	Labels map[int][]pattern.Label
	// Length is how many nulls it lists; 0 for a single null.
	Length int
	// Hints are ways to write that list, the best first. Like Spell's hint, they must be checked.
	Hints []string
	// Before holds keys. The member goes before the first of them that is there, or else last.
	Before []string
	// Block is how the object at Path[:BlockDepth] was written before, or "". Only its order and spacing count.
	Block      string
	BlockDepth int
}

// Edit replaces a range of a file's text.
type Edit struct {
	Start, End int
	Text       string
}

// splice returns text with the edits made. They must not overlap.
func splice(text []byte, edits []Edit) []byte {
	inOrder := slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return a.Start - b.Start })
	var out []byte
	done := 0
	for _, edit := range inOrder {
		out = append(out, text[done:edit.Start]...)
		out = append(out, edit.Text...)
		done = edit.End
	}
	return append(out, text[done:]...)
}
