package gather

import (
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/model"
	"plumbline/model/audit"
)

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

// unreadOf names what either side could not read. The work tree can read more than a revision can;
// where git finds such a path unchanged, its documents are dropped, so that they do not count as added.
func unreadOf(old, new *side, differing []string) []audit.Unread {
	var unread []audit.Unread
	for _, pair := range [][2]*side{{new, old}, {old, new}} {
		s, other := pair[0], pair[1]
		for _, opaque := range s.Unread {
			file := s.fromTop(opaque.Path)
			if s.foundElsewhere(file, other) {
				continue
			}
			same := slices.ContainsFunc(other.Unread, func(twin *git.OpaqueError) bool {
				return other.fromTop(twin.Path) == file && twin.Version == opaque.Version
			})
			if s.tree != nil && other.tree == nil && other.top != "" && !slices.Contains(differing, file) {
				same = true
				other.Documents = slices.DeleteFunc(other.Documents, func(d *baseline.Document) bool {
					return strings.HasPrefix(other.fromTop(d.Path)+"/", file+"/")
				})
			}
			if at := slices.IndexFunc(unread, func(known audit.Unread) bool { return known.File == file }); at >= 0 {
				unread[at].Changed = unread[at].Changed || !same
			} else {
				unread = append(unread, audit.Unread{File: file, Cause: opaque.Cause, Changed: !same})
			}
		}
	}
	return unread
}

// foundElsewhere reports whether a file of a searched revision lies outside the folder that it is compared with.
func (s *side) foundElsewhere(file string, other *side) bool {
	if len(s.roots) > 0 || other.top != "" {
		return false
	}
	folder, inside := paths.Below(git.Top(), other.name)
	return inside && !paths.Contains(folder, file) && !paths.Contains(file, folder)
}

// movedFiles returns the changed files outside the side's baselines that hold numbers which only the other side has.
// They are where a file came from, or went to.
func (s *side) movedFiles(formats baseline.Formats, other *side, differing []string) []*baseline.Document {
	missing := numbersOf(other.Documents)
	for number := range numbersOf(s.Documents) {
		delete(missing, number)
	}
	if len(missing) == 0 {
		return nil
	}
	loaded := map[string]bool{}
	for _, document := range s.Documents {
		loaded[s.realPath(strings.TrimPrefix(document.Path, s.source.Show("")))] = true
	}
	var moved []*baseline.Document
	for _, file := range differing {
		location := filepath.Join(s.top, file)
		if !formats.MayHold(file) || loaded[s.realPath(location)] {
			continue
		}
		// Nobody named the file, so it is no fault if it is absent or cannot be read.
		found, _ := formats.LoadFrom(s.source, []string{location}, baseline.Searched)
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

// numbersOf returns what the documents have numbers for, whatever their files, workloads and steps.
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
	return slices.DeleteFunc(slices.Clone(documents), func(d *baseline.Document) bool { return d.Moved })
}
