package paths

import "path/filepath"

// RealDir makes a path absolute and resolves its links, as far as it can.
func RealDir(dir string) string {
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

// RelativeTo spells a path from a base, if it can be.
func RelativeTo(base, path string) string {
	if relative, err := filepath.Rel(base, path); err == nil {
		return relative
	}
	return path
}

// Portable spells a path from the working directory, with slashes, for text that others will read.
func Portable(path string) string { return filepath.ToSlash(RelativeTo(RealDir("."), RealDir(path))) }
