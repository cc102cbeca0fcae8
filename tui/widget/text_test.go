package widget

import (
	"strings"
	"testing"
)

func TestAMinusSignStaysWithItsNumber(t *testing.T) {
	for width := 7; width < 30; width++ {
		var lines []string
		for _, line := range Plain.Wrap("a step of -15.7% on Jun 5", width) {
			lines = append(lines, line.String())
		}
		if text := strings.Join(lines, "\n"); !strings.Contains(text, "-15.7%") {
			t.Errorf("at %d columns:\n%s", width, text)
		}
	}
}
