package measure

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"plumbline/data/git"
)

// Failure is a setup or a run that failed or hung.
type Failure struct {
	// Cause reads as "--run failed with exit status 2".
	Cause     string
	LastLines []string
}

func (f *Failure) Error() string {
	if len(f.LastLines) == 0 {
		return f.Cause
	}
	return f.Cause + "; its last lines were:\n  " + strings.Join(f.LastLines, "\n  ")
}

// Summary is the cause, with the last line alone.
func (f *Failure) Summary() string {
	return strings.Join(append([]string{f.Cause}, f.LastLines[max(0, len(f.LastLines)-1):]...), ": ")
}

const (
	// grace is how long a command has to end once it is told to, and its children to end after it.
	grace = 2 * time.Second

	mostPrinted = 64 << 20
	tailBytes   = 2048
	tailLines   = 10
)

// shell runs the script that a flag gave. When it returns, the script's children have been stopped.
func (r *Runner) shell(ctx context.Context, flag, script, tree string, variables []string) (*transcript, error) {
	hung := fmt.Errorf("was stopped after %s (--timeout allows more)", r.commands.Timeout)
	limited, cancel := context.WithTimeoutCause(ctx, r.commands.Timeout, hung)
	defer cancel()
	printed := &transcript{}
	command := shellCommand(limited, script)
	command.Dir = filepath.Join(tree, r.subfolder)
	command.Env = append(append(git.Environ(), "PWD="+command.Dir), variables...)
	command.Stdout = stream{printed, true}
	command.Stderr = stream{printed, false}
	command.WaitDelay = grace
	err := runWithChildren(command)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		err = hung
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		err = fmt.Errorf("failed with %w", err)
	case len(printed.stdout) > mostPrinted && flag == "--run":
		err = fmt.Errorf("printed over %d MB (send its log to stderr)", mostPrinted>>20)
	default:
		return printed, nil
	}
	return nil, &Failure{Cause: flag + " " + err.Error(), LastLines: printed.lastLines()}
}

// transcript keeps a command's standard output, and the end of both its streams.
type transcript struct {
	mutex        sync.Mutex
	stdout, tail []byte
}

type stream struct {
	*transcript
	isStdout bool
}

func (s stream) Write(text []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.isStdout && len(s.stdout) <= mostPrinted {
		s.stdout = append(s.stdout, text...)
	}
	s.tail = append(s.tail, text...)
	s.tail = s.tail[max(0, len(s.tail)-tailBytes):]
	return len(text), nil
}

func (t *transcript) lastLines() []string {
	text := strings.ToValidUTF8(string(t.tail), "")
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	return lines[max(0, len(lines)-tailLines):]
}
