// Package paths resolves, compares and spells paths, and says which names no search looks into.
package paths

import (
	"os"
	"path/filepath"
	"strings"
)

// Ignored reports whether a file or folder of that name is never looked into.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == "__MACOSX"
}

// Abs is filepath.Abs from the real working directory. The shell may know that by a symlink, whose ".." is elsewhere.
func Abs(location string) (string, error) {
	if !filepath.IsLocal(location) && !strings.HasPrefix(location, "..") {
		return filepath.Abs(location)
	}
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	here, err = filepath.EvalSymlinks(here)
	return filepath.Join(here, location), err
}

// Below returns a location relative to a folder, if it is within it. Links are followed only as far as that folder.
func Below(folder, location string) (relative string, inside bool) {
	folder, folderErr := Real(folder)
	location, err := Abs(location)
	if folderErr != nil || err != nil {
		return "", false
	}
	for rest := "."; ; location = filepath.Dir(location) {
		if real, err := filepath.EvalSymlinks(location); err == nil && Contains(folder, real) {
			start, _ := filepath.Rel(folder, real)
			relative = filepath.Join(start, rest)
		}
		if filepath.Dir(location) == location {
			return relative, relative != ""
		}
		rest = filepath.Join(filepath.Base(location), rest)
	}
}

// Real returns an absolute path without symlinks.
func Real(location string) (string, error) {
	absolute, err := Abs(location)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Exists reports whether a file or a folder is there.
func Exists(location string) bool {
	_, err := os.Stat(location)
	return err == nil
}

// Contains reports whether a location is a folder, or is below it.
func Contains(folder, location string) bool {
	relative, err := filepath.Rel(folder, location)
	return err == nil && (relative == "." || filepath.IsLocal(relative))
}

// RealDir is Real for a path that need not exist: it resolves what it can.
func RealDir(dir string) string {
	if real, err := Real(dir); err == nil {
		return real
	}
	absolute, _ := Abs(dir)
	return absolute
}

// RelativeTo spells a path from a base, if it can be.
func RelativeTo(base, path string) string {
	if relative, err := filepath.Rel(base, path); err == nil {
		return relative
	}
	return path
}

// Portable spells a path from the working directory, with slashes, for a message.
func Portable(path string) string { return filepath.ToSlash(RelativeTo(RealDir("."), RealDir(path))) }

// Outside stands for a path that must not be published, since it may name a person or a client.
const Outside = "PATH_OUTSIDE_THE_REPOSITORY"

// AsKept resolves a path's folders. Its last element stays: if that is a link, the link is what a project keeps.
func AsKept(path string) string {
	return filepath.Join(RealDir(filepath.Dir(path)), filepath.Base(path))
}

// WorkTree returns the top of the git work tree that holds dir, or "".
func WorkTree(dir string) string {
	dir, err := Abs(dir)
	for err == nil {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			break
		}
		dir = filepath.Dir(dir)
	}
	return ""
}

// LeavesRepository reports whether a folder is in a git repository, and a path is not in that one.
func LeavesRepository(folder, path string) bool {
	top := WorkTree(RealDir(folder))
	return top != "" && !Contains(top, AsKept(path))
}

// Public spells a path from the working directory for a review, a PR or an issue; Outside if it leaves the repository.
func Public(path string) string {
	if LeavesRepository(".", path) {
		return Outside
	}
	return filepath.ToSlash(RelativeTo(RealDir("."), AsKept(path)))
}
