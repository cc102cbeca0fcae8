package baseline

import (
	"slices"
	"strings"

	"plumbline/model/words"
)

// Label holds the parts that can name one step of one case.
type Label struct {
	File   string
	Test   string
	Name   string // the case's name, or its dataset
	Size   string // lengths, or resolution and steps
	Mode   string // such as "text-only"
	Detail string // task and phase
	Step   string
}

// shortLabels names each of a model's steps, leaving out what they all share
// and keeping whatever tells two of them apart.
func shortLabels(labels []Label) []string {
	varies := func(part func(Label) string) bool {
		return slices.ContainsFunc(labels, func(l Label) bool { return part(l) != part(labels[0]) })
	}
	tests := shortTests(labels)
	showName := varies(func(l Label) string { return l.Name }) || len(tests) == 0
	showMode := varies(func(l Label) string { return l.Mode })
	showStep := varies(func(l Label) string { return l.Step })

	type family struct{ test, name string }
	sizes, sizeVaries := map[family]string{}, map[family]bool{}
	for _, l := range labels {
		key := family{l.Test, l.Name}
		if size, seen := sizes[key]; seen && size != l.Size {
			sizeVaries[key] = true
		}
		sizes[key] = l.Size
	}
	spell := func(l Label, depth int) string {
		return words.Join(" ",
			words.If(depth > 1, l.File), tests[l.Test], words.If(showName, l.Name), words.If(sizeVaries[family{l.Test, l.Name}], l.Size),
			words.If(showMode, l.Mode), words.If(depth > 0, l.Detail), words.If(showStep, l.Step))
	}

	depths := make([]int, len(labels))
	names := make([]string, len(labels))
	for range 3 {
		owner, clash := map[string]Label{}, map[string]bool{}
		for i, l := range labels {
			names[i] = spell(l, depths[i])
			if other, taken := owner[names[i]]; taken && other != l {
				clash[names[i]] = true
			}
			owner[names[i]] = l
		}
		if len(clash) == 0 {
			break
		}
		for i := range labels {
			if clash[names[i]] {
				depths[i]++
			}
		}
	}
	return names
}

// shortTests drops the leading words that all test names share. It returns nothing for a single test.
func shortTests(labels []Label) map[string]string {
	split := map[string][]string{}
	for _, l := range labels {
		if split[l.Test] == nil {
			split[l.Test] = strings.Split(l.Test, "_")
		}
	}
	if len(split) < 2 {
		return nil
	}
	first := split[labels[0].Test]
	shared := len(first)
	for _, parts := range split {
		same := 0
		for same < min(shared, len(parts)-1) && parts[same] == first[same] {
			same++
		}
		shared = same
	}
	// A name is not cut before a number, which would leave "5" of minicpmo_4_5.
	isNumber := func(word string) bool { return strings.Trim(word, "0123456789") == "" }
	for shared > 0 && slices.ContainsFunc(labels, func(l Label) bool { return isNumber(split[l.Test][shared]) }) {
		shared--
	}
	short := make(map[string]string, len(split))
	for test, parts := range split {
		short[test] = strings.Join(parts[shared:], "_")
	}
	return short
}
