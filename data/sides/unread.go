package sides

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/model/audit"
)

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
				cause := opaque.Cause + "; audit two checkouts of it, as folders"
				unread = append(unread, audit.Unread{File: file, Cause: cause, Changed: !same})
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

var digits = regexp.MustCompile(`-?[0-9]+`)

// changedPassedOver names the files among the baselines that fit no layout, and whose numbers changed.
// One that only grew, as a table of results does, has lost none.
func changedPassedOver(old, new *side) []audit.Unread {
	var unread []audit.Unread
	for _, name := range slices.Sorted(maps.Keys(new.PassedOver)) {
		if old.PassedOver[name] == "" || path.Base(name) == config.FileName {
			continue
		}
		was, now := old.digitsIn(old.PassedOver[name]), new.digitsIn(new.PassedOver[name])
		if !bytes.HasPrefix(now, was) {
			const cause = "it is among the baselines, and fits no layout; give it a [[layout]], or move it"
			unread = append(unread, audit.Unread{File: name, Cause: cause, Changed: true})
		}
	}
	return unread
}

func (s *side) digitsIn(location string) []byte {
	raw, _ := s.source.Read(location) // one that cannot be read has lost all its numbers
	var numbers []byte
	for _, number := range digits.FindAll(raw, -1) {
		numbers = append(append(numbers, number...), ' ')
	}
	return numbers
}
