package results

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/data/textfile"
	"plumbline/model"
)

// folder is a directory at or below a results folder.
type folder struct {
	path      string
	name      string  // the prefix of its files' names: empty, or ending in a slash
	build     *folder // the innermost one with an all-digit name, itself included
	buildName string
	date      model.Date // from the innermost name that holds a date
	ofOneDay  bool       // that name is the date and nothing else
	latest    model.Date // no run in it is later, so listing it can wait; 0 if that is not known

	stated       buildFile
	hasBuildFile bool // of its own
}

// topFolder is one that the user named. If prefixed, its files' names begin with its own.
func topFolder(location, name string, prefixed bool) *folder {
	top := &folder{path: location, date: model.DateIn(name)}
	if prefixed {
		top.name = name + "/"
	}
	return top
}

func (f *folder) child(base string) *folder {
	child := *f
	child.path = filepath.Join(f.path, base)
	child.name = f.name + base + "/"
	child.latest, child.hasBuildFile = 0, false
	if strings.Trim(base, "0123456789") == "" {
		child.build = &child
		child.buildName = base
	}
	if date := model.DateIn(base); date != 0 {
		child.date = date
		child.ofOneDay = len(base) <= len(time.DateOnly)
		if child.ofOneDay {
			child.latest = date
		}
	}
	return &child
}

// entry is a file that may hold results.
type entry struct {
	base           string
	folder         *folder
	hint           model.Date // about when it ran, by its name or its folder; 0 if only its content can say
	namedByUser    bool
	namedByHarness bool
	isLink         bool
}

func (f *folder) entry(base string, formats catalog) entry {
	e := entry{base: base, folder: f}
	e.hint, e.namedByHarness = formats.readName(base)
	if e.hint == 0 && f.ofOneDay {
		e.hint = f.date
	}
	return e
}

func (e entry) path() string { return e.folder.path + string(filepath.Separator) + e.base }

// name is the file's name in messages.
func (e entry) name() string { return e.folder.name + e.base }

func (e entry) expected() bool { return e.namedByUser || e.namedByHarness }

func (e entry) isBuildFile() bool { return e.base == BuildFileName && e.folder.hasBuildFile }

func (e entry) hasExtension(extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(e.base)))
}

// listing is what one folder holds.
type listing struct {
	folders      []*folder
	files, links []entry
	warnings     []model.Warning
}

func (s *Scanner) list(f *folder) listing {
	found := listing{warnings: f.readBuildFile(s.options)} // first, since the folders below inherit what it says
	handle, err := os.Open(f.path)
	var items []fs.DirEntry
	if err == nil {
		defer handle.Close()
		items, err = handle.ReadDir(-1)
	}
	if err != nil {
		cause := fmt.Errorf("the folder cannot be listed: %w", textfile.Cause(err))
		found.warnings = append(found.warnings, skipped(f.name+".", cause))
	}
	found.files = make([]entry, 0, len(items))
	for _, item := range items {
		switch e := f.entry(item.Name(), s.catalog); {
		case paths.Ignored(e.base), e.isBuildFile():
		case item.IsDir():
			found.folders = append(found.folders, f.child(e.base))
		case item.Type().IsRegular():
			found.files = append(found.files, e)
		case item.Type()&fs.ModeSymlink != 0:
			e.isLink = true
			found.links = append(found.links, e)
		}
	}
	return found
}

// walk lists every folder but those known to be older than since.
func (s *Scanner) walk(ctx context.Context, since model.Date) error {
	for {
		due := take(&s.folders, func(f *folder) bool { return f.latest == 0 || f.latest >= since })
		if len(due) == 0 {
			return nil
		}
		listings := make([]listing, len(due))
		if err := parallel.For(ctx, len(due), func(_, i int) { listings[i] = s.list(due[i]) }); err != nil {
			return err
		}
		for _, f := range due {
			if f.stated.time.After(s.newestBuild.stated.time) {
				s.newestBuild = *f
			}
		}
		files := [][]entry{s.files}
		var links []entry
		for _, found := range listings {
			s.Warn(found.warnings...)
			s.folders = append(s.folders, found.folders...)
			files = append(files, found.files)
			links = append(links, found.links...)
		}
		s.files = slices.Concat(files...)
		slices.SortFunc(links, func(a, b entry) int { return strings.Compare(a.path(), b.path()) })
		for _, link := range links {
			s.follow(link)
		}
	}
}

// take removes from a list the items that are due, and returns them.
func take[T entry | *folder](list *[]T, isDue func(T) bool) []T {
	due := model.Where(*list, isDue)
	*list = slices.Clone(slices.DeleteFunc(*list, isDue)) // which frees their memory
	return due
}

// follow takes a symlink, unless it leads to what the walk reaches anyway, or above it.
func (s *Scanner) follow(link entry) {
	target, info, err := resolve(link.path())
	isBelowTarget := func(root string) bool { return paths.Contains(target, root) }
	switch {
	case err != nil:
		if link.namedByHarness || link.hasExtension(".csv", ".tsv", ".jsonl") {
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

// resolve returns where a path leads, and what is there.
func resolve(location string) (target string, info fs.FileInfo, err error) {
	target, err = paths.Real(location)
	if err != nil {
		return "", nil, err
	}
	info, err = os.Stat(target)
	return target, info, err
}

// covers reports whether the walk reaches a real path anyway.
func (s *Scanner) covers(target string) bool {
	return slices.ContainsFunc(s.covered, func(root string) bool {
		below := strings.Split(strings.TrimPrefix(target, root), string(filepath.Separator))
		return paths.Contains(root, target) && !slices.ContainsFunc(below, paths.Ignored)
	})
}
