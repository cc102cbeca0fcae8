package apply

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/data/safefile"
	"plumbline/data/store"
	"plumbline/data/textfile"
)

// Bounds is where apply may write. The paths that a review remembers are not
// trusted, since a review can come in anyone's pull request.
type Bounds struct {
	named []string // by the user's own flags or configuration
	trees []string
}

// NewBounds allows the paths that the user named, and the git work tree; without git, the working directory.
func NewBounds(reviewDir string, named []string) Bounds {
	real := func(paths ...string) (resolved []string) {
		for _, path := range paths {
			if target, err := baseline.RealPath(path); err == nil && path != "" {
				resolved = append(resolved, target)
			}
		}
		return resolved
	}
	here := git.WorkTree(".")
	if here == "" {
		here = "."
	}
	return Bounds{named: real(named...), trees: real(here, git.WorkTree(reviewDir))}
}

// resolve returns the file that a path leads to, if it may be written.
func (b Bounds) resolve(path string) (string, error) {
	real, err := baseline.RealPath(path)
	if err != nil {
		return "", fmt.Errorf("cannot follow %s: %w", path, textfile.Cause(err))
	}
	holds := func(root string) bool { return baseline.Contains(root, real) }
	inGitFolder := slices.Contains(strings.Split(filepath.ToSlash(real), "/"), ".git")
	if slices.ContainsFunc(b.named, holds) || slices.ContainsFunc(b.trees, holds) && !inGitFolder {
		return real, nil
	}
	return "", fmt.Errorf("nothing was written: %s is outside the work tree, and neither your flags nor your configuration name it; if it is the file you mean, add it with --baselines", real)
}

// Write makes the plan's edits. It checks and stages every file before it replaces one,
// and records the values first, so that a kill at any point leaves nothing stale.
// The caller holds the review's lock.
func (p *Plan) Write(review *store.Store, bounds Bounds) error {
	files := make([]safefile.File, len(p.Edits))
	for i, edit := range p.Edits {
		real, err := bounds.resolve(edit.Before.Path)
		if err != nil {
			return err
		}
		files[i] = safefile.File{Path: real, Content: edit.After.Raw}
	}
	if err := review.Record(p.entries); err != nil {
		return err
	}
	for _, file := range files {
		safefile.Sweep(file.Path)
	}
	return safefile.Write(files...)
}
