package results

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/data/textfile"
	"plumbline/data/vllm"
	"plumbline/model"
	"plumbline/model/quantity"
)

// folder is a directory at or below a results folder.
type folder struct {
	path, name string  // name is the prefix of its files' names: empty, or ending in a slash
	build      *folder // the innermost one with an all-digit name, itself included
	buildName  string
	date       model.Date // from the innermost name that holds a date
	archived   bool       // its own name, or a parent's, is a date and nothing else
	latest     model.Date // no run in it is later, so it can wait unlisted; 0 if that is not known
}

// file is a file that may hold results.
type file struct {
	base   string
	name   string // as messages show it
	folder *folder
	hint   model.Date // about when it ran, by its name or its folder; 0 if only its content can say
	named  bool       // the user named this very file
	isLink bool
}

func (f file) path() string { return f.folder.path + string(filepath.Separator) + f.base }

var datePattern = regexp.MustCompile(`(?:^|\D)(20\d\d(?:-\d\d-|_\d\d_|\.\d\d\.|\d\d)\d\d)(?:\D|$)`)

// dateIn finds a date such as 2026-08-01 or 20260801 in a name.
func dateIn(name string) model.Date {
	parts := datePattern.FindStringSubmatch(name)
	if parts == nil {
		return 0
	}
	at, err := quantity.ParseTime(strings.ReplaceAll(parts[1], "_", "-"), "")
	if err != nil {
		return 0
	}
	return model.DateOf(at)
}

func (f *folder) child(base string) *folder {
	child := *f
	child.path, child.name, child.latest = filepath.Join(f.path, base), f.name+base+"/", 0
	if strings.Trim(base, "0123456789") == "" {
		child.build, child.buildName = &child, base
	}
	if date := dateIn(base); date != 0 {
		child.date, child.archived = date, len(base) <= len("2026-08-01")
		if child.archived {
			child.latest = date
		}
	}
	return &child
}

// listing is what one folder holds.
type listing struct {
	folders []*folder
	files   []file
	err     error
}

func (f *folder) list() (found listing) {
	handle, err := os.Open(f.path)
	if err != nil {
		return listing{err: err}
	}
	defer handle.Close()
	entries, err := handle.ReadDir(-1)
	found.files, found.err = make([]file, 0, len(entries)), err
	for _, entry := range entries {
		switch kind := entry.Type(); {
		case paths.Ignored(entry.Name()):
		case kind.IsDir():
			found.folders = append(found.folders, f.child(entry.Name()))
		case kind.IsRegular() || kind&fs.ModeSymlink != 0:
			found.files = append(found.files, f.file(entry.Name(), !kind.IsRegular()))
		}
	}
	return found
}

func (f *folder) file(base string, isLink bool) file {
	found := file{base: base, folder: f, isLink: isLink}
	if _, at, ok := vllm.SplitName(base); ok {
		found.hint = model.DateOf(at)
	} else if f.archived {
		found.hint = f.date
	}
	return found
}

// addRoot starts on a results folder or file, unless it is within one already given.
func (s *Scanner) addRoot(root string, prefixed bool) error {
	real, err := paths.Real(root)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(real)
	}
	if err != nil {
		return fmt.Errorf("cannot read the results at %s: %w; check --results, or results in plumbline.toml", root, textfile.Cause(err))
	}
	if s.covers(real) {
		return nil
	}
	s.covered = append(s.covered, real)
	if !info.IsDir() {
		parent := &folder{path: filepath.Dir(root), date: dateIn(filepath.Base(filepath.Dir(real)))}
		if prefixed {
			parent.name = filepath.Base(filepath.Dir(real)) + "/"
		}
		s.files = append(s.files, file{base: filepath.Base(root), folder: parent, named: true})
		return nil
	}
	top := &folder{path: root, date: dateIn(filepath.Base(real))}
	if prefixed {
		top.name = filepath.Base(real) + "/"
	}
	s.folders = append(s.folders, top)
	return nil
}

// covers reports whether the walk reaches a real path anyway.
func (s *Scanner) covers(real string) bool {
	return slices.ContainsFunc(s.covered, func(root string) bool {
		return paths.Contains(root, real) &&
			!slices.ContainsFunc(strings.Split(strings.TrimPrefix(real, root), string(filepath.Separator)), paths.Ignored)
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
		listings := make([]listing, len(due))
		if err := parallel.For(ctx, len(due), func(_, i int) { listings[i] = due[i].list() }); err != nil {
			return err
		}
		var links []file
		for i, found := range listings {
			if found.err != nil {
				s.readers[0].skip(file{name: due[i].name + "."}, fmt.Errorf("the folder cannot be listed: %w", textfile.Cause(found.err)))
			}
			s.folders, s.files = append(s.folders, found.folders...), slices.Grow(s.files, len(found.files))
			for _, f := range found.files {
				if f.isLink {
					links = append(links, f)
				} else {
					s.files = append(s.files, f)
				}
			}
		}
		slices.SortFunc(links, func(a, b file) int { return strings.Compare(a.path(), b.path()) })
		for _, link := range links {
			s.follow(link)
		}
	}
}

// follow takes a symlink, unless it leads to what the walk reaches anyway, or above it.
func (s *Scanner) follow(link file) {
	real, err := paths.Real(link.path())
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(real)
	}
	switch {
	case err != nil:
		if vllm.IsResultName(link.base) || hasExtension(link.base, ".csv", ".tsv", ".jsonl") {
			s.files = append(s.files, link) // reading it gives the warning
		}
	case s.covers(real):
	case info.Mode().IsRegular():
		s.files = append(s.files, link)
	case info.IsDir() && !slices.ContainsFunc(s.covered, func(root string) bool { return paths.Contains(real, root) }):
		s.covered = append(s.covered, real)
		s.folders = append(s.folders, link.folder.child(link.base))
	}
}

// partition splits items into a new slice of those that pass, and the rest in place.
func partition[T file | *folder](items []T, test func(T) bool) (passed, rest []T) {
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
