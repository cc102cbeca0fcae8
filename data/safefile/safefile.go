// Package safefile replaces files so that a reader, or a crash, sees all of the old or all of the new.
package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"plumbline/data/textfile"
)

// ScratchSuffix ends the name of every file that is still being written.
const ScratchSuffix = ".plumbline-tmp"

// stage writes what a file should hold to a scratch file beside it.
func stage(target File) error {
	scratch := scratchFor(target.Path)
	_ = os.Remove(scratch)
	file, err := os.OpenFile(scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(fill(file, target.Content, target.Path), file.Close())
}

// fill writes and syncs a scratch file, and gives it the mode of the file that it will replace.
func fill(scratch *os.File, content []byte, replaces string) error {
	if _, err := scratch.Write(content); err != nil {
		return err
	}
	if info, err := os.Lstat(replaces); err == nil && info.Mode().IsRegular() {
		if err := scratch.Chmod(info.Mode().Perm()); err != nil {
			return err
		}
	}
	return scratch.Sync()
}

func scratchPrefix(path string) string { return "." + filepath.Base(path) + "." }

func scratchFor(path string) string {
	return filepath.Join(filepath.Dir(path), scratchPrefix(path)+strconv.Itoa(os.Getpid())+ScratchSuffix)
}

// syncFolder makes renames outlast a power cut. Not every system can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// File is a path and what it should hold.
type File struct {
	Path    string
	Content []byte
}

// Write replaces all of the files or none: it stages each before it replaces the first, and puts
// back what it has replaced if a later one fails. They are replaced in order.
// Where a path is a symlink, it is the link that is replaced.
func Write(files ...File) error { return system.write(files) }

func (r renamer) write(files []File) error {
	defer func() {
		for _, file := range files {
			_ = os.Remove(scratchFor(file.Path))
		}
	}()
	// Syncs that overlap share the disk's wait.
	const atOnce = 16
	var group errgroup.Group
	group.SetLimit(atOnce)
	former := make([]*File, len(files))
	for i, file := range files {
		group.Go(func() error {
			err := stage(file)
			if err == nil && i < len(files)-1 {
				former[i], err = readFormer(file.Path)
			}
			return failure(file.Path, err)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	folders := map[string]bool{}
	for i, file := range files {
		if err := r.replace(scratchFor(file.Path), file.Path); err != nil {
			return errors.Join(r.failure(file.Path, err), r.restore(files[:i], former))
		}
		folders[filepath.Dir(file.Path)] = true
	}
	for folder := range folders {
		syncFolder(folder)
	}
	return nil
}

// readFormer returns a file that is about to be replaced; nil if there is none.
func readFormer(path string) (*File, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return &File{Path: path, Content: content}, err
}

// restore puts back files that have been replaced, and removes those that were new.
func (r renamer) restore(files []File, former []*File) error {
	var faults []error
	for i, file := range slices.Backward(files) {
		var err error
		if former[i] == nil {
			err = os.Remove(file.Path)
		} else {
			err = r.write([]File{*former[i]})
		}
		if err != nil {
			const stuck = "%s was written, and cannot be put back (%w); run the command again to write the rest"
			faults = append(faults, fmt.Errorf(stuck, file.Path, err))
		}
	}
	return errors.Join(faults...)
}

// Sweep removes the scratch files that a killed process left for some paths, or for every
// file where a path is a folder. The caller must hold the lock that the writers take.
func Sweep(paths ...string) {
	prefixes := map[string][]string{} // by folder, so that each is listed once
	for _, path := range paths {
		folder := filepath.Dir(path)
		prefix := scratchPrefix(path)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			folder = path
			prefix = "."
		}
		prefixes[folder] = append(prefixes[folder], prefix)
	}
	for folder, wanted := range prefixes {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			begins := func(prefix string) bool { return strings.HasPrefix(entry.Name(), prefix) }
			if strings.HasSuffix(entry.Name(), ScratchSuffix) && slices.ContainsFunc(wanted, begins) {
				_ = os.Remove(filepath.Join(folder, entry.Name()))
			}
		}
	}
}

func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	remedy := "check that the disk has room and the folder is writable"
	if errors.Is(err, fs.ErrNotExist) {
		remedy = "create its folder"
	}
	return fmt.Errorf("cannot write %s: %w; %s", path, textfile.Cause(err), remedy)
}
