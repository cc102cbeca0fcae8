package baseline

import (
	"slices"
	"strings"

	"plumbline/model/words"
)

// Label holds the parts of a case's name for people.
type Label struct {
	Name   string // the case's name, or its dataset
	Size   string // lengths, or resolution and steps
	Mode   string // such as "text-only"
	Detail string // task and phase
}

// loadLabel holds the parts that can name one load of one case.
type loadLabel struct {
	Label
	file, test, load string
}

// shortLabels names each of a model's loads. It leaves out what they all share, and where two would then be alike, it
// adds their detail, and after that their file.
func shortLabels(labels []loadLabel) []string {
	type family struct{ test, name string } // within which sizes are compared
	sizes, sizeVaries := map[family]string{}, map[family]bool{}
	tests := shortTests(labels)
	nameVaries, modeVaries, loadVaries := len(tests) == 0, false, false
	for _, l := range labels {
		key := family{l.test, l.Name}
		if size, seen := sizes[key]; seen && size != l.Size {
			sizeVaries[key] = true
		}
		sizes[key] = l.Size
		nameVaries = nameVaries || l.Name != labels[0].Name
		modeVaries = modeVaries || l.Mode != labels[0].Mode
		loadVaries = loadVaries || l.load != labels[0].load
	}
	const withDetail, withFile = 1, 2
	names, levels := make([]string, len(labels)), make([]int, len(labels))
	for range withFile + 1 {
		owner, clashes := make(map[string]int, len(labels)), map[string]bool{}
		for i, l := range labels {
			names[i] = words.Join(" ",
				textIf(levels[i] >= withFile, l.file),
				tests[l.test],
				textIf(nameVaries, l.Name),
				textIf(sizeVaries[family{l.test, l.Name}], l.Size),
				textIf(modeVaries, l.Mode),
				textIf(levels[i] >= withDetail, l.Detail),
				textIf(loadVaries, l.load))
			if other, taken := owner[names[i]]; taken && labels[other] != l {
				clashes[names[i]] = true
			}
			owner[names[i]] = i
		}
		if len(clashes) == 0 {
			break
		}
		for i, name := range names {
			if clashes[name] {
				levels[i]++
			}
		}
	}
	return names
}

func textIf(isShown bool, text string) string {
	if !isShown {
		return ""
	}
	return text
}

// shortTests drops the leading words that all test names share. It returns nothing for a single test.
func shortTests(labels []loadLabel) map[string]string {
	split := map[string][]string{}
	for _, l := range labels {
		if split[l.test] == nil {
			split[l.test] = strings.Split(l.test, "_")
		}
	}
	if len(split) < 2 {
		return nil
	}
	first := split[labels[0].test]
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
	for shared > 0 && slices.ContainsFunc(labels, func(l loadLabel) bool { return isNumber(split[l.test][shared]) }) {
		shared--
	}
	short := make(map[string]string, len(split))
	for test, parts := range split {
		short[test] = strings.Join(parts[shared:], "_")
	}
	return short
}
