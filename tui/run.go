package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

const framesPerSecond = 120 // the most that bubbletea allows

// Run shows the screen until the user quits or ctx is done. It restores the terminal, even after a panic.
// It returns only once work that is under way has ended, so that a write is never left half done.
// Every way out is an ordinary quit, since bubbletea's own kill closes the input while it is still being read.
func Run(ctx context.Context, options Options) error {
	guarded := &panicGuard{app: newApp(options, lipgloss.NewRenderer(os.Stdout))}
	program := tea.NewProgram(guarded,
		tea.WithoutSignalHandler(),
		tea.WithAltScreen(),
		tea.WithMouseCellMotion(),
		tea.WithFPS(framesPerSecond),
	)
	guarded.quit = program.Quit
	defer context.AfterFunc(ctx, program.Quit)()
	_, err := program.Run()
	guarded.app.work.close()
	if guarded.report != "" {
		fmt.Fprintln(os.Stderr, guarded.report)
		return errScreenFailed
	}
	return cmp.Or(ctx.Err(), err)
}

var errScreenFailed = errors.New("the screen failed, which is a bug; every decision that it showed is saved")

// panicGuard turns a panic in the app into a quit, and calls the app no more.
type panicGuard struct {
	app    *app
	quit   func() // blocks until the event loop takes it
	report string // the panic and its stack
}

func (g *panicGuard) try(call func()) {
	defer func() {
		if cause := recover(); cause != nil {
			g.report = fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack())
			go g.quit()
		}
	}()
	if g.report == "" {
		call()
	}
}

// Init implements tea.Model.
func (g *panicGuard) Init() tea.Cmd { return g.app.Init() }

// Update implements tea.Model.
func (g *panicGuard) Update(message tea.Msg) (_ tea.Model, next tea.Cmd) {
	g.try(func() { _, next = g.app.Update(message) })
	return g, next
}

// View implements tea.Model.
func (g *panicGuard) View() (frame string) {
	g.try(func() { frame = g.app.View() })
	return frame
}
