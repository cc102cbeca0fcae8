// Package terminal takes over the terminal, draws frames on it, and gives it back as it was.
// It stands in for bubbletea's renderer, whose clock ticks while nothing happens and delays every frame.
package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"golang.org/x/term"
)

// Lines do not wrap, so one that the terminal measures wider than we do cannot spoil those below it.
const (
	enterModes = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap +
		ansi.SetModeBracketedPaste + ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	leaveModes = ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeBracketedPaste +
		ansi.SetModeAutoWrap + ansi.ResetStyle + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

// ErrNoJobControl is why Suspend did nothing.
var ErrNoJobControl = errors.New("there is no shell to return to here, so ctrl+z does nothing; q quits")

// Terminal is the one that the program runs in.
type Terminal struct {
	in, out       *os.File
	ordinary      *term.State // how it was found; nil while it is not ours
	restoreOutput func() error
	shown         []string // nil if what it shows is not known
}

// Open takes over the terminal of the standard input and output.
func Open() (*Terminal, error) {
	t := &Terminal{in: os.Stdin, out: os.Stdout}
	if err := t.enter(); err != nil {
		return nil, fmt.Errorf("cannot use the terminal: %w", err)
	}
	return t, nil
}

func (t *Terminal) enter() (err error) {
	if t.restoreOutput, err = termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(t.out)); err != nil {
		return err
	}
	if t.ordinary, err = term.MakeRaw(int(t.in.Fd())); err != nil {
		return err
	}
	t.Forget()
	t.write(enterModes)
	return nil
}

// Close gives the terminal back. It does nothing the second time.
func (t *Terminal) Close() {
	if t.ordinary == nil {
		return
	}
	t.write(leaveModes)
	// These fail only if the terminal is gone.
	_ = term.Restore(int(t.in.Fd()), t.ordinary)
	_ = t.restoreOutput()
	t.ordinary = nil
}

// write ignores a terminal that is gone, since that also ends the input and sends a signal.
func (t *Terminal) write(text string) { _, _ = t.out.WriteString(text) }

// Size is in cells. A terminal that does not know its size, such as a serial line, is taken to be 80×24.
func (t *Terminal) Size() (width, height int) {
	width, height, _ = term.GetSize(int(t.out.Fd()))
	return cmp.Or(width, 80), cmp.Or(height, 24)
}

// Forget makes the next Draw send every line, as is needed after a change of size.
func (t *Terminal) Forget() { t.shown = nil }

// Draw sends, in one write, the lines of a frame that have changed. Every line must fill the width.
func (t *Terminal) Draw(frame string) {
	if t.ordinary == nil {
		return
	}
	lines := strings.Split(frame, "\n")
	if update := changes(t.shown, lines); update != "" {
		t.write(ansi.SetModeSynchronizedOutput + update + ansi.ResetModeSynchronizedOutput)
	}
	t.shown = lines
}

func changes(before, after []string) string {
	var update strings.Builder
	if len(before) != len(after) {
		update.WriteString(ansi.EraseEntireScreen)
		before = nil
	}
	for i, line := range after {
		if before != nil && line == before[i] {
			continue
		}
		// Erasing comes first: after a line that fills the width, it would take the last cell with it.
		update.WriteString(ansi.CursorPosition(1, i+1) + ansi.EraseLineRight + line)
	}
	return update.String()
}
