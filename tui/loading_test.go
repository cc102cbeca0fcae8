package tui

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"plumbline/tui/screen/screentest"
)

// loadingUntil starts a load that waits for an outcome, or to be cancelled, and types some keys meanwhile.
func loadingUntil(t *testing.T, outcome <-chan error, script string) *loading {
	l := startLoading(t.Context(), Loader{
		Progress: func() Progress { return Progress{Label: "Reading results", FilesDone: 10, FilesTotal: 40} },
		Load: func(ctx context.Context) (Options, error) {
			select {
			case err := <-outcome:
				return optionsFor(&memory{review: screentest.SmallReview()}), err
			case <-ctx.Done():
				return Options{}, errors.New("cut short")
			}
		},
	}, lipgloss.NewRenderer(io.Discard))
	l.Update(ordinarySize)
	for _, key := range screentest.Keys(script) {
		l.Update(key)
	}
	return l
}

func finish(l *loading) (tea.Model, tea.Cmd) {
	<-l.ended
	return l.Update(l.wait())
}

func TestLoadingShowsItsProgressAndThenTheRows(t *testing.T) {
	outcome := make(chan error)
	l := loadingUntil(t, outcome, "a w enter")
	quarter := " " + strings.Repeat("█", 12) + strings.Repeat("░", 36)
	for _, want := range []string{"Reading results…", quarter, "10 of 40 files", "q cancel"} {
		if !strings.Contains(l.View(), want) {
			t.Errorf("want %q in:\n%s", want, l.View())
		}
	}
	outcome <- nil
	if next, _ := finish(l); next.View() != newEventLoop(screentest.SmallReview()).View() || l.app.work.running != nil {
		t.Errorf("want the rows, untouched by the keys:\n%s", next.View())
	}
	if err := l.close(); err != nil {
		t.Error(err)
	}
}

func TestLoadingCanBeCancelled(t *testing.T) {
	for _, key := range []string{"q", "esc", "ctrl+c"} {
		l := loadingUntil(t, nil, key)
		_, next := finish(l)
		if next() != tea.Quit() || !errors.Is(l.close(), context.Canceled) || !strings.Contains(l.View(), "Stopping") {
			t.Errorf("%s did not cancel:\n%s", key, l.View())
		}
	}
}

func TestAnErrorInLoadingIsReturned(t *testing.T) {
	fault := errors.New("no results")
	outcome := make(chan error, 1)
	outcome <- fault
	l := loadingUntil(t, outcome, "")
	if _, next := finish(l); next() != tea.Quit() || !errors.Is(l.close(), fault) {
		t.Errorf("it did not quit, or returned %v", l.close())
	}
}

func TestLoadingFitsAnySize(t *testing.T) {
	l := loadingUntil(t, nil, "")
	for _, size := range []tea.WindowSizeMsg{{Width: 1, Height: 1}, {Width: 20, Height: 3}, {Width: 200, Height: 60}} {
		l.Update(size)
		if width, height := lipgloss.Size(l.View()); width != size.Width || height != size.Height {
			t.Errorf("at %v it is %d×%d", size, width, height)
		}
	}
}
