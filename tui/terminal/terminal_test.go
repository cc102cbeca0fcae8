package terminal

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
)

func TestOnlyChangedLinesAreSent(t *testing.T) {
	before := []string{"one", "two", "six"}
	if update := changes(before, before); update != "" {
		t.Errorf("the same frame sent %q", update)
	}
	if update := changes(before, []string{"one", "ten", "six"}); update != "\x1b[2;1H\x1b[Kten" {
		t.Errorf("one changed line sent %q", update)
	}
}

func TestAnySeriesOfFramesLeavesTheLastOnScreen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	choices := []string{"full", "ab", "長長", "\x1b[1mbold\x1b[0m", ""}
	emulator := vt.NewEmulator(4, 5)
	var shown []string
	for range 200 {
		frame := make([]string, 4+random.IntN(2))
		for i := range frame {
			frame[i] = choices[random.IntN(len(choices))]
		}
		_, _ = emulator.WriteString(changes(shown, frame))
		shown = frame

		fresh := vt.NewEmulator(4, 5)
		_, _ = fresh.WriteString(strings.Join(frame, "\r\n"))
		if emulator.Render() != fresh.Render() {
			t.Fatalf("the screen is %q, want %q", emulator.Render(), fresh.Render())
		}
	}
}
