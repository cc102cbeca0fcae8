package gather

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/git"
)

// revisionLoader reads baseline files from one git revision.
type revisionLoader struct {
	formats  baseline.Formats
	revision string
	tree     git.Tree
	// searching means that nobody named the files, so only those that look like baselines count.
	searching bool

	documents []*baseline.Document
	taken     map[string]bool // the documents' names
}

// loadRevision reads the baselines' paths from a revision; if none are named, it searches the whole tree.
func (r Request) loadRevision(revision string, tree git.Tree) ([]*baseline.Document, error) {
	loader := revisionLoader{formats: r.Formats(), revision: revision, tree: tree, taken: map[string]bool{}}
	top := git.WorkTree(".")
	locations := r.BaselinePaths()
	if len(locations) == 0 {
		loader.searching = true
		locations = []string{top}
	}
	for _, location := range locations {
		absolute, _ := filepath.Abs(location)
		root, err := filepath.Rel(top, absolute)
		if err != nil || !filepath.IsLocal(root) {
			const outside = "%s is outside the git work tree, so no revision has it; check --baselines"
			return nil, fmt.Errorf(outside, location)
		}
		if err := loader.load(filepath.ToSlash(root)); err != nil {
			return nil, err
		}
	}
	return loader.documents, nil
}

// load reads a file, or the files below a folder. The root is relative to the top of the work tree.
func (l *revisionLoader) load(root string) error {
	listed, err := l.tree.List(root)
	if err != nil {
		return err
	}
	var files, names []string
	for _, file := range listed {
		name := strings.TrimPrefix(file, root+"/")
		if file == root {
			name = path.Base(file)
		}
		if file == root || l.formats.MayHold(name) {
			files = append(files, file)
			names = append(names, name)
		}
	}
	contents, err := l.tree.Read(files)
	if err != nil {
		return err
	}
	for i, file := range files {
		if err := l.add(file, names[i], contents[i]); err != nil {
			return err
		}
	}
	return nil
}

func (l *revisionLoader) add(file, name string, content []byte) error {
	if content == nil {
		return nil
	}
	if l.taken[name] {
		name = path.Base(strings.TrimSuffix(file, "/"+name)) + "/" + name
	}
	document, err := l.formats.Parse(name, l.revision+":"+file, content)
	if errors.Is(err, baseline.ErrNotBaseline) || l.searching && !l.formats.LooksLikeBaseline(document, content) {
		return nil
	}
	if err != nil {
		return err
	}
	l.taken[name] = true
	l.documents = append(l.documents, document)
	return nil
}
