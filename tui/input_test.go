package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

func TestNothingActsBehindTheNotice(t *testing.T) {
	for name, size := range map[string][2]int{"narrow": {50, 20}, "low": {80, shell.LeastHeight - 1}, "unknown": {}} {
		loop, disk := reviewing(t, shelltest.SmallReview())
		before := loop.Render()
		loop.Resize(size[0], size[1]).Types("j a w enter enter")
		loop.Send(tea.MouseMsg{Button: tea.MouseButtonWheelDown})
		loop.Send(tea.MouseMsg{X: 20, Y: 5, Button: tea.MouseButtonLeft})
		if loop.Resize(80, 24).Settle().Render() != before || disk.writes != 0 {
			t.Errorf("%s: it wrote %d times, and shows:\n%s", name, disk.writes, loop.Render())
		}
	}
}

func TestKeysThatWaitedLapseBehindTheNotice(t *testing.T) {
	shrunk, _ := reviewing(t, shelltest.SmallReview())
	typeAhead(shrunk, "a a a").Resize(50, 20)

	grown, _ := reviewing(t, shelltest.SmallReview())
	typeAhead(typeAhead(grown, "a").Resize(50, 20), "a a").Resize(80, 24)

	for name, loop := range map[string]*shelltest.Loop{"handled": shrunk, "typed": grown} {
		if decided := loop.Settle().Review.Tally().Decided; decided != 1 {
			t.Errorf("%s behind the notice: %d rows are decided, want 1", name, decided)
		}
	}
}

func TestTheNoticeQuitsFromAnyScreen(t *testing.T) {
	for _, opening := range []string{"", "o", "/", "w", "t"} {
		for _, key := range []string{"q", "ctrl+c"} {
			loop, _ := reviewing(t, shelltest.SmallReview())
			if !loop.Types(opening).Resize(50, 20).Types(key).HasQuit {
				t.Errorf("%s did not quit after %q", key, opening)
			}
		}
	}
}

func TestTheWheelChangesNoAnswer(t *testing.T) {
	for _, wheel := range []tea.MouseButton{tea.MouseButtonWheelUp, tea.MouseButtonWheelDown} {
		loop, _ := reviewing(t, shelltest.SmallReview())
		loop.Types("o").Send(tea.MouseMsg{Button: wheel}).Shows("▸ c candidate")
	}
}
