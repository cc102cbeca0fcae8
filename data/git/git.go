// Package git asks git the few things that plumbline needs. Without git, the answers are empty.
package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"plumbline/data/paths"
)

// Repository runs git in one folder of a work tree. It ignores any other repository that the environment names.
type Repository struct {
	Dir       string
	variables []string // added to git's environment
}

// In returns the repository that holds a folder. Relative paths start from that folder.
func In(dir string) Repository { return Repository{Dir: dir} }

var here = In(".")

// isOutside reports whether the folder is in no work tree.
func (r Repository) isOutside() bool { return paths.WorkTree(r.Dir) == "" }

// Top returns the top of the work tree that holds the working directory, or "".
func Top() string { return paths.WorkTree(".") }

// Environ is the environment without the variables by which a git hook points git at the user's own index and files.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"}, name)
	})
}

func (r Repository) with(variables ...string) Repository {
	return Repository{Dir: r.Dir, variables: slices.Concat(r.variables, variables)}
}

// command is interrupted, and not killed, when the context ends, since a git that is killed leaves its locks behind.
func (r Repository) command(ctx context.Context, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", r.Dir}, arguments...)...)
	command.Env = append(Environ(), r.variables...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	return command
}

// outputOf runs a command. If it fails, the error is git's own complaint.
func outputOf(command *exec.Cmd) (string, error) {
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(withoutPasswords(strings.TrimSpace(string(failed.Stderr))))
	}
	return string(output), err
}

var userInAddress = regexp.MustCompile(`://[^/\s]*@`)

func withoutPasswords(text string) string { return userInAddress.ReplaceAllString(text, "://") }

// feed runs git to its end, with some input.
func (r Repository) feed(input string, arguments ...string) (string, error) {
	command := r.command(context.Background(), arguments...)
	command.Stdin = strings.NewReader(input)
	return outputOf(command)
}

func (r Repository) run(arguments ...string) (string, error) { return r.feed("", arguments...) }

// runUntil is for slow work, which the user may interrupt.
func (r Repository) runUntil(ctx context.Context, arguments ...string) (string, error) {
	command := r.command(ctx, arguments...)
	command.WaitDelay = 2 * time.Second
	output, err := outputOf(command)
	if errors.Is(err, exec.ErrWaitDelay) { // git has succeeded, and a shared ssh connection lives on
		err = nil
	}
	return output, cmp.Or(ctx.Err(), err)
}

// ask returns git's answer without the space around it, or "" if git fails.
func (r Repository) ask(arguments ...string) string {
	output, err := r.run(arguments...)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(output)
}

// split cuts git's output at each separator, and leaves out what is empty.
func split(output string, separator rune) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == separator })
}
