package baseline

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// ErrNone marks paths that hold no baseline file.
var ErrNone = errors.New("no baseline file")

// Load reads the baseline files in some folders, or the files themselves, in order of
// name. Other files of a known syntax are passed over; one that cannot be parsed is an error.
func (f Formats) Load(roots []string) ([]*Document, error) {
	loader := loader{formats: f, seen: map[string]bool{}}
	for _, root := range roots {
		if err := loader.root(root); err != nil {
			return nil, err
		}
	}
	if len(loader.documents) == 0 {
		const remedy = "point --baselines at the JSON files, or make one with `plumbline init`"
		return nil, fmt.Errorf("%w in %s; %s", ErrNone, strings.Join(roots, ", "), remedy)
	}
	slices.SortFunc(loader.documents, func(a, b *Document) int { return strings.Compare(a.Name, b.Name) })
	return loader.documents, nil
}

type loader struct {
	formats   Formats
	documents []*Document
	seen      map[string]bool // real paths, so that links and loops are read once
}

func (l *loader) root(root string) error {
	info, err := os.Stat(root)
	if err != nil {
		const remedy = "check --baselines, or baselines in plumbline.toml"
		return fmt.Errorf("cannot read the baselines at %s: %w; %s", root, textfile.Cause(err), remedy)
	}
	first := len(l.documents)
	if info.IsDir() {
		err = l.folder(root, "")
	} else {
		err = l.file(root, filepath.Base(root))
	}
	if err != nil {
		return err
	}
	return l.renameClashes(first, root)
}

func (l *loader) firstVisit(location string) bool {
	real, err := paths.Real(location)
	if err != nil {
		return true
	}
	first := !l.seen[real]
	l.seen[real] = true
	return first
}

func (l *loader) folder(location, name string) error {
	if !l.firstVisit(location) {
		return nil
	}
	entries, err := os.ReadDir(location)
	if err != nil {
		return fmt.Errorf("cannot list %s: %w", location, textfile.Cause(err))
	}
	// Links go last, so that a file is known by its own name where it has one.
	slices.SortStableFunc(entries, func(a, b os.DirEntry) int {
		return int(a.Type()&os.ModeSymlink) - int(b.Type()&os.ModeSymlink)
	})
	for _, entry := range entries {
		if paths.Ignored(entry.Name()) {
			continue
		}
		if err := l.child(filepath.Join(location, entry.Name()), path.Join(name, entry.Name()), location); err != nil {
			return err
		}
	}
	return nil
}

// child reads one file or folder of a parent folder.
func (l *loader) child(location, name, parent string) error {
	if info, err := os.Stat(location); err == nil && info.IsDir() {
		if leadsUp(location, parent) {
			return nil
		}
		return l.folder(location, name)
	}
	if !l.formats.MayHold(name) {
		return nil
	}
	if err := l.file(location, name); !errors.Is(err, ErrNotBaseline) {
		return err
	}
	return nil
}

// leadsUp reports whether link resolves to folder or to one above it.
func leadsUp(link, folder string) bool {
	target, targetErr := paths.Real(link)
	here, hereErr := paths.Real(folder)
	return targetErr == nil && hereErr == nil && paths.Contains(target, here)
}

func (l *loader) file(location, name string) error {
	if !l.firstVisit(location) {
		return nil
	}
	raw, err := textfile.Read(location)
	if err != nil {
		return fmt.Errorf("cannot read the baseline file %s: %w", location, textfile.Cause(err))
	}
	document, err := l.formats.Parse(name, location, raw)
	if err == nil {
		l.documents = append(l.documents, document)
	}
	return err
}

// renameClashes puts their folder's name before those of a root's files that an earlier root also has.
func (l *loader) renameClashes(first int, root string) error {
	taken := func(name string) bool {
		return slices.ContainsFunc(l.documents[:first], func(d *Document) bool { return d.Name == name })
	}
	folder, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	for i, document := range l.documents[first:] {
		if !taken(document.Name) {
			continue
		}
		if document.Path == root {
			folder = filepath.Dir(folder)
		}
		name := filepath.Base(folder) + "/" + document.Name
		if taken(name) {
			const clash = "two baseline files would both be called %s; give their common parent folder instead"
			return fmt.Errorf(clash, name)
		}
		l.documents[first+i], err = document.Renamed(name)
		if err != nil {
			return err
		}
	}
	return nil
}
