package shell

import (
	"context"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/tui/widget"
)

type oneKey struct{ pressed bool }

func (*oneKey) View(widget.Area) []widget.Line { return nil }

func (o *oneKey) Keys() []widget.Binding {
	return []widget.Binding{{Keys: "a", Action: func() { o.pressed = true }}}
}

func TestAKeyTypedDuringAQuickStartReachesTheFirstScreen(t *testing.T) {
	s, screen := New(nil), &oneKey{}
	s.Start(Work{}, func(context.Context) (func(), error) { return func() { s.Push(screen) }, nil })
	s.openWithin(time.Hour)
	s.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	s.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("a")})
	if !screen.pressed {
		t.Error("the key was dropped")
	}
}
