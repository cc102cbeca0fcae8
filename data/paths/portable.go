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

// Portable spells a path from the working directory, with slashes, for a message.
func Portable(path string) string { return filepath.ToSlash(RelativeTo(RealDir("."), RealDir(path))) }

// Outside stands for a path that must not be published, since it may name a person or a client.
const Outside = "PATH_OUTSIDE_THE_REPOSITORY"

// AsKept resolves a path's folders. Its last element stays: if that is a link, the link is what a project keeps.
func AsKept(path string) string {
	return filepath.Join(RealDir(filepath.Dir(path)), filepath.Base(path))
}

// LeavesRepository reports whether a folder is in a git repository, and a path is not in that one.
func LeavesRepository(folder, path string) bool {
	top := RealDir(folder)
	for !Exists(filepath.Join(top, ".git")) {
		if filepath.Dir(top) == top {
			return false
		}
		top = filepath.Dir(top)
	}
	return !Contains(top, AsKept(path))
}

// Public spells a path from the working directory for a review, a PR or an issue; Outside if it leaves the repository.
func Public(path string) string {
	if LeavesRepository(".", path) {
		return Outside
	}
	return filepath.ToSlash(RelativeTo(RealDir("."), AsKept(path)))
}
