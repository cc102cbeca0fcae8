package shelltest

import (
	"context"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/tui/shell"
)

// Loop stands in for Bubble Tea. It runs a command only when told to, so a test decides what overtakes what.
type Loop struct {
	*shell.Shell
	Pending tea.Cmd
	HasQuit bool
	t       testing.TB
}

// Drive gives a shell a terminal of 80×24.
func Drive(t testing.TB, sh *shell.Shell) *Loop {
	sh.Clipboard = func(string) error { return nil }
	return (&Loop{Shell: sh, t: t}).Resize(80, 24)
}

// Open drives a shell on a review in memory, for the user @chat. open pushes its screens.
func Open(t testing.TB, disk *Memory, open func(*shell.Shell)) *Loop {
	sh := shell.New(disk)
	sh.Who, sh.Save = "@chat", disk.Save
	sh.Start(shell.Work{}, func(context.Context) (func(), error) { return func() { open(sh) }, nil })
	return Drive(t, sh).Settle()
}

// Send delivers a message, and keeps the command that it leads to.
func (l *Loop) Send(message tea.Msg) *Loop {
	if command := l.Update(message); command != nil {
		l.Pending = command
	}
	return l
}

// Resize changes the terminal's size.
func (l *Loop) Resize(width, height int) *Loop {
	return l.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Step runs the pending command, and delivers its message.
func (l *Loop) Step() *Loop {
	message := l.Pending()
	l.Pending, l.HasQuit = nil, message == tea.Quit()
	if l.HasQuit {
		return l
	}
	return l.Send(message)
}

// Settle runs commands until none is left.
func (l *Loop) Settle() *Loop {
	for l.Pending != nil {
		l.Step()
	}
	return l
}

// Types presses the keys of a script, each once the work of the last is done.
func (l *Loop) Types(script string) *Loop {
	for _, key := range Keys(script) {
		l.Send(key).Settle()
	}
	return l
}

// Shows requires texts on screen.
func (l *Loop) Shows(texts ...string) *Loop {
	l.t.Helper()
	for _, text := range texts {
		if !strings.Contains(l.Render(), text) {
			l.t.Fatalf("want %q in:\n%s", text, l.Render())
		}
	}
	return l
}

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "up": tea.KeyUp, "down": tea.KeyDown,
	"right": tea.KeyRight, "pgdown": tea.KeyPgDown, "ctrl+c": tea.KeyCtrlC,
}

// Keys reads a script such as "o 70 enter". A word that names no key is typed letter by letter.
func Keys(script string) []tea.KeyMsg {
	var keys []tea.KeyMsg
	for word := range strings.FieldsSeq(script) {
		if named, isNamed := namedKeys[word]; isNamed {
			keys = append(keys, tea.KeyMsg{Type: named})
			continue
		}
		for _, letter := range word {
			keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}})
		}
	}
	return keys
}
