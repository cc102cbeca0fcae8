//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// CanSuspend reports whether a shell with job control started the program.
// Such a shell gives each job a process group of its own, apart from the session leader's.
func CanSuspend() bool {
	session, err := unix.Getsid(0)
	return err == nil && session != ownGroup()
}

// signalDelay is ample time for a signal that was sent to take effect.
const signalDelay = 250 * time.Millisecond

// Suspend stops the program until the shell continues it. The terminal must have been restored.
// Unlike tea.Suspend, it also returns if the stop is ignored.
func Suspend() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)

	_ = syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(signalDelay):
	}
	// `kill %1` continues a job in the background so that it can end. Its SIGTERM must be seen before the caller
	// takes the terminal, which would stop the job again.
	if foreground, err := unix.IoctlGetInt(syscall.Stdin, unix.TIOCGPGRP); err == nil && foreground != ownGroup() {
		time.Sleep(signalDelay)
	}
}

func ownGroup() int {
	group, _ := unix.Getpgid(0) // it cannot fail for the caller itself
	return group
}
