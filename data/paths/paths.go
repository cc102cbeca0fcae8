// Package paths holds the rules that every search of a folder shares.
package paths

import (
	"path/filepath"
	"strings"
)

// Ignored reports whether a file or folder of that name is never looked into.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == "__MACOSX"
}

// Real returns an absolute path without symlinks.
func Real(location string) (string, error) {
	absolute, err := filepath.Abs(location)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Contains reports whether a location is a folder, or is below it.
func Contains(folder, location string) bool {
	relative, err := filepath.Rel(folder, location)
	return err == nil && (relative == "." || filepath.IsLocal(relative))
}
