package results

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/data/textfile"
	"plumbline/model"
)

// resolve returns where a path leads, and what is there.
func resolve(location string) (target string, info fs.FileInfo, err error) {
	target, err = paths.Real(location)
	if err != nil {
		return "", nil, err
	}
	info, err = os.Stat(target)
	return target, info, err
}

// addRoot starts on a results folder or file, unless it is within one already given.
// With prefixed, the names of its files begin with their root's.
func (s *Scanner) addRoot(root string, prefixed bool) error {
	target, info, err := resolve(root)
	if err != nil {
		const remedy = "check --results, or results in plumbline.toml"
		return fmt.Errorf("cannot read the results at %s: %w; %s", root, textfile.Cause(err), remedy)
	}
	if s.covers(target) {
		return nil
	}
	s.covered = append(s.covered, target)
	if info.IsDir() {
		s.folders = append(s.folders, topFolder(root, filepath.Base(target), prefixed))
		return nil
	}
	parent := topFolder(filepath.Dir(root), filepath.Base(filepath.Dir(target)), prefixed)
	if s.takeBuildFile(parent) && filepath.Base(root) == BuildFileName {
		return nil
	}
	file := parent.entry(filepath.Base(root), s.catalog)
	file.namedByUser = true
	file.hint = 0 // it is read however old it is
	s.files = append(s.files, file)
	return nil
}

// takeBuildFile reads the build file of a folder that is not listed, and reports whether it has one.
func (s *Scanner) takeBuildFile(f *folder) bool {
	if info, err := os.Stat(filepath.Join(f.path, BuildFileName)); err != nil || info.IsDir() {
		return false
	}
	err := f.readBuildFile(s.options)
	if errors.Is(err, errNotBuildFile) {
		return false
	}
	if err != nil {
		s.skip(f.name+BuildFileName, err)
	}
	return true
}

func (s *Scanner) skip(name string, cause error) {
	s.warnings = append(s.warnings, skipped(name, cause))
}

func topFolder(location, name string, prefixed bool) *folder {
	top := &folder{path: location, date: model.DateIn(name)}
	if prefixed {
		top.name = name + "/"
	}
	return top
}

// covers reports whether the walk reaches a real path anyway.
func (s *Scanner) covers(target string) bool {
	return slices.ContainsFunc(s.covered, func(root string) bool {
		below := strings.Split(strings.TrimPrefix(target, root), string(filepath.Separator))
		return paths.Contains(root, target) && !slices.ContainsFunc(below, paths.Ignored)
	})
}

// walk lists every folder but those known to be older than since.
func (s *Scanner) walk(ctx context.Context, since model.Date) error {
	for {
		var due []*folder
		due, s.folders = partition(s.folders, func(f *folder) bool { return f.latest == 0 || f.latest >= since })
		if len(due) == 0 {
			return nil
		}
		if err := s.list(ctx, due); err != nil {
			return err
		}
	}
}

// list adds what some folders hold to what is still to be listed and read.
func (s *Scanner) list(ctx context.Context, folders []*folder) error {
	listings := make([]listing, len(folders))
	err := parallel.For(ctx, len(folders), func(_, i int) { listings[i] = folders[i].list(s.catalog, s.options) })
	if err != nil {
		return err
	}
	var links []entry
	for i, found := range listings {
		if found.err != nil {
			cause := fmt.Errorf("the folder cannot be listed: %w", textfile.Cause(found.err))
			s.skip(folders[i].name+".", cause)
		}
		if found.buildFileErr != nil {
			s.skip(folders[i].name+BuildFileName, found.buildFileErr)
		}
		s.folders = append(s.folders, found.folders...)
		s.files = append(s.files, found.files...)
		links = append(links, found.links...)
	}
	slices.SortFunc(links, func(a, b entry) int { return strings.Compare(a.path(), b.path()) })
	for _, link := range links {
		s.follow(link)
	}
	return nil
}

// follow takes a symlink, unless it leads to what the walk reaches anyway, or above it.
func (s *Scanner) follow(link entry) {
	target, info, err := resolve(link.path())
	isBelowTarget := func(root string) bool { return paths.Contains(target, root) }
	switch {
	case err != nil:
		if link.namedByHarness || hasExtension(link.base, ".csv", ".tsv", ".jsonl") {
			s.files = append(s.files, link) // reading it gives the warning
		}
	case s.covers(target):
	case info.Mode().IsRegular():
		s.files = append(s.files, link)
	case info.IsDir() && !slices.ContainsFunc(s.covered, isBelowTarget):
		s.covered = append(s.covered, target)
		s.folders = append(s.folders, link.folder.child(link.base))
	}
}

// partition splits items into a new slice of those that pass, and the rest in place.
func partition[T entry | *folder](items []T, test func(T) bool) (passed, rest []T) {
	rest = items[:0]
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		} else {
			rest = append(rest, item)
		}
	}
	return passed, rest
}
