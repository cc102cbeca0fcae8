package jsontree

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Edit replaces a range of a document's text.
type Edit struct {
	Start, End int
	Text       string
}

// Splice returns text with edits made. They must not overlap.
func Splice(text []byte, edits ...Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortFunc(edits, func(a, b Edit) int { return a.Start - b.Start })
	var out []byte
	done := 0
	for _, edit := range edits {
		out = append(out, text[done:edit.Start]...)
		out = append(out, edit.Text...)
		done = edit.End
	}
	return append(out, text[done:]...)
}

// Quote spells a string as JSON.
func Quote(text string) string {
	// The only error is invalid UTF-8, which comes back as replacement marks.
	quoted, _ := jsontext.AppendQuote(nil, text)
	return string(quoted)
}

// Replace returns the edit that puts text in the value's place.
func (v Value) Replace(text string) Edit {
	start, end := v.Span()
	return Edit{start, end, text}
}

// member is the extent of one key and its value.
type member struct {
	name                           string
	start, keyEnd, valueStart, end int
}

func (v Value) memberList() []member {
	var members []member
	for key, value := range v.Members() {
		m := member{name: key.Text()}
		m.start, m.keyEnd = key.Span()
		m.valueStart, m.end = value.Span()
		members = append(members, m)
	}
	return members
}

// Insert returns the edit that adds a member to an object, laid out like its neighbours:
// before the first of the members called before that it has, or else at the end.
func (v Value) Insert(name, valueText string, before ...string) Edit {
	text := v.parser.text
	open, end := v.Span()
	members := v.memberList()
	if len(members) == 0 {
		return Edit{open + 1, end - 1, Quote(name) + ": " + valueText}
	}
	first := members[0]
	written := Quote(name) + string(text[first.keyEnd:first.valueStart]) + valueText
	gap := "," + string(text[open+1:first.start])
	if len(members) > 1 {
		gap = string(text[first.end:members[1].start])
	} else if gap == "," && bytes.HasSuffix(text[:first.valueStart], []byte(" ")) {
		gap = ", "
	}
	for _, key := range before {
		if at := slices.IndexFunc(members, func(m member) bool { return m.name == key }); at >= 0 {
			return Edit{members[at].start, members[at].start, written + gap}
		}
	}
	last := members[len(members)-1]
	return Edit{last.end, last.end, gap + written}
}

// Delete returns the edit that takes a member, and its comma, out of an object.
func (v Value) Delete(name string) Edit {
	members := v.memberList()
	at := slices.IndexFunc(members, func(m member) bool { return m.name == name })
	switch {
	case at < 0:
		return Edit{}
	case len(members) == 1:
		open, end := v.Span()
		return Edit{Start: open + 1, End: end - 1}
	case at == len(members)-1:
		return Edit{Start: members[at-1].end, End: members[at].end}
	}
	return Edit{Start: members[at].start, End: members[at+1].start}
}
