// Package terminal does the two things that Bubble Tea does not: it copies text, and suspends without hanging.
package terminal

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// Copy asks the terminal to put text on the clipboard, by OSC 52, which also works over ssh.
// Any goroutine may call it, since a file takes each write whole.
func Copy(text string) error {
	if _, err := os.Stdout.WriteString(ansi.SetSystemClipboard(text)); err != nil {
		return fmt.Errorf("cannot copy: %w", err)
	}
	if os.Getenv("TMUX") == "" {
		return nil
	}
	// By default tmux drops a program's OSC 52, but sends its own for a buffer.
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	tmux := exec.CommandContext(ctx, "tmux", "load-buffer", "-w", "-")
	tmux.Stdin = strings.NewReader(text)
	if err := tmux.Run(); err != nil {
		return fmt.Errorf("the text may not be copied, as `tmux load-buffer -w` failed (%w); "+
			"`tmux set -g set-clipboard on` lets it through", err)
	}
	return nil
}
