package measure

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// copyUncommitted makes a checkout of HEAD like the user's own work tree, but for the files that git ignores.
func (r *Runner) copyUncommitted(tree string) error {
	files, err := r.repo.Uncommitted()
	if err != nil {
		return err
	}
	// A link in the checkout may lead to the user's files; nothing is written through one.
	root, err := os.OpenRoot(tree)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, file := range files {
		if err := root.RemoveAll(file); err != nil {
			return err
		}
		if err := copyFile(filepath.Join(r.repo.Dir, file), root, file); err != nil {
			return err
		}
	}
	return nil
}

// copyFile copies a plain file or a link. It passes over anything else, such as a file that was deleted.
func copyFile(from string, root *os.Root, to string) error {
	info, _ := os.Lstat(from)
	if info == nil || info.Mode().Type()&^fs.ModeSymlink != 0 {
		return nil
	}
	if err := root.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if target, err := os.Readlink(from); err == nil {
		return root.Symlink(target, to)
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := root.OpenFile(to, os.O_WRONLY|os.O_CREATE, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	closeErr := copied.Close()
	return cmp.Or(err, closeErr)
}
