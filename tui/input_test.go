package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/tui/screen/screentest"
)

var smallSize = tea.WindowSizeMsg{Width: 50, Height: 20}

func TestNothingActsBehindTheNotice(t *testing.T) {
	for name, size := range map[string]tea.WindowSizeMsg{
		"narrow":  smallSize,
		"low":     {Width: 80, Height: leastHeight - 1},
		"unknown": {},
	} {
		loop := newEventLoop(screentest.SmallReview())
		before := loop.View()
		loop.send(size)
		loop.types("j a w enter").settle().types("enter").settle()
		loop.send(tea.MouseMsg{Button: tea.MouseButtonWheelDown})
		loop.send(tea.MouseMsg{X: 20, Y: 5, Button: tea.MouseButtonLeft})
		loop.send(ordinarySize)
		if loop.disk.writes != 0 || loop.settle().View() != before {
			t.Errorf("%s: it wrote %d times, and shows:\n%s", name, loop.disk.writes, loop.View())
		}
	}
}

func TestKeysThatWaitedLapseBehindTheNotice(t *testing.T) {
	shrunk := newEventLoop(screentest.SmallReview()).types("a a a")
	shrunk.send(smallSize)

	grown := newEventLoop(screentest.SmallReview()).types("a")
	grown.send(smallSize)
	grown.types("a a").send(ordinarySize)

	for name, loop := range map[string]*eventLoop{"handled": shrunk, "typed": grown} {
		if decided := loop.settle().disk.review.Tally().Decided; decided != 1 {
			t.Errorf("%s behind the notice: %d rows are decided, want 1", name, decided)
		}
	}
}

func TestTheNoticeQuitsFromAnyScreen(t *testing.T) {
	for _, opening := range []string{"", "o", "/", "w", "t"} {
		for _, key := range []string{"q", "ctrl+c"} {
			loop := newEventLoop(screentest.SmallReview()).types(opening).settle()
			loop.send(smallSize)
			if !loop.types(key).settle().hasQuit {
				t.Errorf("%s did not quit after %q", key, opening)
			}
		}
	}
}

func TestTheWheelChangesNoAnswer(t *testing.T) {
	for _, wheel := range []tea.MouseButton{tea.MouseButtonWheelUp, tea.MouseButtonWheelDown} {
		loop := newEventLoop(screentest.SmallReview()).types("o").settle()
		loop.send(tea.MouseMsg{Button: wheel})
		if chosen := loop.settle().top().(*prompt).form.Chosen.At; chosen != 0 {
			t.Errorf("the wheel moved to choice %d", chosen)
		}
	}
}
