// Package sides reads the two sets of baselines that an audit compares: folders, files or git revisions.
package sides

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/model"
	"plumbline/model/audit"
)

// Compared is the two sets of baselines that an audit compares. They include the files that a number moved from or to.
type Compared struct {
	Old, New []*baseline.Document
	Unread   []audit.Unread
	// A revision is "" if that side is on disk.
	OldRevision, NewRevision string
	// The configurations are the sides' own, or else the reader's.
	OldConfig, NewConfig *config.Config
}

// Reader looks for baselines where its flags say, or else where each side's configuration or its own does.
type Reader struct {
	Config *config.Config
	config.Inputs
}

// Read loads both sides. Each is a folder, a file, or a git revision.
func (r Reader) Read(oldName, newName string) (Compared, error) {
	// Names that are both on disk are never taken for revisions.
	mayBeRevision := !paths.Exists(oldName) || !paths.Exists(newName)
	return r.read(oldName, newName, mayBeRevision)
}

// ReadRevisions is Read for names that are revisions, even where folders have them too.
func (r Reader) ReadRevisions(oldName, newName string) (Compared, error) {
	return r.read(oldName, newName, true)
}

func (r Reader) read(oldName, newName string, mayBeRevision bool) (Compared, error) {
	old, err := r.openSide(oldName, mayBeRevision)
	if err != nil {
		return Compared{}, err
	}
	defer old.close()
	new, err := r.openSide(newName, mayBeRevision)
	if err != nil {
		return Compared{}, err
	}
	defer new.close()
	old.borrowRoots(new)
	new.borrowRoots(old)
	r.declare(old, new)
	r.declare(new, old)
	if err := old.load(); err != nil {
		return Compared{}, err
	}
	if err := new.load(); err != nil {
		return Compared{}, err
	}
	if len(old.Documents)+len(new.Documents)+len(old.Unread)+len(new.Unread) == 0 {
		const none = "neither %s nor %s has a baseline file; say where they are with --baselines"
		return Compared{}, fmt.Errorf(none, oldName, newName)
	}
	if old.isOneFile() && new.isOneFile() { // two files are one file, whatever they are called
		old.Documents[0], err = old.Documents[0].Renamed(new.Documents[0].Name)
		if err != nil {
			return Compared{}, err
		}
	}
	differing, err := differences(old, new)
	if err != nil {
		return Compared{}, err
	}
	unread := append(unreadOf(old, new, differing), changedPassedOver(old, new)...) // it may drop documents
	return Compared{
		OldRevision: old.revision(),
		NewRevision: new.revision(),
		Old:         slices.Concat(old.Documents, old.movedFiles(new, differing)),
		New:         slices.Concat(new.Documents, new.movedFiles(old, differing)),
		Unread:      unread,
		OldConfig:   cmp.Or(old.config, r.Config),
		NewConfig:   cmp.Or(new.config, r.Config),
	}, nil
}

func (r Reader) openSide(name string, mayBeRevision bool) (*side, error) {
	switch {
	case mayBeRevision && git.IsRevision(name):
		return r.revisionSide(name)
	case !paths.Exists(name):
		const unknown = "%s is neither a folder nor a revision of this repository; check the name, or fetch it"
		return nil, fmt.Errorf(unknown, name)
	case mayBeRevision && meansWorkTree(name):
		return &side{name: name, source: baseline.Disk{}, top: git.Top(), roots: r.BaselinePaths(r.Config)}, nil
	}
	return r.folderSide(name), nil
}

func (s *side) isOneFile() bool { return len(s.Documents) == 1 && s.Documents[0].Path == s.name }

// borrowRoots looks where the other side's configuration says, if nothing else names this side's baselines.
func (s *side) borrowRoots(other *side) {
	if len(s.roots) == 0 && other.tree != nil {
		for _, root := range other.roots {
			s.roots = append(s.roots, filepath.Join(s.top, root))
		}
	}
}

// RulesDiffer reports whether the two sides' configurations would propose by different rules.
func (c Compared) RulesDiffer() bool { return !c.OldConfig.HasRulesOf(c.NewConfig) }

// differences lists the paths that differ, if both sides are states of the repository.
func differences(old, new *side) ([]string, error) {
	switch {
	case old.top == "" || new.top == "":
		return nil, nil
	case old.tree != nil:
		return old.tree.Differences(new.tree)
	}
	return new.tree.Differences(nil)
}

// movedFiles returns the changed files outside the side's baselines that hold numbers which only the other side has.
// They are where a file came from, or went to.
func (s *side) movedFiles(other *side, differing []string) []*baseline.Document {
	missing := numbersOf(other.Documents)
	for number := range numbersOf(s.Documents) {
		delete(missing, number)
	}
	if len(missing) == 0 {
		return nil
	}
	loaded := map[string]bool{}
	for _, document := range s.Documents {
		loaded[document.Real] = true
	}
	var moved []*baseline.Document
	for _, file := range differing {
		location := filepath.Join(s.top, file)
		if !formats.Baselines().MayHold(file) || loaded[s.realPath(location)] {
			continue
		}
		// Nobody named the file, so it is no fault if it is absent or cannot be read.
		found, _ := formats.Baselines().LoadFrom(s.source, []string{location}, baseline.Searched)
		for _, document := range found.Documents {
			for number := range numbersOf([]*baseline.Document{document}) {
				document.Moved = document.Moved || missing[number]
			}
			if document.Moved {
				moved = append(moved, document)
			}
		}
	}
	return moved
}

func (s *side) realPath(location string) string {
	real, _, _ := s.source.Resolve(location)
	return real
}

// numbersOf returns what the documents have numbers for, whatever their files, workloads and loads.
func numbersOf(documents []*baseline.Document) map[model.Address]bool {
	numbers := map[model.Address]bool{}
	for _, c := range baseline.CasesOf(documents) {
		for _, number := range c.Numbers {
			numbers[model.Address{Test: c.Test, Case: c.Family, Metric: number.Metric}] = true
		}
	}
	return numbers
}

// WithoutMoved returns the documents that are among the baselines.
func WithoutMoved(documents []*baseline.Document) []*baseline.Document {
	return model.Without(documents, func(d *baseline.Document) bool { return d.Moved })
}
