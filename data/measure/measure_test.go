//go:build unix

package measure

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"plumbline/data/git"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// repository has two commits, whose file sub/version begins with "one" and "two".
func repository(t *testing.T) (dir string, commits []string) {
	dir = t.TempDir()
	return dir, must(git.Create(dir, []git.NewCommit{
		{Title: "one", Author: "A", Path: "sub/version", Time: time.Unix(1e9, 0)},
		{Title: "two", Author: "A", Path: "sub/version", Time: time.Unix(2e9, 0)},
	}))
}

func open(t *testing.T, dir string, commands Commands) *Runner {
	if commands.Timeout == 0 {
		commands.Timeout = time.Minute
	}
	r := must(Open(dir, commands))
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
		if _, err := os.Stat(r.scratch); err == nil || len(r.repo.WorkTrees()) != 1 {
			t.Errorf("left behind: %s, %v", r.scratch, r.repo.WorkTrees())
		}
	})
	return r
}

func printedAt(t *testing.T, r *Runner, commit string) string {
	return string(must(r.Run(t.Context(), commit)).Printed)
}

func TestEachCommitIsSetUpOnceAndRunInTheUsersSubfolder(t *testing.T) {
	t.Parallel()
	dir, commits := repository(t)
	r := open(t, filepath.Join(dir, "sub"), Commands{Setup: "cut -c1-3 version >> built", Run: "cat built"})
	for i, want := range []string{"one\n", "two\n", "one\n"} {
		if got := printedAt(t, r, commits[i%2]); got != want {
			t.Errorf("run %d printed %q, want %q", i, got, want)
		}
	}
}

func TestEachRunWritesToAnEmptyFolder(t *testing.T) {
	t.Parallel()
	dir, commits := repository(t)
	r := open(t, dir, Commands{Run: `echo log; touch "$PLUMBLINE_OUT/$(cut -c1-3 sub/version).csv"`})
	must(r.Run(t.Context(), commits[0]))
	files := must(os.ReadDir(must(r.Run(t.Context(), commits[1])).Dir))
	if len(files) != 1 || files[0].Name() != "two.csv" {
		t.Errorf("the second run left %v", files)
	}
}

func TestUncommittedWorkIsMeasuredInACopy(t *testing.T) {
	dir, _ := repository(t)
	status := func() string { return string(must(exec.Command("git", "-C", dir, "status", "-sb").Output())) }
	const edits = "rm sub/version; echo 'echo edited' > new; chmod +x new; ln -s new link; git add new"
	edit := exec.Command("sh", "-c", edits)
	edit.Dir = dir
	must(edit.Output())
	before := status()
	t.Setenv("GIT_INDEX_FILE", filepath.Join(dir, ".git", "index")) // as in a hook
	r := open(t, dir, Commands{Run: "./link; ls sub; rm new; git add -A"})
	if got := printedAt(t, r, Working); got != "edited\n" {
		t.Errorf("printed %q", got)
	}
	if after := status(); after != before {
		t.Errorf("the user's status went from %q to %q", before, after)
	}
}

func TestAFailureHasItsLastLines(t *testing.T) {
	t.Parallel()
	dir, commits := repository(t)
	_, err := open(t, dir, Commands{Setup: "seq 30 >&2; exit 3", Run: "true"}).Run(t.Context(), commits[0])
	failure, ok := errors.AsType[*Failure](err)
	if !ok || failure.Cause != "--setup failed with exit status 3" ||
		!slices.Equal(failure.LastLines, strings.Fields("21 22 23 24 25 26 27 28 29 30")) {
		t.Errorf("got %v", err)
	}
}

func TestNoChildOutlivesItsCommand(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		then      string
		timeout   time.Duration
		interrupt bool
		want      string
	}{
		"ends":        {then: "sleep 0.1"},
		"hangs":       {then: "echo waiting; wait", timeout: time.Second, want: "stopped after 1s"},
		"interrupted": {then: "wait", interrupt: true, want: "context canceled"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, commits := repository(t)
			// The child holds a pipe open for as long as it lives, and ignores the polite signal.
			pipe := filepath.Join(t.TempDir(), "pipe")
			must(0, syscall.Mkfifo(pipe, 0o600))
			script := "trap '' TERM; exec 4>" + pipe + "; sleep 600 >/dev/null 2>&1 & trap - TERM; " + c.then
			r := open(t, dir, Commands{Run: script, Timeout: c.timeout})
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			ended := make(chan struct{})
			go func() {
				held := must(os.Open(pipe))
				if c.interrupt {
					interrupt()
				}
				must(io.ReadAll(held))
				close(ended)
			}()
			_, err := r.Run(ctx, commits[0])
			if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
			// On a busy machine the script may be stopped before it opens the pipe, which the reader then awaits.
			if late, err := os.OpenFile(pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0); err == nil {
				must(0, late.Close())
			}
			select {
			case <-ended:
			case <-time.After(30 * time.Second):
				t.Error("the child still runs")
			}
		})
	}
}

func TestOpenSweepsWhatAKilledProcessLeftAndNothingElse(t *testing.T) {
	t.Parallel()
	dir, commits := repository(t)
	live := open(t, dir, Commands{Run: "echo alive"})
	killed := must(Open(dir, live.commands))
	printedAt(t, live, commits[0])
	printedAt(t, killed, commits[0])
	must(0, killed.lock.Close())
	must(0, must(Open(dir, Commands{})).Close())
	if _, err := os.Stat(killed.scratch); err == nil || printedAt(t, live, commits[0]) != "alive\n" {
		t.Errorf("%s is still there", killed.scratch)
	}
}
