//go:build unix

package terminal

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// Watch calls disturbed whenever the terminal is resized, or the program is continued after a stop, until ctx is done.
func Watch(ctx context.Context, disturbed func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGCONT)
	go func() {
		defer signal.Stop(signals)
		for {
			select {
			case <-ctx.Done():
				return
			case <-signals:
				disturbed()
			}
		}
	}()
}

// Reclaim sets the terminal up again, since a shell may have used it while a signal had the program stopped.
func (t *Terminal) Reclaim() {
	if t.ordinary == nil || !t.inForeground() {
		return
	}
	t.Forget()
	found, err := term.MakeRaw(int(t.in.Fd()))
	if err != nil {
		return
	}
	if raw, err := term.GetState(int(t.in.Fd())); err == nil && *raw != *found {
		t.write(enterModes)
	}
}

// signalDelay is ample time for a signal that was sent to take effect.
const signalDelay = 250 * time.Millisecond

// Suspend gives the terminal to the shell, and returns once the program is back in the foreground or ctx is done.
func (t *Terminal) Suspend(ctx context.Context) error {
	// A shell with job control gives each job a group of its own.
	session, err := unix.Getsid(0)
	if err != nil || session == ownGroup() {
		return ErrNoJobControl
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)

	t.Close()
	_ = syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(signalDelay): // the stop was ignored or discarded, so nothing will continue us
	}
	if !t.inForeground() {
		// `kill %1` continues a job so that it can end. Taking the terminal would stop it again.
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(signalDelay):
		}
	}
	return t.enter()
}

func ownGroup() int {
	group, _ := unix.Getpgid(0) // it cannot fail for the caller itself
	return group
}

func (t *Terminal) inForeground() bool {
	group, err := unix.IoctlGetInt(int(t.in.Fd()), unix.TIOCGPGRP)
	return err != nil || group == ownGroup()
}
