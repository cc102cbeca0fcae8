package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"golang.org/x/term"

	"plumbline/tui/terminal"
)

// Run shows the loader's progress and then the screen, until the user quits or ctx is done. If the user cancels
// the loading, the error is context.Canceled. Run restores the terminal, even after a panic. It returns only once
// work that is under way has ended, so that a write is never left half done.
func Run(ctx context.Context, loader Loader) error {
	l := startLoading(ctx, loader, lipgloss.NewRenderer(os.Stdout))
	var first tea.Model = l
	if l.wait() == (loadedMsg{}) { // a quick load shows no progress, and a quick failure no screen
		switch {
		case l.err != nil:
			return l.close()
		case l.app != nil:
			first = l.app
		}
	}
	err := show(ctx, first)
	return cmp.Or(err, l.close())
}

// show runs a model on the terminal. Ctrl+z ends Bubble Tea's program, and `fg` starts another on the same model.
func show(ctx context.Context, model tea.Model) error {
	s := &session{model: model}
	for ctx.Err() == nil {
		// The caller handles signals, by cancelling ctx.
		program := tea.NewProgram(s,
			tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond), tea.WithoutSignalHandler())
		stop := context.AfterFunc(ctx, program.Quit)
		_, err := program.Run()
		stop()
		if s.crash != "" || errors.Is(err, tea.ErrProgramPanic) {
			fmt.Fprintln(os.Stderr, s.crash)
			return errScreenFailed
		}
		if err != nil || !s.suspending {
			return cmp.Or(ctx.Err(), err)
		}
		s.suspending = false
		terminal.Suspend()
	}
	return ctx.Err()
}

// framesPerSecond is Bubble Tea's most. A frame waits for the next tick, so it is at most 8 ms late.
const framesPerSecond = 120

var errScreenFailed = errors.New("the screen failed, which is a bug; every decision that it showed is saved")

// suspendMsg asks for the terminal to go back to the shell for a while.
type suspendMsg struct{}

func suspend() tea.Msg { return suspendMsg{} }

// session carries a model across suspensions. The model's Init is called again after each.
type session struct {
	model      tea.Model
	suspending bool
	crash      string // a panic of the model's, with its stack
}

// Init implements tea.Model. It gives the model its size at once, since Bubble Tea may send a key first.
func (s *session) Init() tea.Cmd {
	var size tea.WindowSizeMsg
	size.Width, size.Height, _ = term.GetSize(int(os.Stdout.Fd()))
	first := s.model.Init()
	_, next := s.Update(size)
	return tea.Batch(first, next)
}

// Update implements tea.Model. After a panic it quits in the ordinary way, since Bubble Tea's own recovery closes
// the input while it is still being read.
func (s *session) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	if s.crash != "" {
		return s, nil
	}
	next := s.update(message)
	if s.crash != "" {
		return s, tea.Quit
	}
	return s, next
}

func (s *session) update(message tea.Msg) (next tea.Cmd) {
	defer catch(&s.crash)
	if size, isSize := message.(tea.WindowSizeMsg); isSize && size.Width*size.Height == 0 {
		message = tea.WindowSizeMsg{Width: 80, Height: 24} // a serial line does not know its size
	}
	if _, suspends := message.(suspendMsg); suspends {
		s.suspending = true
		return tea.Quit
	}
	s.model, next = s.model.Update(message)
	return next
}

// View implements tea.Model.
func (s *session) View() string { return s.model.View() }
