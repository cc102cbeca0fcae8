package baseline

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var closingBracket = regexp.MustCompile(`^(?:#.*|[^#}\]])*[}\]]`)

// bracketed returns the text of an object or a list, if that is in brackets and holds all of its children.
func bracketed(text []byte, node *Node) []byte {
	opensWith := func(bracket string) bool { return bytes.HasPrefix(text[node.Start:], []byte(bracket)) }
	if isBracketed := node.Kind == Object && opensWith("{") || node.Kind == List && opensWith("["); !isBracketed {
		return nil
	}
	end := node.Start
	for _, child := range node.Children {
		if child.KeyStart < end || child.Start < child.KeyStart { // it is an alias
			return nil
		}
		end = child.End()
	}
	return text[node.Start : end+len(closingBracket.Find(text[end:]))]
}

// brackets shows how an object or a list in brackets is spaced. The zero brackets has the plainest spacing.
type brackets struct{ Node }

func (b brackets) isSpaced() bool { return b.Raw != nil && len(b.Children) > 0 }

// before returns the white space before an offset, with any of some marks in it.
func (b brackets) before(offset int, marks string) string {
	text := b.Raw[:offset-b.Start]
	space := text[len(bytes.TrimRight(text, " \t\r\n"+marks)):]
	return strings.ReplaceAll(string(space), "\r\n", "\n")
}

// endOf is the offset after a child, and after the quote that some syntaxes leave out of a value's bytes.
func (b brackets) endOf(place int) int {
	rest := b.Raw[b.Children[place].End()-b.Start:]
	return b.End() - len(bytes.TrimLeft(rest, `"'`))
}

// padding is the space inside the brackets.
func (b brackets) padding() (opening, closing string) {
	if !b.isSpaced() {
		return "", ""
	}
	return b.before(b.Children[0].KeyStart, ""), b.before(b.End()-1, "")
}

// colon is what stands between a key and its value: that key's, or else the first's. It may be "".
func (b brackets) colon(key string) string {
	if !b.isSpaced() {
		return ""
	}
	colon := b.before(b.Children[max(0, b.Index(key))].Start, ":=")
	if !strings.ContainsAny(colon, ":=") {
		return ""
	}
	return colon
}

// comma is what stands after the child at a place, or else what the spacing suggests.
func (b brackets) comma(place int) string {
	if b.isSpaced() && len(b.Children) > 1 {
		next := b.Children[max(1, min(place+1, len(b.Children)-1))]
		if comma := b.before(next.KeyStart, ","); strings.Contains(comma, ",") {
			return comma
		}
	}
	opening, _ := b.padding()
	if colon := b.colon(""); opening == "" && (colon == "" || strings.HasSuffix(colon, " ")) {
		return ", "
	}
	return "," + opening
}

// with returns the edits that add members to brackets that have some. Each is spaced as it was in former, or else
// like its neighbours.
func (b brackets) with(members []*Member, former Node, style Style) []Edit {
	var edits []Edit
	for _, m := range inOrderOf(former, members) {
		like := b
		if former.Index(m.Key) >= 0 && len(former.Children) > 1 {
			like = brackets{former}
		}
		var followers []string
		place := former.Index(m.Key)
		for i := place + 1; place >= 0 && i < len(former.Children); i++ {
			followers = append(followers, former.Children[i].Key)
		}
		followers = append(followers, m.before...)
		text := m.inBrackets(like, style)
		if at := slices.IndexFunc(followers, func(key string) bool { return b.Index(key) >= 0 }); at >= 0 {
			start := b.At(followers[at]).KeyStart
			edits = append(edits, Edit{Start: start, End: start, Text: text + like.comma(like.Index(m.Key))})
		} else {
			end := b.endOf(len(b.Children) - 1)
			edits = append(edits, Edit{Start: end, End: end, Text: like.comma(like.Index(m.Key)-1) + text})
		}
	}
	return edits
}

// inOrderOf sorts members as an object has them. Those that it lacks come last.
func inOrderOf(object Node, members []*Member) []*Member {
	return slices.SortedStableFunc(slices.Values(members), func(a, b *Member) int {
		return cmp.Compare(uint(object.Index(a.Key)), uint(object.Index(b.Key)))
	})
}

// inBrackets spells a member that is wholly new, as a child of brackets that are spaced like some others.
func (m *Member) inBrackets(like brackets, style Style) string {
	if m.IsElement {
		return m.valueInBrackets(style)
	}
	return style.Key(m.Key) + cmp.Or(like.colon(m.Key), style.Colon) + m.valueInBrackets(style)
}

func (m *Member) valueInBrackets(style Style) string {
	if len(m.Members) == 0 {
		return m.Value
	}
	like := brackets{m.like}
	var text strings.Builder
	comma := ""
	for _, child := range inOrderOf(m.like, m.Members) {
		text.WriteString(comma + child.inBrackets(like, style))
		comma = like.comma(like.Index(child.Key))
	}
	opening, closing := like.padding()
	if m.Members[0].IsElement {
		return "[" + opening + text.String() + closing + "]"
	}
	return "{" + opening + text.String() + closing + "}"
}

// without returns the edits that take some children out, with their commas.
func (b brackets) without(goes map[string]bool) []Edit {
	lastKept := len(b.Children) - 1
	for lastKept >= 0 && goes[b.Children[lastKept].Key] {
		lastKept--
	}
	if lastKept < 0 {
		return []Edit{{Start: b.Start + 1, End: b.End() - 1}}
	}
	var edits []Edit
	for i, child := range b.Children {
		switch {
		case i > lastKept:
			edits = append(edits, Edit{Start: b.endOf(i - 1), End: b.endOf(i)})
		case goes[child.Key]:
			edits = append(edits, Edit{Start: child.KeyStart, End: b.Children[i+1].KeyStart})
		}
	}
	return edits
}
