// Package safefile replaces files so that a reader, or a crash, sees all of the old or all of the new.
package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"plumbline/data/textfile"
)

// ScratchSuffix ends the name of every file that is still being written.
const ScratchSuffix = ".plumbline-tmp"

// stage writes content to a scratch file beside path.
func stage(path string, content []byte) error {
	scratch := scratchFor(path)
	_ = os.Remove(scratch)
	file, err := os.OpenFile(scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(fill(file, content, path), file.Close())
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

// Write stages every file before it replaces the first, so that a full disk changes nothing.
// They are replaced in order. Where a path is a symlink, it is the link that is replaced.
func Write(files ...File) error {
	// Syncs that overlap share the disk's wait.
	const atOnce = 16
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, file := range files {
		group.Go(func() error { return failure(file.Path, stage(file.Path, file.Content)) })
	}
	err := group.Wait()
	folders := map[string]bool{}
	for _, file := range files {
		if err == nil {
			err = failure(file.Path, os.Rename(scratchFor(file.Path), file.Path))
			folders[filepath.Dir(file.Path)] = true
		}
		if err != nil {
			_ = os.Remove(scratchFor(file.Path))
		}
	}
	for folder := range folders {
		syncFolder(folder)
	}
	return err
}

// Sweep removes the scratch files that a killed process left for path, or for every
// file if path is a folder. The caller must hold the lock that the writers take.
func Sweep(path string) {
	folder := filepath.Dir(path)
	prefix := scratchPrefix(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder = path
		prefix = "."
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) && strings.HasSuffix(entry.Name(), ScratchSuffix) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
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
