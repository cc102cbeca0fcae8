package store

import "path/filepath"

// realDir makes a path absolute and resolves its links, as far as it can.
func realDir(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	if filepath.IsAbs(dir) {
		return dir
	}
	here, _ := filepath.Abs(".")
	if resolved, err := filepath.EvalSymlinks(here); err == nil {
		here = resolved
	}
	return filepath.Join(here, dir)
}

func relativeTo(base, path string) string {
	if relative, err := filepath.Rel(base, path); err == nil {
		return relative
	}
	return path
}

// Portable spells a path from the working directory, with slashes, for text that others will read.
func Portable(path string) string { return filepath.ToSlash(relativeTo(realDir("."), realDir(path))) }
