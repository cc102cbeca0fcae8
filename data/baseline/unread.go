package baseline

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"plumbline/data/jsontree"
)

// UnreadChange names a file's numbers that changed although its layout does not read them, such as a tolerance.
type UnreadChange struct {
	File     string
	Pointers []string
	// Settings means that the layout takes such numbers for settings of the cases that have baselines.
	Settings bool
}

// UnreadChanges compares the numbers that are no baselines. Files are matched by name, and the rest are taken
// together, since they may have been renamed, split or merged.
func UnreadChanges(old, new []*Document) []UnreadChange {
	unmatched := map[string]*Document{}
	for _, document := range old {
		unmatched[document.Name] = document
	}
	var changes []UnreadChange
	var added []*Document
	for _, now := range new {
		was := unmatched[now.Name]
		delete(unmatched, now.Name)
		if was == nil {
			added = append(added, now)
		} else if !bytes.Equal(was.Raw, now.Raw) {
			changes = append(changes, unreadIn(was).changesTo(unreadIn(now))...)
		}
	}
	if len(unmatched) == 0 || len(added) == 0 {
		return changes
	}
	gone := slices.DeleteFunc(slices.Clone(old), func(d *Document) bool { return unmatched[d.Name] != d })
	return append(changes, unreadIn(gone...).changesTo(unreadIn(added...))...)
}

// unreadNumber is a number that is no baseline.
type unreadNumber struct {
	placedValue
	document *Document
	pointer  string
	// owner is the place of the nearest object or list around it that holds a baseline.
	owner string
}

// placedValue is equal for a number that has not changed. A place is like a pointer, but names an entry of a list by
// what it holds, so that the list's order does not count.
type placedValue struct {
	place string
	value float64
}

type unreadNumbers struct {
	numbers []unreadNumber
	owners  map[string]bool
}

func unreadIn(documents ...*Document) unreadNumbers {
	all := unreadNumbers{owners: map[string]bool{}}
	for _, document := range documents {
		w := unreadWalk{unreadNumbers: &all, document: document, read: map[int]*Number{}, names: map[*Node]string{}}
		w.byShape = document.hasSettings()
		for _, c := range document.Cases {
			for _, number := range c.Numbers {
				w.read[number.node.Start] = number
			}
		}
		w.nameHolders(&document.root)
		w.collect(&document.root, nil, "", "")
	}
	return all
}

func (d *Document) hasSettings() bool {
	_, hasSettings := d.Layout.(MatchingLayout)
	return hasSettings
}

// changesTo returns, by file, the numbers that have another value, and those that came or went beside a baseline that
// is on both sides. The numbers of a whole new case are not among them.
func (old unreadNumbers) changesTo(new unreadNumbers) []UnreadChange {
	lost, gained := old.without(new), new.without(old)
	lostPlaces, gainedPlaces := placesOf(lost), placesOf(gained)
	byFile := map[string]UnreadChange{}
	for i, number := range slices.Concat(gained, lost) {
		isReplaced := lostPlaces[number.place] && gainedPlaces[number.place]
		isBesideBaseline := old.owners[number.owner] && new.owners[number.owner] && !number.document.hasSettings()
		if isReplaced && i < len(gained) || !isReplaced && isBesideBaseline {
			change := byFile[number.document.Name]
			change.File = number.document.Name
			change.Pointers = append(change.Pointers, number.pointer)
			change.Settings = number.document.hasSettings()
			byFile[change.File] = change
		}
	}
	return slices.SortedFunc(maps.Values(byFile), func(a, b UnreadChange) int { return cmp.Compare(a.File, b.File) })
}

func (u unreadNumbers) without(other unreadNumbers) []unreadNumber {
	counts := map[placedValue]int{}
	for _, number := range other.numbers {
		counts[number.placedValue]++
	}
	return slices.DeleteFunc(slices.Clone(u.numbers), func(number unreadNumber) bool {
		counts[number.placedValue]--
		return counts[number.placedValue] >= 0
	})
}

func placesOf(numbers []unreadNumber) map[string]bool {
	places := map[string]bool{}
	for _, number := range numbers {
		places[number.place] = true
	}
	return places
}

type unreadWalk struct {
	*unreadNumbers
	document *Document
	read     map[int]*Number  // by offset
	names    map[*Node]string // of the nodes that hold a baseline: the first of their cases
	byShape  bool             // a case's name changes with its settings, so the entries of a list are not told apart
}

func (w unreadWalk) nameHolders(node *Node) string {
	name := ""
	if number := w.read[node.Start]; number != nil && node.Kind != Object && node.Kind != List {
		name = strings.Join([]string{number.Case.Test, number.Case.Key, number.Bucket}, " ")
		if w.document.root.Tabular {
			name += " " + number.Metric
		}
	}
	for i := range node.Children {
		if held := w.nameHolders(&node.Children[i]); held != "" && (name == "" || held < name) {
			name = held
		}
	}
	if name != "" {
		w.names[node] = name
	}
	return name
}

func (w unreadWalk) collect(node *Node, path []string, place, owner string) {
	if w.names[node] != "" {
		owner = place
		w.owners[place] = true
	} else if value, isNumber := numberIn(node); isNumber {
		pointer := jsontree.Pointer(path...)
		w.numbers = append(w.numbers, unreadNumber{placedValue{place, value}, w.document, pointer, owner})
	}
	for i := range node.Children {
		child := &node.Children[i]
		name := child.Key
		if node.Kind == List && w.byShape {
			name = ""
		} else if node.Kind == List && child.Kind == Object {
			name = w.entryName(child)
		}
		w.collect(child, append(path, child.Key), place+"/"+name, owner)
	}
}

// entryName identifies an entry of a list whatever its position: by the case that it holds, or else by its texts.
func (w unreadWalk) entryName(entry *Node) string {
	var texts []string
	for i := range entry.Children {
		if _, isNumber := numberIn(&entry.Children[i]); entry.Children[i].Kind == String && !isNumber {
			texts = append(texts, entry.Children[i].Text)
		}
	}
	slices.Sort(texts)
	return cmp.Or(w.names[entry], strings.Join(texts, " "))
}

// numberIn also takes a text that begins with a number, such as "5%" or "200ms", unless that is a date or a version.
func numberIn(node *Node) (float64, bool) {
	if node.Kind != Numeric && node.Kind != String {
		return 0, false
	}
	if !math.IsNaN(node.Float) {
		return node.Float, true
	}
	digits := strings.TrimRightFunc(node.Text, func(r rune) bool { return !unicode.IsDigit(r) })
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil
}
