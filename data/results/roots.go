package results

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/textfile"
)

// addRoots starts on the results folders and files, but for those within another.
// Where there are several, the names of their files begin with their own.
func (s *Scanner) addRoots(roots []string) error {
	var distinct []string
	outerFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	isFolder := map[string]bool{}
	for _, root := range slices.SortedFunc(slices.Values(roots), outerFirst) {
		target, info, err := resolve(root)
		if err != nil {
			const remedy = "check --results, or results in plumbline.toml"
			return fmt.Errorf("cannot read the results at %s: %w; %s", root, textfile.Cause(err), remedy)
		}
		if !s.covers(target) {
			s.covered = append(s.covered, target)
			distinct = append(distinct, root)
			isFolder[root] = info.IsDir()
		}
	}
	for i, root := range distinct {
		target, prefixed := s.covered[i], len(distinct) > 1
		if isFolder[root] {
			s.folders = append(s.folders, topFolder(root, filepath.Base(target), prefixed))
			continue
		}
		parent := topFolder(filepath.Dir(root), filepath.Base(filepath.Dir(target)), prefixed)
		s.Warn(parent.readBuildFile(s.options)...)
		// It has no hint, and so is read however old it is.
		if file := (entry{base: filepath.Base(root), folder: parent, namedByUser: true}); !file.isBuildFile() {
			s.files = append(s.files, file)
		}
	}
	return nil
}

// AddFile takes a file that the configuration names, unless the walk reaches it anyway. The path below leads to it
// from root, with slashes. The folders on the way count as any do, and messages call the first of them name.
func (s *Scanner) AddFile(root, name, below string) {
	target, _, err := resolve(filepath.Join(root, filepath.FromSlash(below)))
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
	file := parent.entry(path.Base(below), s.catalog)
	file.namedByHarness = true
	if !file.isBuildFile() {
		s.files = append(s.files, file)
	}
}

// addedFolder returns the one folder of that path, whose build file has been read.
func (s *Scanner) addedFolder(f *folder) *folder {
	if s.addedFolders[f.path] == nil {
		s.Warn(f.readBuildFile(s.options)...)
		s.addedFolders[f.path] = f
	}
	return s.addedFolders[f.path]
}
