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
