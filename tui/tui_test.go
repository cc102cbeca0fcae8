package tui

import (
	"math/rand/v2"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/review"
	"plumbline/tui/screen/screentest"
)

// TestAnyKeysAtAnySize presses seeded random keys. Every frame must fit its terminal before any line of it
// is cut, and undoing everything must leave nothing decided.
func TestAnyKeysAtAnySize(t *testing.T) {
	keys := screentest.Keys("aaaroooARBvcd+++-xxxswtmipnN*/1230STz[]{jjjkgGuUKe!?q5yz " +
		"enter enter enter enter enter enter esc esc tab down down up pgdown right")
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 2))
		loop := newEventLoop(screentest.AwkwardReview())
		for step := range 400 {
			if step%10 == 0 {
				loop.send(anySize(random))
			}
			if step%7 == 0 {
				x, y := random.IntN(loop.width), random.IntN(loop.height)
				loop.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
			}
			loop.send(keys[random.IntN(len(keys))])
			loop.settle()
			loop.quitting = false
			requireFit(t, loop.app)
		}
		requireUndoingLeavesNothing(t, loop)
	}
}

func anySize(random *rand.Rand) tea.WindowSizeMsg {
	sizes := []tea.WindowSizeMsg{
		{Width: 80, Height: 24},
		{Width: 200, Height: 60},
		{Width: leastWidth, Height: leastHeight},
		{Width: 1 + random.IntN(220), Height: 1 + random.IntN(70)},
	}
	return sizes[random.IntN(len(sizes))]
}

func requireFit(t *testing.T, a *app) {
	t.Helper()
	lines := a.frame()
	if len(lines) != a.height {
		t.Fatalf("at %d×%d there are %d lines:\n%s", a.width, a.height, len(lines), a.View())
	}
	for _, l := range lines {
		if l.Width() > a.width {
			t.Fatalf("at %d×%d a line is %d wide:\n%s\nin:\n%s", a.width, a.height, l.Width(), l, a.View())
		}
	}
}

func requireUndoingLeavesNothing(t *testing.T, loop *eventLoop) {
	t.Helper()
	if len(loop.undoable) == 0 {
		t.Fatal("the keys decided nothing")
	}
	loop.send(ordinarySize)
	for len(loop.undoable) > 0 {
		loop.queue(loop.Undo)
		loop.send(nil)
		loop.settle()
	}
	for _, m := range loop.disk.review.Models {
		answers := m.Answers
		if len(answers.Decisions)+len(answers.Exclusions) > 0 || answers.Signoff != (review.Signoff{}) {
			t.Errorf("after undoing everything, %+v is left", answers)
		}
	}
}

func TestNoKeyHasTwoMeanings(t *testing.T) {
	const groupsOnTheMainScreen = 4
	meanings := map[string]string{}
	for _, group := range KeyReference()[:groupsOnTheMainScreen] {
		for _, key := range group.Keys {
			for _, name := range key.Names {
				if other, taken := meanings[name]; taken {
					t.Errorf("%s is both %q and %q", name, other, key.Help)
				}
				meanings[name] = key.Help
			}
		}
	}
}
