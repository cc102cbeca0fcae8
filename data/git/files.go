package git

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Differences lists the files below the repository's folder that differ between two revisions, by their paths within
// it. If new is "", it stands for the work tree, untracked files included.
func (r Repository) Differences(old, new string) ([]string, error) {
	diff := []string{"diff", "-z", "--name-only", "--no-renames", "--relative", "--ignore-submodules=untracked"}
	if new != "" {
		changed, err := r.run(append(diff, "--end-of-options", old, new, "--")...)
		return split(changed, 0), err
	}
	changed, err := r.run(append(diff, "--end-of-options", old, "--")...)
	untracked, untrackedErr := r.run("ls-files", "-z", "--others", "--exclude-standard")
	return split(changed+untracked, 0), cmp.Or(err, untrackedErr)
}

// Uncommitted lists the files that differ from HEAD's, with deleted and new ones, but none that git ignores.
// Given some paths, it lists only those at or below them.
func (r Repository) Uncommitted(within ...string) ([]string, error) {
	status := []string{"--no-optional-locks", "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"}
	output, err := r.literal().run(slices.Concat(status, []string{"--"}, within)...)
	var files []string
	for _, line := range split(output, 0) {
		files = append(files, line[len("XY "):])
	}
	return files, err
}

// literal takes no character of a path for a wildcard.
func (r Repository) literal() Repository { return r.with("GIT_LITERAL_PATHSPECS=1") }

// FileNames lists the names of the files that some revisions have in the repository's folder, or in one below it.
func (r Repository) FileNames(folder string, revisions ...string) []string {
	var names []string
	for _, revision := range revisions {
		for _, file := range split(r.ask("ls-tree", "-z", "--name-only", revision, "--", folder+"/"), 0) {
			names = append(names, path.Base(file))
		}
	}
	return names
}

// IgnoreRule names the rule by which git ignores the first of some paths that it does ignore,
// as `*.json (.gitignore:3)`. It is "" if git would add them all, or there is no repository.
func (r Repository) IgnoreRule(paths ...string) string {
	if r.isOutside() {
		return ""
	}
	output, _ := r.feed(strings.Join(paths, "\x00"), "check-ignore", "--no-index", "--verbose", "-z", "--stdin")
	const fieldsOfAMatch = 4 // source, line, pattern, path
	for match := range slices.Chunk(strings.Split(output, "\x00"), fieldsOfAMatch) {
		if len(match) == fieldsOfAMatch && !strings.HasPrefix(match[2], "!") {
			return fmt.Sprintf("%s (%s:%s)", match[2], match[0], match[1])
		}
	}
	return ""
}

// AddWorkTree checks a commit out in a new folder, on no branch, and runs no hook.
func (r Repository) AddWorkTree(ctx context.Context, dir, commit string) error {
	_, err := r.runUntil(ctx, "-c", "core.hooksPath="+os.DevNull, "worktree", "add", "--quiet", "--detach", dir, commit)
	return err
}

// RemoveWorkTree deletes a work tree with whatever it holds, even one that was only half made.
func (r Repository) RemoveWorkTree(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	_, err := r.run("worktree", "remove", "--force", "--force", dir)
	return err
}

// WorkTrees lists the folders of all the repository's work trees.
func (r Repository) WorkTrees() []string {
	var dirs []string
	for _, line := range split(r.ask("worktree", "list", "--porcelain"), '\n') {
		if dir, ok := strings.CutPrefix(line, "worktree "); ok {
			dirs = append(dirs, filepath.FromSlash(dir))
		}
	}
	return dirs
}
