package tui

import (
	"io"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/screen/screentest"
)

// memory is a Backend without a disk.
type memory struct {
	review    *review.Review
	saveFault error
	onWrite   func()
	writes    int
}

func (m *memory) Load() (*review.Review, error) { return m.review, nil }

func (m *memory) Save(patch review.Patch) (*review.Review, error) {
	if m.saveFault != nil {
		return m.review, m.saveFault
	}
	next, err := m.review.Apply(patch)
	if err == nil {
		m.review = next
	}
	return m.review, err
}

func (m *memory) Preview() (Preview, error) {
	wide := strings.Repeat("長", 200)
	diff := "+++ b/" + wide + "\n@@ -0,0 +1 @@\n+" + wide
	return Preview{Diff: diff, Body: []string{"## Purpose"}, Cautions: []string{wide}}, nil
}

func (m *memory) Write(*review.Review) (Written, error) {
	if m.onWrite != nil {
		m.onWrite()
	}
	m.writes++
	return Written{Said: []string{"Wrote it."}, Commands: []string{"git add it", "gh pr create"}}, nil
}

func (m *memory) Export(*incident.Incident) (string, error) { return "incident.md", nil }

func (m *memory) Track(*incident.Known, review.Note) (*review.Review, error) { return m.review, nil }

func (m *memory) Untrack([]*incident.Known) (*review.Review, error) { return m.review, nil }

func (m *memory) Remember(string) error { return nil }

func (m *memory) Settled() map[string]bool { return nil }

func (m *memory) Settle(model.Warning, bool) error { return m.saveFault }

func optionsFor(disk *memory) Options {
	now := func() string { return "now" }
	return Options{Backend: disk, Warnings: disk, Review: disk.review, Who: "@chat", WhoIsChosen: true, Now: now}
}

// eventLoop stands in for bubbletea. It runs a command only when told to, so a test decides what overtakes what.
type eventLoop struct {
	*app
	disk    *memory
	pending tea.Cmd
	hasQuit bool
	copied  string
}

var ordinarySize = tea.WindowSizeMsg{Width: 80, Height: 24}

func newEventLoop(r *review.Review) *eventLoop {
	disk := &memory{review: r}
	loop := &eventLoop{app: newApp(optionsFor(disk), lipgloss.NewRenderer(io.Discard)), disk: disk}
	loop.clipboard = func(text string) error {
		loop.copied = text
		return nil
	}
	loop.send(ordinarySize)
	return loop
}

func (l *eventLoop) send(message tea.Msg) {
	if _, command := l.Update(message); command != nil {
		l.pending = command
	}
	l.View()
}

func (l *eventLoop) types(script string) *eventLoop {
	for _, key := range screentest.Keys(script) {
		l.send(key)
	}
	return l
}

// step runs the pending command, and delivers its message.
func (l *eventLoop) step() {
	message := l.pending()
	l.pending = nil
	if message == tea.Quit() {
		l.hasQuit = true
		return
	}
	l.send(message)
}

func (l *eventLoop) settle() *eventLoop {
	for l.pending != nil {
		l.step()
	}
	return l
}

func (l *eventLoop) shows(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(l.View(), text) {
			t.Fatalf("want %q in:\n%s", text, l.View())
		}
	}
}
