package jsonsyntax

import (
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
)

// object is a JSON object as it is written. The zero object is none.
type object struct {
	value   jsontree.Value
	members []member
	places  map[string]int
}

// member is the extent of one key and its value.
type member struct {
	key                            string
	value                          jsontree.Value
	start, keyEnd, valueStart, end int
}

// objectOf also takes a list, whose keys are its indexes, so that a path can lead through it.
func objectOf(value jsontree.Value) object {
	o := object{value: value, places: map[string]int{}}
	for key, child := range value.Members() {
		m := member{key: key.Text(), value: child}
		m.start, m.keyEnd = key.Span()
		m.valueStart, m.end = child.Span()
		o.add(m)
	}
	for i, element := range value.Elements() {
		o.add(member{key: strconv.Itoa(i), value: element})
	}
	return o
}

func (o *object) add(m member) {
	if !o.has(m.key) {
		o.places[m.key] = len(o.members)
	}
	o.members = append(o.members, m)
}

func (o object) has(key string) bool {
	_, found := o.places[key]
	return found
}

func (o object) get(key string) jsontree.Value {
	if !o.has(key) {
		return jsontree.Value{}
	}
	return o.members[o.places[key]].value
}

func (o object) text(start, end int) string {
	open, _ := o.value.Span()
	return strings.ReplaceAll(string(o.value.Raw()[start-open:end-open]), "\r\n", "\n")
}

// padding is the space inside the braces.
func (o object) padding() (opening, closing string) {
	if len(o.members) == 0 {
		return "", ""
	}
	open, end := o.value.Span()
	return o.text(open+1, o.members[0].start), o.text(o.members[len(o.members)-1].end, end-1)
}

// colon is what stands between a key and its value: that key's, or else the first's.
func (o object) colon(key string) string {
	if len(o.members) == 0 {
		return ": "
	}
	m := o.members[o.places[key]]
	return o.text(m.keyEnd, m.valueStart)
}

// comma is what stands after the member at a place, or else what the object's spacing suggests.
func (o object) comma(place int) string {
	if len(o.members) > 1 {
		place = max(0, min(place, len(o.members)-2))
		return o.text(o.members[place].end, o.members[place+1].start)
	}
	opening, _ := o.padding()
	if opening == "" && strings.HasSuffix(o.colon(""), " ") {
		return ", "
	}
	return "," + opening
}

// without returns the edits that take some members out, with their commas.
func (o object) without(goes func(key string) bool) []baseline.Edit {
	lastKept := len(o.members) - 1
	for lastKept >= 0 && goes(o.members[lastKept].key) {
		lastKept--
	}
	if lastKept < 0 {
		open, end := o.value.Span()
		return []baseline.Edit{{Start: open + 1, End: end - 1}}
	}
	var edits []baseline.Edit
	for i, m := range o.members {
		switch {
		case i > lastKept:
			edits = append(edits, baseline.Edit{Start: o.members[i-1].end, End: m.end})
		case goes(m.key):
			edits = append(edits, baseline.Edit{Start: m.start, End: o.members[i+1].start})
		}
	}
	return edits
}
