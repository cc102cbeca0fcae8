// Package safefile replaces files so that a reader, or a crash, sees all of the old or all of the new.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"plumbline/data/textfile"
)

// ScratchSuffix ends the name of every file that is still being written.
const ScratchSuffix = ".plumbline-tmp"

// Staged is new content that is on disk beside its target, ready to take its place.
type Staged struct{ scratch, target string }

// Stage writes content beside path, with the mode of the file that it will replace.
// If path is a symlink, it is the link that will be replaced.
func Stage(path string, content []byte) (Staged, error) {
	staged := Staged{filepath.Join(filepath.Dir(path), scratchPrefix(path)+strconv.Itoa(os.Getpid())+ScratchSuffix), path}
	staged.Discard()
	file, err := os.OpenFile(staged.scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return Staged{}, failure(path, err)
	}
	if _, err = file.Write(content); err == nil {
		if info, statErr := os.Lstat(path); statErr == nil && info.Mode().IsRegular() {
			err = file.Chmod(info.Mode().Perm())
		}
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		staged.Discard()
		return Staged{}, failure(path, err)
	}
	return staged, nil
}

func scratchPrefix(path string) string { return "." + filepath.Base(path) + "." }

// Discard removes the scratch file, if it is still there.
func (s Staged) Discard() { _ = os.Remove(s.scratch) }

// Commit puts the content in its target's place.
func (s Staged) Commit() error {
	if err := os.Rename(s.scratch, s.target); err != nil {
		s.Discard()
		return failure(s.target, err)
	}
	// Syncing the folder makes the rename outlast a power cut. Not every system can.
	if folder, err := os.Open(filepath.Dir(s.target)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// File is a path and what it should hold.
type File struct {
	Path    string
	Content []byte
}

// Write stages every file before it commits the first, so that a full disk changes nothing.
// They are committed in order.
func Write(files ...File) error {
	var staged []Staged
	var err error
	for _, file := range files {
		var next Staged
		if next, err = Stage(file.Path, file.Content); err != nil {
			break
		}
		staged = append(staged, next)
	}
	for _, next := range staged {
		if err == nil {
			err = next.Commit()
		} else {
			next.Discard()
		}
	}
	return err
}

// Sweep removes the scratch files that a killed process left for path, or for every
// file if path is a folder. The caller must hold the lock that the writers take.
func Sweep(path string) {
	folder, prefix := filepath.Dir(path), scratchPrefix(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder, prefix = path, "."
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) && strings.HasSuffix(entry.Name(), ScratchSuffix) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

func failure(path string, err error) error {
	remedy := "check that the disk has room and the folder is writable"
	if errors.Is(err, fs.ErrNotExist) {
		remedy = "create its folder"
	}
	return fmt.Errorf("cannot write %s: %w; %s", path, textfile.Cause(err), remedy)
}
