package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/textfile"
	"plumbline/data/vllm"
	"plumbline/model"
)

// ErrNone marks paths that hold no baseline file.
var ErrNone = errors.New("no baseline file")

// Load reads the baseline files in some folders, or the files themselves, in order of
// name. Other JSON files are passed over; one that cannot be parsed is an error.
func Load(roots []string) ([]*Document, error) {
	loader := loader{seen: map[string]bool{}}
	for _, root := range roots {
		info, err := os.Stat(root)
		if err != nil {
			return nil, fmt.Errorf("cannot read the baselines at %s: %w; check --baselines, or baselines in plumbline.toml", root, textfile.Cause(err))
		}
		first := len(loader.documents)
		if info.IsDir() {
			err = loader.folder(root, "")
		} else {
			err = loader.file(root, filepath.Base(root))
		}
		if err == nil {
			err = loader.renameClashes(first, root)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(loader.documents) == 0 {
		return nil, fmt.Errorf("%w in %s; point --baselines at the JSON files, or make one with `plumbline init`", ErrNone, strings.Join(roots, ", "))
	}
	slices.SortFunc(loader.documents, func(a, b *Document) int { return strings.Compare(a.Name, b.Name) })
	return loader.documents, nil
}

type loader struct {
	documents []*Document
	seen      map[string]bool // real paths, so that links and loops are read once
}

func (l *loader) firstVisit(location string) bool {
	real, err := RealPath(location)
	if err != nil {
		return true
	}
	first := !l.seen[real]
	l.seen[real] = true
	return first
}

// RealPath is the absolute path of a file, with every symlink resolved.
func RealPath(location string) (string, error) {
	absolute, err := filepath.Abs(location)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// MayHold reports whether a slash-separated path below a baselines folder could be a baseline file.
func MayHold(name string) bool {
	return strings.EqualFold(path.Ext(name), ".json") && !vllm.IsResultName(path.Base(name)) &&
		!slices.ContainsFunc(strings.Split(name, "/"), Ignored)
}

// Ignored reports whether a file or folder of that name is never looked into.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == "__MACOSX"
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
	slices.SortStableFunc(entries, func(a, b os.DirEntry) int { return int(a.Type()&os.ModeSymlink) - int(b.Type()&os.ModeSymlink) })
	for _, entry := range entries {
		child, childName := filepath.Join(location, entry.Name()), path.Join(name, entry.Name())
		info, statErr := os.Stat(child)
		switch {
		case Ignored(entry.Name()):
		case statErr == nil && info.IsDir():
			if !leadsUp(child, location) {
				err = l.folder(child, childName)
			}
		case MayHold(childName):
			if err = l.file(child, childName); errors.Is(err, ErrNotBaseline) {
				err = nil
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// leadsUp reports whether link resolves to folder or to one above it.
func leadsUp(link, folder string) bool {
	target, targetErr := RealPath(link)
	here, hereErr := RealPath(folder)
	return targetErr == nil && hereErr == nil && Contains(target, here)
}

// Contains reports whether location is folder or lies below it. Both must be real paths.
func Contains(folder, location string) bool {
	relative, err := filepath.Rel(folder, location)
	return err == nil && (relative == "." || filepath.IsLocal(relative))
}

func (l *loader) file(location, name string) error {
	if !l.firstVisit(location) {
		return nil
	}
	raw, err := textfile.Read(location)
	if err != nil {
		return fmt.Errorf("cannot read the baseline file %s: %w", location, textfile.Cause(err))
	}
	document, err := Parse(name, location, raw)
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
			return fmt.Errorf("two baseline files would both be called %s; give their common parent folder instead", name)
		}
		if l.documents[first+i], err = Parse(name, document.Path, document.Raw); err != nil {
			return err
		}
	}
	return nil
}

// Convincing reports whether a file that nobody named is surely a baseline file. Much JSON
// has a number three levels down, so a plain one needs a metric with a direction.
// The document is nil if the file could not be parsed.
func Convincing(document *Document, raw []byte) bool {
	if document == nil {
		return bytes.Contains(raw, []byte(`"benchmark_params"`))
	}
	return !document.Plain || slices.ContainsFunc(document.Cases, func(c *Case) bool {
		return slices.ContainsFunc(c.Numbers, func(n *Number) bool { return model.DirectionOf(n.Metric) != "" })
	})
}
