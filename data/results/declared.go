package results

import (
	"path"
	"path/filepath"
	"strings"

	"plumbline/model"
)

// AddFile takes a file that the configuration names, unless the walk reaches it anyway. The path below leads to it
// from root, with slashes. The folders on the way count as any do, and messages call the first of them name.
func (s *Scanner) AddFile(root, name, below string) {
	target, _, err := resolve(filepath.Join(root, filepath.FromSlash(below)))
	if s.added == nil {
		s.added = map[string]bool{}
		s.addedFolders = map[string]*folder{}
	}
	if err == nil && (s.covers(target) || s.added[target]) {
		return
	}
	s.added[target] = true
	top := topFolder(root, filepath.Base(root), false)
	if name != "." {
		top.name = name + "/"
	}
	parent := s.addedFolder(top)
	names := strings.Split(below, "/")
	for _, base := range names[:len(names)-1] {
		parent = s.addedFolder(parent.child(base))
	}
	if path.Base(below) == BuildFileName && parent.hasBuildFile {
		return
	}
	file := parent.entry(path.Base(below), s.catalog)
	file.namedByHarness = true
	s.files = append(s.files, file)
}

// addedFolder returns the one folder of that path, whose build file has been read.
func (s *Scanner) addedFolder(f *folder) *folder {
	if s.addedFolders[f.path] == nil {
		f.hasBuildFile = s.takeBuildFile(f)
		s.addedFolders[f.path] = f
	}
	return s.addedFolders[f.path]
}

// Warn adds to the warnings of the walk.
func (s *Scanner) Warn(warnings ...model.Warning) { s.warnings = append(s.warnings, warnings...) }

// Path is where the file is on disk.
func (f *File) Path() string { return f.entry.path() }
