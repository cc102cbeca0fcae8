package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Repository is the top of a work tree. Its methods ignore any other repository that the environment names.
type Repository string

// Environ is the environment without the variables by which a git hook points git at the user's own index and files.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"}, name)
	})
}

func (r Repository) ask(ctx context.Context, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", string(r)}, arguments...)...)
	command.Env = Environ()
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(failed.Stderr)))
	}
	return string(output), err
}

// AddWorkTree checks a commit out in a new folder, on no branch, and runs no hook.
func (r Repository) AddWorkTree(ctx context.Context, dir, commit string) error {
	_, err := r.ask(ctx, "-c", "core.hooksPath="+os.DevNull, "worktree", "add", "--quiet", "--detach", dir, commit)
	return err
}

// RemoveWorkTree deletes a work tree with whatever it holds, even one that was only half made.
func (r Repository) RemoveWorkTree(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	_, err := r.ask(context.Background(), "worktree", "remove", "--force", "--force", dir)
	return err
}

// WorkTrees lists the folders of all the repository's work trees.
func (r Repository) WorkTrees() []string {
	listed, _ := r.ask(context.Background(), "worktree", "list", "--porcelain")
	var dirs []string
	for line := range strings.Lines(listed) {
		if dir, ok := strings.CutPrefix(line, "worktree "); ok {
			dirs = append(dirs, filepath.FromSlash(strings.TrimSuffix(dir, "\n")))
		}
	}
	return dirs
}

// Uncommitted lists the files that differ from HEAD's, with deleted and new ones, but none that git ignores.
func (r Repository) Uncommitted(ctx context.Context) ([]string, error) {
	listed, err := r.ask(ctx, "--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "-uall")
	var files []string
	for _, entry := range splitAtNUL([]byte(listed)) {
		files = append(files, filepath.FromSlash(entry[len("XY "):]))
	}
	return files, err
}

// Commit returns the commit that a revision names.
func (r Repository) Commit(ctx context.Context, revision string) (Commit, error) {
	commits, err := r.log(ctx, "--max-count=1", "--end-of-options", revision+"^{commit}")
	if err != nil || len(commits) == 0 {
		remedy := fetchRemedy(string(r), "check the name, or fetch it")
		return Commit{}, fmt.Errorf("%s is not a revision of this repository; %s", revision, remedy)
	}
	return commits[0], nil
}

// Between returns good, and then the commits that lead from it to bad, oldest first. A merge counts as one commit.
func (r Repository) Between(ctx context.Context, good, bad string) ([]Commit, error) {
	first, err := r.Commit(ctx, good)
	if err != nil {
		return nil, err
	}
	last, err := r.Commit(ctx, bad)
	if err != nil {
		return nil, err
	}
	isAncestor := func(older, newer Commit) bool {
		_, err := r.ask(ctx, "merge-base", "--is-ancestor", older.SHA, newer.SHA)
		return err == nil
	}
	switch {
	case first.SHA == last.SHA:
		return nil, fmt.Errorf("%s and %s are the same commit; give an older one as good", good, bad)
	case isAncestor(last, first):
		return nil, fmt.Errorf("the good commit, %s, is newer than the bad one, %s; swap them", good, bad)
	case !isAncestor(first, last):
		remedy := fetchRemedy(string(r), "give their merge base as good")
		return nil, fmt.Errorf("%s is not an ancestor of %s here; %s", good, bad, remedy)
	}
	commits, err := r.log(ctx, "--first-parent", "--reverse", first.SHA+".."+last.SHA)
	// Where good came by a merge, the commits before that merge do not hold it.
	from := slices.IndexFunc(commits, func(c Commit) bool { return isAncestor(first, c) })
	return append([]Commit{first}, commits[max(from, 0):]...), err
}

// MergeBase returns the newest commit that HEAD shares with a revision.
func (r Repository) MergeBase(ctx context.Context, revision string) (Commit, error) {
	other, err := r.Commit(ctx, revision)
	if err != nil {
		return Commit{}, err
	}
	base, err := r.ask(ctx, "merge-base", "HEAD", other.SHA)
	if err != nil {
		remedy := fetchRemedy(string(r), "name a commit that this one comes from")
		return Commit{}, fmt.Errorf("HEAD and %s have no merge base here; %s", revision, remedy)
	}
	return r.Commit(ctx, strings.TrimSpace(base))
}

func (r Repository) log(ctx context.Context, arguments ...string) ([]Commit, error) {
	options := []string{"log", "-z", "--no-show-signature", commitFormat}
	output, err := r.ask(ctx, slices.Concat(options, arguments, []string{"--"})...)
	return parseCommits(output), err
}
