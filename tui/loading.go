package tui

import (
	"context"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"plumbline/tui/terminal"
	"plumbline/tui/widget"
)

// Loader gets what the screen will show, which may take long.
type Loader struct {
	// Load is called once, off the event loop. Once ctx is done it must return soon, leaving nothing half written.
	Load func(ctx context.Context) (Options, error)
	// Progress is called on the event loop while Load runs.
	Progress func() Progress
}

// Progress is how far a Loader has come.
type Progress struct {
	Label                 string // such as "Reading results"
	FilesDone, FilesTotal int64  // a total of 0 means that it is not known
}

// loading is the screen while a Loader runs. It gives way to the app.
type loading struct {
	loader Loader
	cancel context.CancelFunc
	ended  chan struct{}
	// These three may be read only once ended is closed.
	app   *app
	err   error
	crash string

	theme     *widget.Theme
	size      tea.WindowSizeMsg
	cancelled bool
}

type (
	// progressMsg asks for the progress to be drawn again.
	progressMsg struct{}
	// loadedMsg says that the Loader has returned.
	loadedMsg struct{}
)

func startLoading(ctx context.Context, loader Loader, renderer *lipgloss.Renderer) *loading {
	ctx, cancel := context.WithCancel(ctx)
	l := &loading{loader: loader, cancel: cancel, ended: make(chan struct{}), theme: widget.NewTheme(renderer)}
	go func() {
		defer close(l.ended)
		defer catch(&l.crash)
		var options Options
		options, l.err = loader.Load(ctx)
		if l.err == nil {
			l.app = newApp(options, renderer)
			l.app.progress = loader.Progress
		}
	}()
	return l
}

// wait returns once the Loader has, or it is time to show its progress.
func (l *loading) wait() tea.Msg {
	select {
	case <-l.ended:
		return loadedMsg{}
	case <-time.After(labelAfter):
		return progressMsg{}
	}
}

// close waits for all that is under way, and returns why the app never showed, if it did not.
func (l *loading) close() error {
	l.cancel()
	<-l.ended
	if l.app != nil {
		l.app.work.close()
	}
	if l.app != nil && l.app.wantsNext {
		return ErrStartNext
	}
	if l.cancelled {
		return context.Canceled
	}
	return l.err
}

// Init implements tea.Model.
func (l *loading) Init() tea.Cmd { return l.wait }

// Update implements tea.Model. Keys that do not cancel are dropped, since they were typed at rows nobody has seen.
func (l *loading) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		l.size = message
	case tea.KeyMsg:
		return l, l.press(message)
	case progressMsg:
		return l, l.wait
	case loadedMsg:
		if l.crash != "" {
			panic(l.crash)
		}
		if l.err != nil || l.cancelled {
			return l, tea.Quit
		}
		_, next := l.app.Update(l.size)
		return l.app, tea.Batch(next, l.app.Init())
	}
	return l, nil
}

func (l *loading) press(merged tea.KeyMsg) tea.Cmd {
	for _, key := range separate(merged) {
		switch {
		case isCancel(key):
			l.cancelled = true
			l.cancel()
		case key.Type == tea.KeyCtrlZ && terminal.CanSuspend():
			return suspend
		}
	}
	return nil
}

func isCancel(key tea.KeyMsg) bool {
	return key.Type == tea.KeyEsc || key.Type == tea.KeyCtrlC || key.String() == "q"
}

// View implements tea.Model.
func (l *loading) View() string {
	width, height := l.size.Width, l.size.Height
	progress := l.loader.Progress()
	if l.cancelled {
		progress = Progress{Label: "Stopping"}
	}
	barWidth := widget.Clamp(width-4, 1, 48)
	middle := widget.Indent(progress.lines(barWidth), (width-barWidth)/2)

	lines := make([]widget.Line, max(1, height))
	lines[0] = (widget.Bold | widget.Accent).Of(" plumbline")
	lines[len(lines)-1] = widget.Footer([]widget.Binding{{Keys: "q", Hint: "cancel"}}, width)
	copy(lines[max(0, height/2-2):], middle)
	return render(l.theme, lines, width)
}

func (p Progress) lines(width int) []widget.Line {
	label := widget.Bold.Of(p.Label + "…")
	if p.FilesTotal == 0 {
		return []widget.Line{label}
	}
	done := min(p.FilesDone, p.FilesTotal)
	return []widget.Line{
		label,
		progressBar(int(done), int(p.FilesTotal), width),
		widget.Plain.Of(fmt.Sprintf("%d of %d files", done, p.FilesTotal)),
	}
}

// line is the progress where a message would be.
func (p Progress) line(width int) widget.Line {
	const barWidth = 16
	var line widget.Line
	for _, part := range append(p.lines(barWidth), widget.Faint.Of("esc cancels")) {
		line = widget.Join(line, widget.Spaces(1), part, widget.Spaces(1))
	}
	return line.Left(width)
}
