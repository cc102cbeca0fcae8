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
			changes = append(changes, changesBetween(unreadIn(was), unreadIn(now))...)
		}
	}
	if len(unmatched) == 0 || len(added) == 0 {
		return changes
	}
	gone := slices.DeleteFunc(slices.Clone(old), func(d *Document) bool { return unmatched[d.Name] != d })
	return append(changes, changesBetween(unreadIn(gone...), unreadIn(added...))...)
}

// unread is the numbers of some files that are no baselines. A place is like a pointer, but names an entry of a list by
// what it holds, so that the list's order does not count.
type unread struct {
	numbers []unreadNumber
	owners  map[string]bool // the places of the objects and lists that hold a baseline
}

type unreadNumber struct {
	document       *Document
	pointer, place string
	owner          string // the nearest around it
	value          float64
}

func (d *Document) hasSettings() bool {
	_, hasSettings := d.Layout.(MatchingLayout)
	return hasSettings
}

func unreadIn(documents ...*Document) *unread {
	all := &unread{owners: map[string]bool{}}
	for _, d := range documents {
		w := unreadWalk{unread: all, document: d, read: map[int]*Number{}, names: map[*Node]string{}}
		for _, c := range d.Cases {
			for _, number := range c.Numbers {
				w.read[number.node.Start] = number
			}
		}
		w.nameHolders(&d.root)
		w.collect(&d.root, nil, "", "")
	}
	return all
}

// changesBetween returns, by file, the numbers that have another value, and those that came or went beside a baseline
// that is on both sides. The numbers of a whole new case are not among them.
func changesBetween(old, new *unread) []UnreadChange {
	lost, lostPlaces := old.without(new)
	gained, gainedPlaces := new.without(old)
	byFile := map[string]UnreadChange{}
	for i, number := range slices.Concat(gained, lost) {
		d := number.document
		isReplaced := lostPlaces[number.place] && gainedPlaces[number.place]
		isBesideBaseline := old.owners[number.owner] && new.owners[number.owner] && !d.hasSettings()
		if isReplaced && i < len(gained) || !isReplaced && isBesideBaseline {
			byFile[d.Name] = UnreadChange{d.Name, append(byFile[d.Name].Pointers, number.pointer), d.hasSettings()}
		}
	}
	return slices.SortedFunc(maps.Values(byFile), func(a, b UnreadChange) int { return cmp.Compare(a.File, b.File) })
}

// without returns the numbers that another side lacks in that place with that value, and their places.
func (u *unread) without(other *unread) (numbers []unreadNumber, places map[string]bool) {
	counts, places := map[unreadNumber]int{}, map[string]bool{}
	for _, number := range other.numbers {
		counts[unreadNumber{place: number.place, value: number.value}]++
	}
	for _, number := range u.numbers {
		key := unreadNumber{place: number.place, value: number.value}
		counts[key]--
		if counts[key] < 0 {
			numbers, places[number.place] = append(numbers, number), true
		}
	}
	return numbers, places
}

type unreadWalk struct {
	*unread
	document *Document
	read     map[int]*Number  // by offset
	names    map[*Node]string // of the nodes that hold a baseline: the first of their cases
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
		w.numbers = append(w.numbers, unreadNumber{w.document, jsontree.Pointer(path...), place, owner, value})
	}
	for i := range node.Children {
		child := &node.Children[i]
		name := child.Key
		if node.Kind == List && w.document.hasSettings() { // its cases' names change with their settings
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
// Of a comparison, such as "p(95)<200", it takes the bound.
func numberIn(node *Node) (float64, bool) {
	if node.Kind != Numeric && node.Kind != String {
		return 0, false
	}
	if !math.IsNaN(node.Float) {
		return node.Float, true
	}
	bound := strings.TrimLeft(node.Text[strings.LastIndexAny(node.Text, "<>")+1:], "= ")
	digits := strings.TrimRightFunc(bound, func(r rune) bool { return !unicode.IsDigit(r) })
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil
}
