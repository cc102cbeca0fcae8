// Package measure runs a benchmark command at commits of a repository. Each commit is checked out in a
// temporary work tree, so the user's own files, index and branch are never touched.
package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"plumbline/data/git"
	"plumbline/data/paths"
)

// Commands say how to measure a commit. The shell runs them.
type Commands struct {
	// Setup, if there is one, runs once for each commit, before its first run.
	Setup string
	// Run prints results, or writes them under $PLUMBLINE_OUT.
	Run string
	// Timeout limits each setup and each run.
	Timeout time.Duration
}

// Working names, in place of a commit, the user's work: HEAD with all that is not committed yet.
const Working = "HEAD"

const scratchPrefix = "plumbline-measure-"

// Runner measures the commits of one repository, one at a time.
type Runner struct {
	commands  Commands
	repo      git.Repository
	subfolder string // where in a work tree the commands run
	scratch   string
	lock      *flock.Flock      // held while the scratch folder is in use
	trees     map[string]string // the work trees that are set up, by commit
}

// Open prepares to measure the repository that holds dir. Commands run in each work tree's counterpart of dir.
func Open(dir string, commands Commands) (*Runner, error) {
	top := paths.WorkTree(dir)
	if top == "" {
		return nil, fmt.Errorf("%s is not in a git repository, so it has no commits to measure", dir)
	}
	dir, _ = paths.Abs(dir)
	r := &Runner{commands: commands, repo: git.In(top), trees: map[string]string{}}
	r.subfolder, _ = filepath.Rel(top, dir)
	r.sweep()
	scratch, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder for work trees: %w; set TMPDIR to one that is writable", err)
	}
	r.scratch, _ = filepath.EvalSymlinks(scratch) // as git will list it
	r.lock = lockOf(r.scratch)
	if err := r.lock.Lock(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	return r, nil
}

func lockOf(scratch string) *flock.Flock { return flock.New(filepath.Join(scratch, "lock")) }

// sweep removes the work trees that a killed process left.
func (r *Runner) sweep() {
	for _, tree := range r.repo.WorkTrees() {
		scratch := filepath.Dir(tree)
		if !strings.HasPrefix(filepath.Base(scratch), scratchPrefix) {
			continue
		}
		lock := lockOf(scratch)
		if isFree, err := lock.TryLock(); isFree || errors.Is(err, os.ErrNotExist) {
			_ = lock.Close()
			_ = r.remove(scratch)
		}
	}
}

// Close removes the work trees, and the results.
func (r *Runner) Close() error {
	_ = r.lock.Close()
	if err := r.remove(r.scratch); err != nil {
		return fmt.Errorf("cannot remove %s: %w; delete it, and run `git worktree prune`", r.scratch, err)
	}
	return nil
}

// remove goes on after a fault, and returns the first.
func (r *Runner) remove(scratch string) error {
	var faults []error
	for _, tree := range r.repo.WorkTrees() {
		if filepath.Dir(tree) == scratch {
			faults = append(faults, r.repo.RemoveWorkTree(tree))
		}
	}
	faults = append(faults, os.RemoveAll(scratch))
	return cmp.Or(faults...)
}

// Output is what one run left.
type Output struct {
	// Dir holds the files that the command wrote under $PLUMBLINE_OUT. It lasts until the next run.
	Dir string
	// Printed is its standard output.
	Printed []byte
	// LastLines end what it printed on both streams.
	LastLines []string
}

// Run measures a commit once. If the setup or the run fails, the error is a *Failure.
func (r *Runner) Run(ctx context.Context, commit string) (Output, error) {
	out := filepath.Join(r.scratch, "out")
	if err := emptyFolder(out); err != nil {
		return Output{}, err
	}
	variables := []string{"PLUMBLINE_OUT=" + out}
	if r.trees[commit] == "" {
		if err := r.setUp(ctx, commit, variables); err != nil {
			return Output{}, err
		}
		if err := emptyFolder(out); err != nil {
			return Output{}, err
		}
	}
	printed, err := r.shell(ctx, "--run", r.commands.Run, r.trees[commit], variables)
	if err != nil {
		return Output{}, err
	}
	return Output{Dir: out, Printed: printed.stdout, LastLines: printed.lastLines()}, nil
}

func emptyFolder(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Mkdir(dir, 0o777)
}

func (r *Runner) setUp(ctx context.Context, commit string, variables []string) error {
	others, _ := os.ReadDir(r.scratch)
	// The names have one length, since that of a program's path can change its speed.
	tree := filepath.Join(r.scratch, "tree"+strconv.Itoa(1000+len(others)))
	err := r.repo.AddWorkTree(ctx, tree, commit)
	if err == nil && commit == Working {
		err = r.copyUncommitted(tree)
	}
	if err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("cannot check out %s: %w", commit, err))
	}
	if r.commands.Setup != "" {
		if _, err := r.shell(ctx, "--setup", r.commands.Setup, tree, variables); err != nil {
			return err
		}
	}
	r.trees[commit] = tree
	return nil
}
