//go:build unix

package measure

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

// watched runs its argument beside a watcher, which kills the process group once descriptor 3 closes.
// So even if plumbline is killed outright, no benchmark runs on and disturbs the next.
const watched = `( (trap '' TERM; read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec sh -c "$1" 3<&-`

func shellCommand(ctx context.Context, script string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", "-c", watched, "sh", script)
}

func runWithChildren(command *exec.Cmd) error {
	watch, alive, err := os.Pipe()
	if err != nil {
		return err
	}
	defer watch.Close()
	defer alive.Close()
	command.ExtraFiles = []*os.File{watch}
	// A session is a process group without a terminal, so a prompt for a password fails instead of hanging.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	if err := command.Start(); err != nil {
		return err
	}
	defer func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }()
	return command.Wait()
}
