package baseline

import (
	"slices"
	"strings"

	"plumbline/model/words"
)

// Label holds the parts that can name one load of one case.
type Label struct {
	File   string
	Test   string
	Name   string // the case's name, or its dataset
	Size   string // lengths, or resolution and steps
	Mode   string // such as "text-only"
	Detail string // task and phase
	Load   string
}

// detailLevel says how much of a label is spelled out.
type detailLevel int

const (
	brief detailLevel = iota
	withDetail
	withFile
)

// shortLabels names each of a model's loads, leaving out what they all share
// and keeping whatever tells two of them apart.
func shortLabels(labels []Label) []string {
	short := withoutShared(labels)
	levels := make([]detailLevel, len(labels))
	names := make([]string, len(labels))
	for range withFile + 1 {
		owner, clash := map[string]Label{}, map[string]bool{}
		for i, label := range labels {
			names[i] = short[i].spell(levels[i])
			if other, taken := owner[names[i]]; taken && other != label {
				clash[names[i]] = true
			}
			owner[names[i]] = label
		}
		if len(clash) == 0 {
			break
		}
		for i := range labels {
			if clash[names[i]] {
				levels[i]++
			}
		}
	}
	return names
}

func (l Label) spell(level detailLevel) string {
	switch level {
	case brief:
		return words.Join(" ", l.Test, l.Name, l.Size, l.Mode, l.Load)
	case withDetail:
		return words.Join(" ", l.Test, l.Name, l.Size, l.Mode, l.Detail, l.Load)
	}
	return words.Join(" ", l.File, l.spell(withDetail))
}

// withoutShared empties the parts that tell no two labels apart. Sizes are compared within one test and name.
func withoutShared(labels []Label) []Label {
	type family struct{ test, name string }
	sizes, sizeVaries := map[family]string{}, map[family]bool{}
	var nameVaries, modeVaries, loadVaries bool
	for _, label := range labels {
		key := family{label.Test, label.Name}
		if size, seen := sizes[key]; seen && size != label.Size {
			sizeVaries[key] = true
		}
		sizes[key] = label.Size
		nameVaries = nameVaries || label.Name != labels[0].Name
		modeVaries = modeVaries || label.Mode != labels[0].Mode
		loadVaries = loadVaries || label.Load != labels[0].Load
	}
	tests := shortTests(labels)
	short := make([]Label, len(labels))
	for i, label := range labels {
		short[i] = Label{File: label.File, Test: tests[label.Test], Detail: label.Detail}
		if nameVaries || len(tests) == 0 {
			short[i].Name = label.Name
		}
		if sizeVaries[family{label.Test, label.Name}] {
			short[i].Size = label.Size
		}
		if modeVaries {
			short[i].Mode = label.Mode
		}
		if loadVaries {
			short[i].Load = label.Load
		}
	}
	return short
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
