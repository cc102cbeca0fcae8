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

// Load reads the baseline files in some folders, or the files themselves, and the declared ones, in order of name.
// Other files of a known syntax are passed over; one that cannot be parsed is an error.
func (f Formats) Load(roots []string, declared ...DeclaredFile) ([]*Document, error) {
	found, err := f.LoadFrom(Disk{}, roots, Named, declared...)
	switch {
	case err != nil:
		return nil, err
	case len(found.Unread) > 0:
		return nil, fmt.Errorf("cannot read the baseline file %s: %s", found.Unread[0].Path, found.Unread[0].Cause)
	case len(found.Documents) == 0:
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
func (f Formats) LoadFrom(source Source, roots []string, trust Trust, declared ...DeclaredFile) (Found, error) {
	l := loader{formats: f, source: source, trust: Named, seen: map[string]bool{}}
	l.PassedOver = map[string]string{}
	for _, file := range declared { // they go first, so that no other layout is tried on them
		if err := l.declared(file); err != nil {
			return Found{}, err
		}
	}
	l.trust = trust
	for _, root := range roots {
		if err := l.root(root); err != nil {
			return Found{}, err
		}
	}
	err := l.followReferences()
	slices.SortFunc(l.Documents, func(a, b *Document) int { return strings.Compare(a.Name, b.Name) })
	return l.Found, err
}

type loader struct {
	Found
	formats Formats
	source  Source
	trust   Trust
	seen    map[string]bool // real paths, so that links and loops are read once
}

// notesUnread reports whether an error is about content that is elsewhere, and keeps it if so.
func (l *loader) notesUnread(err error) bool {
	opaque, isOpaque := errors.AsType[*git.OpaqueError](err)
	if isOpaque && !slices.ContainsFunc(l.Unread, func(known *git.OpaqueError) bool { return *known == *opaque }) {
		l.Unread = append(l.Unread, opaque)
	}
	return isOpaque
}

// root reads a folder or a file. Where an earlier root has a file of the same name, the name gets its folder's before
// it: with the roots h100 and h200, the second chat.json becomes h200/chat.json.
func (l *loader) root(root string) error {
	real, isFolder, err := l.source.Resolve(root)
	earlier, folder := l.Documents, root
	switch {
	case l.notesUnread(err):
		return nil
	case err != nil:
		const remedy = "check --baselines, or baselines in plumbline.toml"
		return fmt.Errorf("cannot read the baselines at %s: %w; %s", l.source.Show(root), textfile.Cause(err), remedy)
	case isFolder:
		err = l.folder("", root, real)
	default:
		folder, err = filepath.Dir(root), l.file(l.formats, filepath.Base(root), root, real)
	}
	folder, _ = filepath.Abs(folder)
	for i := len(earlier); i < len(l.Documents) && err == nil; i++ {
		if document := l.Documents[i]; hasName(earlier, document.Name) {
			name := filepath.Base(folder) + "/" + document.Name
			if hasName(earlier, name) {
				const clash = "two baseline files would both be called %s; give their common parent folder instead"
				return fmt.Errorf(clash, name)
			}
			l.Documents[i], err = document.Renamed(name)
		}
	}
	return err
}

func hasName(documents []*Document, name string) bool {
	return slices.ContainsFunc(documents, func(d *Document) bool { return d.Name == name })
}

func (l *loader) folder(name, location, real string) error {
	if l.seen[real] {
		return nil
	}
	l.seen[real] = true
	own, links, err := l.source.List(location)
	if err != nil {
		return fmt.Errorf("cannot list %s: %w", l.source.Show(location), textfile.Cause(err))
	}
	// Links go last, so that a file is known by its own name where it has one.
	for _, child := range slices.DeleteFunc(slices.Concat(own, links), paths.Ignored) {
		if err := l.child(path.Join(name, child), filepath.Join(location, child), real); err != nil {
			return err
		}
	}
	return nil
}

// child reads one file or folder of the folder whose real path is parent.
func (l *loader) child(name, location, parent string) error {
	real, isFolder, err := l.source.Resolve(location)
	switch {
	case l.notesUnread(err), isFolder && paths.Contains(real, parent): // the latter is a link that leads up
		return nil
	case isFolder:
		return l.folder(name, location, real)
	case l.formats.needsLayout(name) && !l.seen[real]:
	case !l.formats.MayHold(name), l.trust == Searched && errors.Is(err, fs.ErrNotExist):
		return nil
	default:
		if err := l.file(l.formats, name, location, real); !errors.Is(err, ErrNotBaseline) {
			return err
		}
	}
	if l.trust == Named {
		l.PassedOver[name] = location
	}
	return nil
}

// lfsPointer begins the text that Git LFS keeps in a file's place.
const lfsPointer = "version https://git-lfs.github.com/spec/"

func (l *loader) read(location, real string) ([]byte, error) {
	raw, err := l.source.Read(location)
	if bytes.HasPrefix(raw, []byte(lfsPointer)) {
		const cause = "it is a Git LFS pointer, and only a checkout after `git lfs pull` has its content"
		return nil, &git.OpaqueError{Path: real, Cause: cause, Version: string(raw)}
	}
	return raw, err
}

// file reads one that has not been seen. Its real path is "" if it cannot be reached, and reading it gives the cause.
func (l *loader) file(formats Formats, name, location, real string) error {
	if l.seen[real] {
		return nil
	}
	l.seen[real] = real != ""
	raw, err := l.read(location, real)
	if l.notesUnread(err) || l.trust == Searched && errors.Is(err, textfile.ErrTooLarge) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot read the baseline file %s: %w", l.source.Show(location), textfile.Cause(err))
	}
	document, err := formats.Parse(name, l.source.Show(location), raw)
	if l.trust == Searched && !formats.looksLikeBaseline(document, raw) {
		return nil
	}
	if err == nil {
		document.Real = real
		l.Documents = append(l.Documents, document)
	}
	return err
}
