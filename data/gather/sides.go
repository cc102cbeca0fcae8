package gather

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/model/audit"
)

// Sides loads the two sets of baselines that an audit compares. Each is a folder, a file, or a git revision.
func (r Request) Sides(oldName, newName string) (old, new []*baseline.Document, err error) {
	// Names that are both on disk are never taken for revisions.
	mayBeRevision := !exists(oldName) || !exists(newName)
	old, err = r.loadSide(oldName, mayBeRevision)
	if err != nil {
		return nil, nil, err
	}
	new, err = r.loadSide(newName, mayBeRevision)
	if err != nil {
		return nil, nil, err
	}
	if len(old)+len(new) == 0 {
		const none = "neither %s nor %s has a baseline file; say where they are with --baselines"
		return nil, nil, fmt.Errorf(none, oldName, newName)
	}
	if len(old) == 1 && len(new) == 1 && old[0].Path == oldName && new[0].Path == newName {
		old[0], err = old[0].Renamed(new[0].Name) // two files are one file, whatever they are called
	}
	return old, new, err
}

func (r Request) loadSide(name string, mayBeRevision bool) ([]*baseline.Document, error) {
	if tree, isRevision := git.Resolve(name); isRevision && mayBeRevision {
		return r.loadRevision(name, tree)
	}
	if !exists(name) {
		const unknown = "%s is neither a folder nor a revision of this repository; check the name, or fetch it"
		return nil, fmt.Errorf(unknown, name)
	}
	documents, err := r.Formats().Load(r.baselinesBelow(name))
	if errors.Is(err, baseline.ErrNone) {
		return nil, nil
	}
	return documents, err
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

// baselinesBelow treats a folder as a checkout if it has the baselines' paths,
// and otherwise as the baselines themselves.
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
