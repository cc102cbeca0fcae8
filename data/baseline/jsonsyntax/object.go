package jsonsyntax

import (
	"strings"

	"plumbline/data/baseline"
)

// object shows how a JSON object or list is spaced. The zero object is none.
type object struct{ baseline.Node }

func (o object) has(key string) bool { return o.Index(key) >= 0 }

func (o object) text(start, end int) string {
	return strings.ReplaceAll(string(o.Raw[start-o.Start:end-o.Start]), "\r\n", "\n")
}

// startOf is the offset of a member's key, or of an element.
func (o object) startOf(place int) int {
	if o.Kind == baseline.List {
		return o.Children[place].Start
	}
	return o.Children[place].KeyStart
}

// padding is the space inside the braces.
func (o object) padding() (opening, closing string) {
	if len(o.Children) == 0 {
		return "", ""
	}
	return o.text(o.Start+1, o.startOf(0)), o.text(o.Children[len(o.Children)-1].End(), o.End()-1)
}

// colon is what stands between a key and its value: that key's, or else the first's.
func (o object) colon(key string) string {
	if len(o.Children) == 0 {
		return ": "
	}
	member := o.Children[max(0, o.Index(key))]
	keyAndColon := o.text(member.KeyStart, member.Start)
	return keyAndColon[strings.LastIndexByte(keyAndColon, '"')+1:]
}

// comma is what stands after the member at a place, or else what the object's spacing suggests.
func (o object) comma(place int) string {
	if len(o.Children) > 1 {
		place = max(0, min(place, len(o.Children)-2))
		return o.text(o.Children[place].End(), o.startOf(place+1))
	}
	opening, _ := o.padding()
	if opening == "" && (o.Kind == baseline.List || strings.HasSuffix(o.colon(""), " ")) {
		return ", "
	}
	return "," + opening
}

// without returns the edits that take some members out, with their commas.
func (o object) without(goes func(key string) bool) []baseline.Edit {
	lastKept := len(o.Children) - 1
	for lastKept >= 0 && goes(o.Children[lastKept].Key) {
		lastKept--
	}
	if lastKept < 0 {
		return []baseline.Edit{{Start: o.Start + 1, End: o.End() - 1}}
	}
	var edits []baseline.Edit
	for i, m := range o.Children {
		switch {
		case i > lastKept:
			edits = append(edits, baseline.Edit{Start: o.Children[i-1].End(), End: m.End()})
		case goes(m.Key):
			edits = append(edits, baseline.Edit{Start: o.startOf(i), End: o.startOf(i + 1)})
		}
	}
	return edits
}
