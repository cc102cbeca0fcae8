//go:build unix

package tui

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"

	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

// TestAPanicLeavesTheTerminalUsable runs itself again in a pseudo-terminal, with a backend that panics.
func TestAPanicLeavesTheTerminalUsable(t *testing.T) {
	const inner = "PLUMBLINE_TEST_PANIC"
	if os.Getenv(inner) != "" {
		before, _ := term.GetState(0)
		disk := diskWith(shelltest.AwkwardReview())
		disk.onSave = func() { panic("a bug") }
		err := Review(disk, false).Run(t.Context())
		if after, _ := term.GetState(0); !errors.Is(err, shell.ErrCrashed) || *after != *before {
			t.Fatalf("Run returned %v, or the terminal is still raw", err)
		}
		return
	}
	command := exec.Command(os.Args[0], "-test.run", t.Name())
	command.Env = append(os.Environ(), inner+"=1", "TERM=dumb")
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	screen := bufio.NewReader(terminal)
	if _, err := screen.ReadString('%'); err != nil { // the first frame
		t.Fatal(err)
	}
	if _, err := terminal.WriteString("a"); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(screen)
	const leaveScreen, showCursor = "\x1b[?1049l", "\x1b[?25h"
	_, after, leftScreen := strings.Cut(string(rest), leaveScreen)
	if err := command.Wait(); err != nil || !leftScreen || !strings.Contains(string(rest), showCursor) {
		t.Fatalf("%v; the screen or the cursor was not restored:\n%q", err, rest)
	}
	if !strings.Contains(after, "a bug") {
		t.Errorf("the panic was not reported once the screen was gone:\n%q", rest)
	}
}
