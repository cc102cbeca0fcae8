package tui

import (
	"math/rand/v2"
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/review"
	"plumbline/tui/help"
	"plumbline/tui/rows"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
	"plumbline/tui/widget"
)

// TestAnyKeysAtAnySize presses seeded random keys. Every frame must fit its terminal before any line of it
// is cut, and undoing everything must leave nothing decided.
func TestAnyKeysAtAnySize(t *testing.T) {
	keys := shelltest.Keys("aaaroooARBvcd+++-xxxswtmipnN*/1230STz[]{jjjkgGuUKYe!?5yz " +
		"enter enter enter enter enter enter esc esc esc tab down down up pgdown right")
	for seed := range uint64(6) {
		loop, disk := reviewing(t, shelltest.AwkwardReview())
		saves := 0
		disk.onSave = func() { saves++ }
		pressAtRandom(t, loop, keys, seed, 400)
		if saves == 0 {
			t.Fatal("the keys decided nothing")
		}
		for range saves {
			loop.Undo()
			loop.Send(nil).Settle()
		}
		for _, m := range disk.Saved.Models {
			answers := m.Answers
			if len(answers.Decisions)+len(answers.Exclusions) > 0 || answers.Signoff != (review.Signoff{}) {
				t.Errorf("after undoing everything, %+v is left", answers)
			}
		}
	}
}

// pressAtRandom also clicks and resizes now and then. It requires every frame to fit.
func pressAtRandom(t *testing.T, loop *shelltest.Loop, keys []tea.KeyMsg, seed uint64, steps int) {
	random := rand.New(rand.NewPCG(seed, 2))
	var width, height int
	for step := range steps {
		if step%8 == 0 {
			anySize := [2]int{1 + random.IntN(220), 1 + random.IntN(70)}
			size := [][2]int{{80, 24}, {200, 60}, {shell.LeastWidth, shell.LeastHeight}, anySize}[random.IntN(4)]
			width, height = size[0], size[1]
			loop.Resize(width, height)
		}
		if step%7 == 0 {
			loop.Send(tea.MouseMsg{X: random.IntN(width), Y: random.IntN(height), Button: tea.MouseButtonLeft})
		}
		requireFit(t, loop.Send(keys[random.IntN(len(keys))]).Settle(), width, height)
	}
}

func requireFit(t *testing.T, loop *shelltest.Loop, width, height int) {
	t.Helper()
	if lines := loop.Frame(); len(lines) != height || widget.Widest(lines) > width {
		t.Fatalf("this does not fit %d×%d:\n%s", width, height, widget.PlainText(lines))
	}
}

func TestEveryKeyOfTheMainScreenIsInTheHelp(t *testing.T) {
	a := newReviewApp(nil)
	a.rows = rows.New(a.Shell)
	var documented []widget.Binding
	for _, group := range append(a.mainReference(), help.Moving) {
		documented = append(documented, group.Keys...)
	}
	for _, key := range widget.Document("", slices.Concat(a.rows.Keys(), a.commonKeys(), a.shortcuts())).Keys {
		if found := widget.Pick(documented, key.Keys); len(found) == 0 || found[0].Help != key.Help {
			t.Errorf("the help lacks %s: %s", key.Keys, key.Help)
		}
	}
}

func TestNoKeyHasTwoMeanings(t *testing.T) {
	const groupsOnTheMainScreen = 4
	meanings := map[string]string{}
	for _, group := range KeyReference()[:groupsOnTheMainScreen] {
		for _, key := range group.Keys {
			for _, name := range key.Names() {
				if other, taken := meanings[name]; taken {
					t.Errorf("%s is both %q and %q", name, other, key.Help)
				}
				meanings[name] = key.Help
			}
		}
	}
}
