//go:build unix

package tui

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"plumbline/model/review"

	"github.com/creack/pty"
	"golang.org/x/term"
)

type panicking struct{ *memory }

func (panicking) Save(review.Patch) (*review.Review, error) { panic("a bug") }

// TestAPanicLeavesTheTerminalUsable runs itself again in a pseudo-terminal, with a backend that panics.
func TestAPanicLeavesTheTerminalUsable(t *testing.T) {
	const inner = "PLUMBLINE_TEST_PANIC"
	if os.Getenv(inner) != "" {
		before, _ := term.GetState(0)
		options := testOptions()
		options.Backend, options.WhoIsChosen = panicking{&memory{options.Review}}, true
		err := Run(context.Background(), options)
		if after, _ := term.GetState(0); !errors.Is(err, errScreenFailed) || *after != *before {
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
	if _, after, _ := strings.Cut(string(rest), "\x1b[?1049l"); !strings.Contains(after, "panic: a bug") {
		t.Errorf("the panic was not reported once the screen was gone:\n%q", rest)
	}
}

func TestAPanicInDrawingQuits(t *testing.T) {
	quit := make(chan struct{})
	guarded := &panicGuard{app: &app{width: 80, height: 24}, quit: func() { close(quit) }} // an app with no review
	guarded.View()
	guarded.View() // to quit twice would close the channel twice
	<-quit
	if !strings.Contains(guarded.report, "(*app).View") {
		t.Errorf("the report does not say where it failed:\n%s", guarded.report)
	}
}
