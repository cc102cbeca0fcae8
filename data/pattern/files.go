package pattern

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"plumbline/data/paths"
	"plumbline/model/words"
)

// Files is a pattern of paths. Within a name, * is any text; ** is any number of folders.
type Files struct {
	text string
	// Root is the part before the first capture or *, with slashes. It is a file if there is none.
	Root string
	rest []segment
}

const anyFolders = "**"

// ParseFiles reads a pattern of paths, which may have backslashes for slashes.
func ParseFiles(text string) (Files, error) {
	f := Files{text: text}
	if strings.TrimSpace(text) == "" {
		return f, errors.New(`files is empty; write a path, such as "perf/*.yaml"`)
	}
	names := strings.Split(path.Clean(strings.ReplaceAll(text, `\`, "/")), "/")
	first := slices.IndexFunc(names, func(name string) bool { return strings.ContainsAny(name, "*{}") })
	if first < 0 {
		first = len(names)
	}
	f.Root = path.Clean(strings.Join(names[:first], "/"))
	if names[0] == "" && first == 1 {
		f.Root = "/"
	}
	if names[len(names)-1] == anyFolders {
		names = append(names, "*")
	}
	for _, name := range names[first:] {
		s := segment{text: name}
		var err error
		if name != anyFolders {
			s.key, err = parseTemplate(name)
		}
		if name != anyFolders && strings.Contains(name, anyFolders) {
			err = errors.New("** stands for whole folders; write it like **/*.json")
		}
		if err != nil {
			return f, malformed(text, err)
		}
		f.rest = append(f.rest, s)
	}
	return f, nil
}

func (f Files) String() string { return f.text }

// Literal reports whether the pattern is one path, which is its Root.
func (f Files) Literal() bool { return len(f.rest) == 0 }

// RootFrom is the Root's location, given that of the folder which the pattern is relative to.
func (f Files) RootFrom(home string) string {
	root := filepath.FromSlash(f.Root)
	if filepath.IsAbs(root) {
		return root
	}
	return filepath.Join(home, root)
}

func (f Files) names() []string { return (&Pattern{segments: f.rest}).names() }

// Match takes a slash-separated path from the Root, which is "." for the Root itself.
func (f Files) Match(below string) ([]Capture, bool) {
	if below == "." {
		return nil, f.Literal()
	}
	return matchNames(f.rest, strings.Split(below, "/"), nil)
}

func matchNames(segments []segment, names []string, captures []Capture) ([]Capture, bool) {
	if len(segments) == 0 || len(names) == 0 {
		return captures, len(segments) == len(names)
	}
	if segments[0].text == anyFolders {
		if all, fits := matchNames(segments[1:], names, captures); fits || paths.Ignored(names[0]) {
			return all, fits
		}
		return matchNames(segments, names[1:], captures)
	}
	captures, fits := segments[0].matchName(names[0], captures)
	if !fits {
		return nil, false
	}
	return matchNames(segments[1:], names[1:], captures)
}

// matchName takes a hidden name only where the pattern spells its start.
func (s segment) matchName(name string, captures []Capture) ([]Capture, bool) {
	if paths.Ignored(name) && s.key.literals[0] == "" {
		return nil, false
	}
	return s.key.match(name, captures)
}

// MatchName reports whether a file's name fits the pattern's last, whatever folder it is in.
func (f Files) MatchName(name string) ([]Capture, bool) {
	if f.Literal() {
		return nil, name == path.Base(f.Root)
	}
	return f.rest[len(f.rest)-1].matchName(name, nil)
}

// Folders is a disk or a git revision.
type Folders interface {
	Resolve(location string) (real string, isFolder bool, err error)
	List(folder string) (own, links []string, err error)
}

// File is one file that a pattern names.
type File struct {
	Location string
	Captures []Capture
}

// Find lists the files that fit, with the Root at a location. Without any, the error says how far the pattern got.
// It includes those that are there and cannot be read, so that reading them gives the cause.
func (f Files) Find(in Folders, root string) ([]File, error) {
	w := walk{in: in, seen: map[string]bool{}, furthest: root, left: len(f.rest)}
	w.visit(root, f.rest, nil)
	if len(w.found) > 0 {
		return w.found, nil
	}
	place := w.furthest // the nearest folder that is there shows a mistyped name best
	for !w.isFolder(place) && filepath.Dir(place) != place {
		place = filepath.Dir(place)
	}
	own, links, _ := in.List(place)
	found := "it finds nothing"
	if names := slices.DeleteFunc(slices.Concat(own, links), paths.Ignored); len(names) > 0 {
		found = "it finds only " + words.Some(names, mostKeys, ", ")
	}
	return nil, &NoMatchError{Pattern: f.text, Place: filepath.ToSlash(place) + "/", Found: found}
}

// walk is one search for files.
type walk struct {
	in    Folders
	found []File
	seen  map[string]bool // each location, with the number of segments that were left there
	// furthest is the first of the folders that had the fewest segments left.
	furthest string
	left     int
}

func (w *walk) isFolder(location string) bool {
	_, isFolder, _ := w.in.Resolve(location)
	return isFolder
}

func (w *walk) visit(location string, rest []segment, captures []Capture) {
	_, isFolder, err := w.in.Resolve(location)
	here := fmt.Sprint(len(rest), " ", location)
	isAmiss := err == nil && isFolder != (len(rest) > 0)
	if isAmiss || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || w.seen[here] {
		return
	}
	w.seen[here] = true
	var own, links []string
	if isFolder {
		own, links, err = w.in.List(location)
	}
	if err != nil || !isFolder {
		w.found = append(w.found, File{location, captures})
		return
	}
	if len(rest) < w.left {
		w.furthest, w.left = location, len(rest)
	}
	if rest[0].text == anyFolders {
		w.visit(location, rest[1:], captures)
		for _, name := range slices.DeleteFunc(own, paths.Ignored) { // no link, which could lead round in a loop
			if child := filepath.Join(location, name); w.isFolder(child) {
				w.visit(child, rest, captures)
			}
		}
		return
	}
	for _, name := range slices.Concat(own, links) {
		if all, fits := rest[0].matchName(name, captures); fits {
			w.visit(filepath.Join(location, name), rest[1:], all)
		}
	}
}
