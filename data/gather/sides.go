package gather

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/model/audit"
)

// Sides loads the two sets of baselines that an audit compares. Each is a folder, a file, or a git revision.
func (r Request) Sides(oldName, newName string) (old, new []*baseline.Document, err error) {
	bothOnDisk := exists(oldName) && exists(newName)
	load := func(name string) ([]*baseline.Document, error) {
		if tree, isRevision := git.Resolve(name); isRevision && !bothOnDisk {
			return r.loadRevision(name, tree)
		}
		if !exists(name) {
			return nil, fmt.Errorf("%s is neither a folder nor a revision of this repository; check the name, or fetch it", name)
		}
		documents, err := r.Formats().Load(r.baselinesBelow(name))
		if errors.Is(err, baseline.ErrNone) {
			return nil, nil
		}
		return documents, err
	}
	if old, err = load(oldName); err != nil {
		return nil, nil, err
	}
	if new, err = load(newName); err != nil {
		return nil, nil, err
	}
	if len(old)+len(new) == 0 {
		return nil, nil, fmt.Errorf("neither %s nor %s has a baseline file; say where they are with --baselines", oldName, newName)
	}
	if len(old) == 1 && len(new) == 1 && old[0].Path == oldName && new[0].Path == newName {
		old[0], err = old[0].Renamed(new[0].Name) // two files are one file, whatever they are called
	}
	return old, new, err
}

// Gates returns the numbers of an audit's two sides.
func (r Request) Gates(oldFiles, newFiles []*baseline.Document) (old, new []audit.Gate) {
	old = baseline.Gates(oldFiles, r.naming())
	new = baseline.Gates(newFiles, r.naming())
	var labels []string
	for _, gate := range slices.Concat(old, new) {
		labels = append(labels, gate.Hardware)
	}
	// With a fallback, a number that moves into that hardware's bucket is still the same number.
	fallback := r.FallbackHardware(labels)
	for _, gates := range [][]audit.Gate{old, new} {
		for i := range gates {
			gates[i].Hardware = cmp.Or(gates[i].Hardware, fallback)
		}
	}
	return old, new
}

// baselinesBelow treats a folder as a checkout if it has the baselines' paths, and otherwise as the baselines themselves.
func (r Request) baselinesBelow(folder string) []string {
	var below []string
	for _, location := range r.BaselinePaths() {
		if filepath.IsLocal(location) && exists(filepath.Join(folder, location)) {
			below = append(below, filepath.Join(folder, location))
		}
	}
	if len(below) == 0 {
		return []string{folder}
	}
	return below
}

// loadRevision reads the baselines' paths from a revision; if none are named, it searches the whole tree.
func (r Request) loadRevision(revision string, tree git.Tree) ([]*baseline.Document, error) {
	roots, searching := r.BaselinePaths(), len(r.BaselinePaths()) == 0
	top := git.WorkTree(".")
	if searching {
		roots = []string{top}
	}
	var documents []*baseline.Document
	taken := map[string]bool{}
	for _, location := range roots {
		absolute, _ := filepath.Abs(location)
		root, err := filepath.Rel(top, absolute)
		if err != nil || !filepath.IsLocal(root) {
			return nil, fmt.Errorf("%s is outside the git work tree, so no revision has it; check --baselines", location)
		}
		root = filepath.ToSlash(root)
		listed, err := tree.List(root)
		if err != nil {
			return nil, err
		}
		var files, names []string
		for _, file := range listed {
			name := strings.TrimPrefix(file, root+"/")
			if file == root {
				name = path.Base(file)
			}
			if file == root || r.Formats().MayHold(name) {
				files, names = append(files, file), append(names, name)
			}
		}
		contents, err := tree.Read(files)
		if err != nil {
			return nil, err
		}
		for i, name := range names {
			if taken[name] {
				name = path.Base(strings.TrimSuffix(files[i], "/"+name)) + "/" + name
			}
			document, err := r.Formats().Parse(name, revision+":"+files[i], contents[i])
			switch {
			case contents[i] == nil || errors.Is(err, baseline.ErrNotBaseline) || searching && !r.Formats().LooksLikeBaseline(document, contents[i]):
			case err != nil:
				return nil, err
			default:
				taken[name], documents = true, append(documents, document)
			}
		}
	}
	return documents, nil
}
