package pattern

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"syscall"

	"plumbline/data/paths"
)

// walk is one search for files.
type walk struct {
	in    Folders
	found []File
	seen  map[walked]bool
	// furthest is the first of the folders that had the fewest segments left.
	furthest string
	left     int
}

// walked is a location, and how many segments were left there.
type walked struct {
	location string
	left     int
}

func (w *walk) isFolder(location string) bool {
	_, isFolder, _ := w.in.Resolve(location)
	return isFolder
}

func (w *walk) visit(location string, rest []segment, captures []Capture) {
	_, isFolder, err := w.in.Resolve(location)
	here := walked{location, len(rest)}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || w.seen[here] {
		return
	}
	w.seen[here] = true
	switch {
	case err != nil, len(rest) == 0 && !isFolder:
		w.found = append(w.found, File{location, captures})
	case len(rest) > 0 && isFolder:
		w.visitFolder(location, rest, captures)
	}
}

func (w *walk) visitFolder(folder string, rest []segment, captures []Capture) {
	if w.furthest == "" || len(rest) < w.left {
		w.furthest = folder
		w.left = len(rest)
	}
	own, links, err := w.in.List(folder)
	if err != nil {
		w.found = append(w.found, File{folder, captures})
		return
	}
	if rest[0].text == anyFolders {
		w.visit(folder, rest[1:], captures)
		// It follows no link, which could lead round in a loop.
		for _, name := range slices.DeleteFunc(own, paths.Ignored) {
			if child := filepath.Join(folder, name); w.isFolder(child) {
				w.visit(child, rest, captures)
			}
		}
		return
	}
	for _, name := range slices.Concat(own, links) {
		if all, fits := rest[0].matchName(name, captures); fits {
			w.visit(filepath.Join(folder, name), rest[1:], all)
		}
	}
}
