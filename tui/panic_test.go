//go:build unix

package tui

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"

	"plumbline/model"
)

type panicking struct{ *memory }

func (panicking) Save(model.Patch) (*model.Review, error) { panic("a bug") }

// TestAPanicLeavesTheTerminalUsable runs itself again in a pseudo-terminal, with a backend that panics.
func TestAPanicLeavesTheTerminalUsable(t *testing.T) {
	const inner = "PLUMBLINE_TEST_PANIC"
	if os.Getenv(inner) != "" {
		before, _ := term.GetState(0)
		options := testOptions()
		options.Backend, options.WhoIsChosen = panicking{&memory{options.Review}}, true
		err := Run(context.Background(), options)
		if after, _ := term.GetState(0); err == nil || *after != *before {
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
	if err := command.Wait(); err != nil || !strings.Contains(string(rest), "\x1b[?1049l") || !strings.Contains(string(rest), "\x1b[?25h") {
		t.Fatalf("%v; the screen or the cursor was not restored:\n%q", err, rest)
	}
}
