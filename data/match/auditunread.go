package match

import (
	"slices"
	"strings"

	"plumbline/data/baseline"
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
