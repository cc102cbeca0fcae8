package results

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"plumbline/data/paths"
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
	stated    buildFile
	// hasBuildFile is set only for a folder on the way to a file that AddFile took.
	hasBuildFile bool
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

func (e entry) path() string { return e.folder.path + string(filepath.Separator) + e.base }

// name is the file's name in messages.
func (e entry) name() string { return e.folder.name + e.base }

func (e entry) expected() bool { return e.namedByUser || e.namedByHarness }

func (f *folder) child(base string) *folder {
	child := *f
	child.path = filepath.Join(f.path, base)
	child.name = f.name + base + "/"
	child.latest = 0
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

func (f *folder) entry(base string, formats catalog) entry {
	e := entry{base: base, folder: f}
	e.hint, e.namedByHarness = formats.readName(base)
	if e.hint == 0 && f.ofOneDay {
		e.hint = f.date
	}
	return e
}

// listing is what one folder holds.
type listing struct {
	folders      []*folder
	files, links []entry
	err          error
	buildFileErr error
}

func (f *folder) list(formats catalog, options Options) listing {
	handle, err := os.Open(f.path)
	if err != nil {
		return listing{err: err}
	}
	defer handle.Close()
	items, err := handle.ReadDir(-1)
	found := listing{files: make([]entry, 0, len(items)), err: err}
	// The build file goes first, since the folders below inherit what it says.
	if at := slices.IndexFunc(items, isBuildFile); at >= 0 {
		if err := f.readBuildFile(options); !errors.Is(err, errNotBuildFile) {
			found.buildFileErr = err
			items = slices.Delete(items, at, at+1)
		}
	}
	for _, item := range items {
		switch kind := item.Type(); {
		case paths.Ignored(item.Name()):
		case kind.IsDir():
			found.folders = append(found.folders, f.child(item.Name()))
		case kind.IsRegular():
			found.files = append(found.files, f.entry(item.Name(), formats))
		case kind&fs.ModeSymlink != 0:
			link := f.entry(item.Name(), formats)
			link.isLink = true
			found.links = append(found.links, link)
		}
	}
	return found
}

func isBuildFile(item fs.DirEntry) bool { return item.Name() == BuildFileName && !item.IsDir() }
