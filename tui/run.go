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

// show runs a model on the terminal. Bubbletea reads the keys and runs the commands, and draws nothing.
// Every way out is an ordinary quit, since bubbletea's own kill closes the input while it is still being read.
func show(ctx context.Context, model tea.Model) error {
	tty, err := terminal.Open()
	if err != nil {
		return err
	}
	defer tty.Close()
	d := &display{ctx: ctx, terminal: tty, model: model}
	// Windows reports the mouse only if bubbletea knows that it is wanted.
	program := tea.NewProgram(d, tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithMouseCellMotion())
	defer context.AfterFunc(ctx, program.Quit)()
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	terminal.Watch(watching, func() { program.Send(disturbedMsg{}) })

	_, err = program.Run()
	tty.Close()
	if d.crash != "" {
		fmt.Fprintln(os.Stderr, d.crash)
		return errScreenFailed
	}
	return cmp.Or(ctx.Err(), err)
}

var errScreenFailed = errors.New("the screen failed, which is a bug; every decision that it showed is saved")

type (
	// disturbedMsg says that the terminal may have another size, or show something else.
	disturbedMsg struct{}
	// suspendMsg asks for the terminal to go back to the shell for a while.
	suspendMsg struct{}
	// resumedMsg answers it.
	resumedMsg struct{ err error }
)

func suspend() tea.Msg { return suspendMsg{} }

// display draws a model's frame as soon as a message is handled.
// It turns a panic in the model into a quit, and calls the model no more.
type display struct {
	ctx      context.Context
	terminal *terminal.Terminal
	model    tea.Model
	crash    string // the panic and its stack
}

// Init implements tea.Model. The model knows the size before any key.
func (d *display) Init() tea.Cmd {
	return d.step(func() tea.Cmd { return tea.Batch(d.model.Init(), d.measure()) })
}

// Update implements tea.Model.
func (d *display) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	return d, d.step(func() tea.Cmd {
		switch message.(type) {
		case disturbedMsg, tea.WindowSizeMsg:
			d.terminal.Reclaim()
			return d.measure()
		case suspendMsg:
			err := d.terminal.Suspend(d.ctx)
			return tea.Batch(d.measure(), d.pass(resumedMsg{err}))
		}
		return d.pass(message)
	})
}

// View implements tea.Model.
func (d *display) View() string { return "" }

func (d *display) pass(message tea.Msg) (next tea.Cmd) {
	d.model, next = d.model.Update(message)
	return next
}

func (d *display) measure() tea.Cmd {
	width, height := d.terminal.Size()
	return d.pass(tea.WindowSizeMsg{Width: width, Height: height})
}

func (d *display) step(update func() tea.Cmd) (next tea.Cmd) {
	if d.crash != "" {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			d.crash = fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack())
			next = tea.Quit
		}
	}()
	next = update()
	d.terminal.Draw(d.model.View())
	return next
}
