package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// ErrNone marks paths that hold no baseline file.
var ErrNone = errors.New("no baseline file")

// Load reads the baseline files in some folders, or the files themselves, in order of
// name. Other files of a known syntax are passed over; one that cannot be parsed is an error.
func (f Formats) Load(roots []string) ([]*Document, error) {
	found, err := f.LoadFrom(Disk{}, roots, Named)
	if err != nil {
		return nil, err
	}
	if len(found.Unread) > 0 {
		return nil, fmt.Errorf("cannot read the baseline file %s: %s", found.Unread[0].Path, found.Unread[0].Cause)
	}
	if len(found.Documents) == 0 {
		const remedy = "point --baselines at the JSON files, or make one with `plumbline init`"
		return nil, fmt.Errorf("%w in %s; %s", ErrNone, strings.Join(roots, ", "), remedy)
	}
	return found.Documents, checkDeclared(found.Documents)
}

// Found is the baselines of one source.
type Found struct {
	Documents []*Document
	// Unread is what may hold more of them, and has its content elsewhere.
	Unread []*git.OpaqueError
	// PassedOver locates, by name, the files of a known syntax in the named folders that fit no layout.
	PassedOver map[string]string
}

// Trust says whether somebody named the roots as baselines.
type Trust bool

// Where the roots are only Searched, a file counts if it looks like a baseline file.
const (
	Named    Trust = true
	Searched Trust = false
)

// LoadFrom is Load for any source. To find nothing is no error.
func (f Formats) LoadFrom(source Source, roots []string, trust Trust) (Found, error) {
	l := loader{formats: f, source: source, trust: trust, seen: map[string]bool{}, realPaths: map[string]string{}}
	l.PassedOver = map[string]string{}
	if err := l.declared(); err != nil {
		return Found{}, err
	}
	for _, root := range roots {
		if err := l.root(root); err != nil {
			return Found{}, err
		}
	}
	if err := l.followReferences(); err != nil {
		return Found{}, err
	}
	slices.SortFunc(l.Documents, func(a, b *Document) int { return strings.Compare(a.Name, b.Name) })
	return l.Found, nil
}

type loader struct {
	Found
	formats   Formats
	source    Source
	trust     Trust
	seen      map[string]bool   // real paths, so that links and loops are read once
	realPaths map[string]string // by a document's Path
}

// notesUnread reports whether an error is about content that is elsewhere, and keeps it if so.
func (l *loader) notesUnread(err error) bool {
	opaque, isOpaque := errors.AsType[*git.OpaqueError](err)
	if isOpaque && !slices.ContainsFunc(l.Unread, func(known *git.OpaqueError) bool { return *known == *opaque }) {
		l.Unread = append(l.Unread, opaque)
	}
	return isOpaque
}

func (l *loader) root(root string) error {
	real, isFolder, err := l.source.Resolve(root)
	if l.notesUnread(err) {
		return nil
	}
	if err != nil {
		const remedy = "check --baselines, or baselines in plumbline.toml"
		return fmt.Errorf("cannot read the baselines at %s: %w; %s", l.source.Show(root), textfile.Cause(err), remedy)
	}
	first := len(l.Documents)
	folder := root
	if isFolder {
		err = l.folder(root, real, "")
	} else {
		folder = filepath.Dir(root)
		err = l.file(root, real, filepath.Base(root))
	}
	if err != nil {
		return err
	}
	return l.renameClashes(first, folder)
}

func (l *loader) firstVisit(real string) bool {
	first := !l.seen[real]
	l.seen[real] = true
	return first
}

func (l *loader) folder(location, real, name string) error {
	if !l.firstVisit(real) {
		return nil
	}
	own, links, err := l.source.List(location)
	if err != nil {
		return fmt.Errorf("cannot list %s: %w", l.source.Show(location), textfile.Cause(err))
	}
	// Links go last, so that a file is known by its own name where it has one.
	for _, child := range slices.Concat(own, links) {
		if paths.Ignored(child) {
			continue
		}
		if err := l.child(filepath.Join(location, child), path.Join(name, child), real); err != nil {
			return err
		}
	}
	return nil
}

// child reads one file or folder of the folder whose real path is parent.
func (l *loader) child(location, name, parent string) error {
	real, isFolder, err := l.source.Resolve(location)
	switch {
	case l.notesUnread(err):
		return nil
	case isFolder && paths.Contains(real, parent): // a link that leads up
		return nil
	case isFolder:
		return l.folder(location, real, name)
	case l.formats.needsLayout(name) && !l.seen[real]:
		l.passOver(name, location)
		return nil
	case !l.formats.MayHold(name), l.trust == Searched && errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return l.cannotRead(location, err)
	}
	if err := l.file(location, real, name); !errors.Is(err, ErrNotBaseline) {
		return err
	}
	l.passOver(name, location)
	return nil
}

func (l *loader) passOver(name, location string) {
	if l.trust == Named {
		l.PassedOver[name] = location
	}
}

func (l *loader) cannotRead(location string, err error) error {
	return fmt.Errorf("cannot read the baseline file %s: %w", l.source.Show(location), textfile.Cause(err))
}

// lfsPointer begins the text that Git LFS keeps in a file's place.
const lfsPointer = "version https://git-lfs.github.com/spec/"

func (l *loader) read(location string) ([]byte, error) {
	raw, err := l.source.Read(location)
	if bytes.HasPrefix(raw, []byte(lfsPointer)) {
		const cause = "it is a Git LFS pointer, and only a checkout after `git lfs pull` has its content"
		real, _, _ := l.source.Resolve(location) // it has just been read
		return nil, &git.OpaqueError{Path: real, Cause: cause, Version: string(raw)}
	}
	return raw, err
}

func (l *loader) file(location, real, name string) error {
	if !l.firstVisit(real) {
		return nil
	}
	raw, err := l.read(location)
	if l.notesUnread(err) || l.trust == Searched && errors.Is(err, textfile.ErrTooLarge) {
		return nil
	}
	if err != nil {
		return l.cannotRead(location, err)
	}
	document, err := l.formats.Parse(name, l.source.Show(location), raw)
	if l.trust == Searched && !l.formats.LooksLikeBaseline(document, raw) {
		return nil
	}
	if err == nil {
		l.Documents = append(l.Documents, document)
		l.realPaths[document.Path] = real
	}
	return err
}

// renameClashes prefixes a file's name with its folder's where an earlier root has a file of that name:
// with the roots h100 and h200, the second chat.json becomes h200/chat.json.
func (l *loader) renameClashes(first int, folder string) error {
	folder, err := paths.Abs(folder)
	if err != nil {
		return err
	}
	for i, document := range l.Documents[first:] {
		if !hasName(l.Documents[:first], document.Name) {
			continue
		}
		name := filepath.Base(folder) + "/" + document.Name
		if hasName(l.Documents[:first], name) {
			const clash = "two baseline files would both be called %s; give their common parent folder instead"
			return fmt.Errorf(clash, name)
		}
		l.Documents[first+i], err = document.Renamed(name)
		if err != nil {
			return err
		}
	}
	return nil
}

func hasName(documents []*Document, name string) bool {
	return slices.ContainsFunc(documents, func(d *Document) bool { return d.Name == name })
}
