package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/term"

	"plumbline/tui/terminal"
)

// ErrCrashed is what Run returns after a panic.
var ErrCrashed = errors.New("the screen failed, which is a bug; every decision that it showed is saved")

// framesPerSecond is Bubble Tea's most. A frame waits for the next tick, so it is at most 8 ms late.
const framesPerSecond = 120

// Run takes the terminal until the user quits or ctx is done; the caller handles signals, by cancelling ctx.
// If the user stops the work that would open the first screen, the error is context.Canceled.
// Run restores the terminal, even after a panic. Ctrl+z ends Bubble Tea's program, and `fg` starts another.
func (s *Shell) Run(ctx context.Context) error {
	defer s.Close()
	if len(s.stack) == 0 {
		s.openWithin(labelAfter)
	}
	if s.quitting {
		return s.Outcome
	}
	for ctx.Err() == nil {
		model := &program{shell: s}
		running := tea.NewProgram(model,
			tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond), tea.WithoutSignalHandler())
		stop := context.AfterFunc(ctx, running.Quit)
		_, err := running.Run()
		stop()
		if model.crash != "" || errors.Is(err, tea.ErrProgramPanic) {
			fmt.Fprintln(os.Stderr, model.crash)
			return ErrCrashed
		}
		if err != nil || !s.suspending {
			return cmp.Or(ctx.Err(), err, s.Outcome)
		}
		s.suspending = false
		terminal.Suspend()
	}
	return ctx.Err()
}

// openWithin gives the first work some time before the terminal is taken. If that is enough, keys that were typed
// meanwhile reach the first screen, and a failure shows no screen at all.
func (s *Shell) openWithin(patience time.Duration) {
	s.startNext()
	select {
	case <-s.running.ended:
		s.finishWork()
	case <-time.After(patience):
		s.running.notice = labelled
	}
}

// program is the shell as a tea.Model, from its start or from `fg` on.
type program struct {
	shell *Shell
	crash string
}

// Init gives the shell its size at once, since Bubble Tea may send a key first.
func (p *program) Init() tea.Cmd {
	var resume tea.Cmd
	if p.shell.running != nil {
		resume = p.shell.running.wait()
	}
	var size tea.WindowSizeMsg
	size.Width, size.Height, _ = term.GetSize(int(os.Stdout.Fd()))
	_, next := p.Update(size)
	return tea.Batch(resume, next, nextPoll())
}

// Update quits in the ordinary way after a panic, since Bubble Tea's own recovery closes the input while it is still
// being read.
func (p *program) Update(message tea.Msg) (model tea.Model, next tea.Cmd) {
	if size, isSize := message.(tea.WindowSizeMsg); isSize && size.Width*size.Height == 0 {
		message = tea.WindowSizeMsg{Width: 80, Height: 24} // a serial line does not know its size
	}
	model, next = p, tea.Quit // unless the shell returns
	if p.crash == "" {
		defer catch(&p.crash)
		next = p.shell.Update(message)
	}
	return model, next
}

func (p *program) View() string { return p.shell.Render() }

// catch, when deferred, keeps a panic and its stack for when the terminal is restored.
func catch(crash *string) {
	if cause := recover(); cause != nil {
		*crash = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
	}
}
