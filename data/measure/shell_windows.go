package measure

import (
	"context"
	"os/exec"
	"strconv"
	"syscall"
)

func shellCommand(ctx context.Context, script string) *exec.Cmd {
	command := exec.CommandContext(ctx, "cmd")
	// cmd.exe does not read its arguments the way that Go quotes them.
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + script + `"`}
	return command
}

func runWithChildren(command *exec.Cmd) error {
	command.Cancel = func() error {
		return exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(command.Process.Pid)).Run()
	}
	return command.Run()
}
